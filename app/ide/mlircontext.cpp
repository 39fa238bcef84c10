#include "ide/mlircontext.h"

#include "ir/checklines.h"
#include "ir/lineforms.h"
#include "ir/locationtable.h"
#include "ir/navigation.h"
#include "ir/valueflow.h"
#include "text/characters.h"
#include "text/translation.h"

#include <QRegularExpression>

namespace kernelpad {
namespace {

constexpr Position Reach = 4 * Megabyte;

Range nameInDigest(const Digest &digest, Position cursor)
{
    return mlirNameAt(digest.text(), digest.fromWhole(cursor));
}

/// The aliases that the definitions of some aliases mention, and that are not among those.
QStringList furtherAliasesIn(QStringView digest, const QStringList &known)
{
    QStringList further;
    for (const QStringView line : digest.tokenize(u'\n')) {
        const QString head = line.trimmed().left(ir::LongestDescription).toString();
        if (!known.contains(mlirNameAt(head, 0).of(head)))
            continue;
        for (const auto &match : ir::aliasPattern().globalMatch(head)) {
            if (!known.contains(match.captured()) && !further.contains(match.captured()))
                further.append(match.captured());
        }
    }
    return further;
}

} // namespace

MlirContext::MlirContext(Buffer text, Position cursor)
    : m_text(std::move(text))
    , m_cursor(cursor)
{
}

std::optional<MlirContext> MlirContext::at(const TextModel &model, Position cursor)
{
    const Buffer &text = model.text();
    const Colouring &colouring = model.colouring();
    if (colouring.language() == Language::Mlir)
        return MlirContext(text, cursor);
    const SharedAnalysis &analysis = colouring.analysis();
    if (colouring.languageAt(cursor) != Language::Mlir || analysis->source.size() != text.length())
        return std::nullopt;
    const Region *region = analysis->regionAt(narrowed(cursor));
    const Kernel *kernel = region ? &analysis->kernels[region->kernel] : nullptr;
    const auto inKernel = kernel ? kernel->text.fromSource(narrowed(cursor)) : std::nullopt;
    if (!inKernel)
        return std::nullopt;
    MlirContext context(Buffer(kernel->text.string()), *inKernel);
    context.m_kernel = {analysis, kernel};
    return context;
}

Digest MlirContext::nearCursor() const
{
    const Extent line = m_text.lineExtent(m_text.lineAt(m_cursor));
    const Extent near = line.clampedTo({m_cursor - ir::HeadLength, m_cursor + ir::HeadLength});
    Digest digest;
    digest.append(m_text.slice(near), near.begin, u'\n');
    return digest;
}

QString MlirContext::name() const
{
    const Digest near = nearCursor();
    const QStringView name = nameInDigest(near, m_cursor).of(near.text());
    return ir::isReference(name) ? name.toString() : QString();
}

Result<Digest> MlirContext::digestFor(const QStringList &names, const Progress &progress) const
{
    constexpr int MostAliases = 1000;
    const QString name = names.value(0);
    if (name.isEmpty())
        return nearCursor();
    DigestRequest request{.cursor = m_cursor, .names = names, .searched = m_text.whole()};
    for (int round = 0;; ++round) {
        auto digest = digestOf(m_text, request, progress);
        if (!digest || !ir::isAlias(name) || round == ir::MostExpansions || request.names.size() > MostAliases)
            return digest;
        const QStringList further = furtherAliasesIn(digest->text(), request.names);
        if (further.isEmpty())
            return digest;
        request.names += further;
    }
}

Result<std::optional<Position>> MlirContext::definition(const Progress &progress) const
{
    if (name().isEmpty())
        return std::optional<Position>();
    const auto digest = digestOf(m_text, {.cursor = m_cursor, .names = {name()}, .searched = m_text.whole()}, progress);
    if (!digest)
        return digest.error();
    const auto found = ir::definitionOf(digest->text(), nameInDigest(*digest, m_cursor));
    if (!found)
        return std::optional<Position>();
    const Position place = digest->toWhole(found->begin);
    return std::optional(m_kernel ? m_kernel->text.toSource(narrowed(place)) : place);
}

Result<std::vector<Extent>> MlirContext::uses(Extent within, const Progress &progress) const
{
    std::vector<Extent> found;
    if (name().isEmpty())
        return found;
    if (m_kernel)
        within = m_text.whole();
    const Extent searched{std::min(within.begin, m_cursor) - Reach, std::max(within.end, m_cursor) + Reach};
    const auto digest = digestOf(m_text, {m_cursor, {name()}, within, searched.clampedTo(m_text.whole())}, progress);
    if (!digest)
        return digest.error();
    for (const Range use : ir::usesOf(digest->text(), nameInDigest(*digest, m_cursor), {0, lengthOf(digest->text())})) {
        const Extent place = Extent::at(digest->toWhole(use.begin), use.length());
        if (within.overlaps(place))
            found.push_back(inSource(place));
    }
    std::ranges::sort(found, {}, &Extent::begin);
    return found;
}

Result<QString> MlirContext::description(const Progress &progress) const
{
    const auto digest = digestFor({name()}, progress);
    if (!digest)
        return digest.error();
    return ir::descriptionOf(digest->text(), nameInDigest(*digest, m_cursor));
}

Result<std::optional<ir::SourceLocation>> MlirContext::sourceLocation(const Progress &progress) const
{
    const Digest near = nearCursor();
    const Range alias = ir::locationAliasAt(near.text(), near.fromWhole(m_cursor)).value_or(Range());
    const auto digest = digestFor({alias.of(near.text()).toString()}, progress);
    if (!digest)
        return digest.error();
    return ir::sourceLocationAt(digest->text(), digest->fromWhole(m_cursor));
}

Extent MlirContext::reach() const
{
    return Extent{m_cursor - Reach, m_cursor + Reach}.clampedTo(m_text.whole());
}

Extent MlirContext::inSource(Extent extent) const
{
    return m_kernel ? Extent(m_kernel->text.toSource(narrowed(extent))) : extent;
}

Result<QHash<Position, QString>> MlirContext::labelsOfLocations(Extent lines, const Progress &progress) const
{
    static const QRegularExpression use(uR"( (loc\((#[\w$-]+)\)))"_s);
    const QString text = m_text.slice(lines);
    QStringList names;
    for (const auto &match : use.globalMatch(text))
        names.append(match.captured(2));
    names.removeDuplicates();
    const auto digest = digestFor(names, progress);
    if (!digest)
        return digest.error();
    ir::LocationTable table;
    for (const QStringView line : QStringView(digest->text()).tokenize(u'\n'))
        table.read(line);
    QHash<Position, QString> labels;
    for (const auto &match : use.globalMatch(text))
        labels.insert(lines.begin + match.capturedStart(1), table.labelOf(match.capturedView(1)));
    return labels;
}

std::optional<Result<Position>> MlirContext::captureDefinition() const
{
    const Digest near = nearCursor();
    if (!ir::captureAt(near.text(), near.fromWhole(m_cursor)))
        return std::nullopt;
    const QString text = m_text.slice(reach());
    const Range name = ir::captureAt(text, narrowed(m_cursor - reach().begin)).value_or(Range());
    if (const auto found = ir::captureDefinitionOf(text, name))
        return inSource(Extent::at(reach().begin + *found)).begin;
    return Error{tr("No check line above defines %1.").arg(name.of(text))};
}

Result<MlirContext::Flow> MlirContext::flow() const
{
    const Extent near = reach();
    const QString text = m_text.slice(near);
    const Offset cursor = narrowed(m_cursor - near.begin);
    const Range function = ir::functionAround(text, cursor);
    if (const auto &fault = m_text.fault())
        return *fault;
    if ((function.begin == 0 && near.begin > 0) || (function.end == text.size() && near.end < m_text.length()))
        return Error{tr("Values are followed only in functions of up to %1 MB.").arg(Reach / Megabyte)};
    const auto found = ir::ValueFlow::at(text, function, cursor);
    if (!found)
        return Error{tr("The cursor is on no value.")};
    const auto placed = [&](const std::vector<Range> &ranges) {
        std::vector<Extent> extents;
        extents.reserve(ranges.size());
        for (const Range range : ranges)
            extents.push_back(inSource(Extent(range).shifted(near.begin)));
        return extents;
    };
    return Flow{name(),
                placed(found->own),
                placed(found->sources),
                placed(found->dependants),
                placed(found->operations),
                found->sourceCount,
                found->dependantCount,
                found->carriedCount};
}

QString MlirContext::inputBeforeCursor() const
{
    const QString text = m_text.slice({reach().begin, m_cursor});
    const qsizetype separator = text.lastIndexOf(u"\n// -----\n");
    return separator < 0 ? text : text.sliced(text.indexOf(u'\n', separator + 1));
}

} // namespace kernelpad

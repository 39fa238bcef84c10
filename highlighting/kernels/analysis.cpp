#include "kernels/analysis.h"

#include "kernels/containeranalysis.h"
#include "kernels/scriptanalysis.h"
#include "kernels/trials.h"
#include "text/characters.h"

#include <QCoreApplication>

namespace kernelpad {

QStringView Region::reasonId() const
{
    switch (reason) {
    case Reason::Comment: return u"comment";
    case Reason::Heading: return u"heading";
    case Reason::Argument: return u"argument";
    case Reason::Name: return u"name";
    case Reason::Content: break;
    }
    return u"content";
}

QString Region::explanation() const
{
    const auto sentence = [this](const char *text) {
        return QCoreApplication::translate("Region", text).arg(infoOf(language).title, evidence);
    };
    switch (reason) {
    case Reason::Comment: return sentence(QT_TRANSLATE_NOOP("Region", "%1, because of the comment “%2”"));
    case Reason::Heading: return sentence(QT_TRANSLATE_NOOP("Region", "%1, because it follows “%2”"));
    case Reason::Argument: return sentence(QT_TRANSLATE_NOOP("Region", "%1, because it is passed to %2"));
    case Reason::Name: return sentence(QT_TRANSLATE_NOOP("Region", "%1, because it is named %2"));
    case Reason::Content: break;
    }
    return sentence(QT_TRANSLATE_NOOP("Region", "%1, because it is code that contains %2"));
}

void maskForLexer(QString &text, Range range, Language language)
{
    // Digits keep a shape such as {m}x{n}xf32 whole; in C, letters suit more places.
    const QChar before = characterAt(text, range.begin - 1);
    const bool continuesNumber = isDigit(before) || (before == u'.' && isDigit(characterAt(text, range.begin - 2)));
    std::fill_n(text.begin() + range.begin, range.length(),
                language == Language::Mlir || continuesNumber ? u'1' : u'x');
}

QString Kernel::maskedText() const
{
    QString masked = text.string();
    for (const Piece &piece : text.pieces()) {
        if (piece.origin == Origin::Placeholder)
            maskForLexer(masked, piece.range, language);
    }
    return masked;
}

std::optional<int> Analysis::successorOf(const Analysis &earlier, int kernel) const
{
    const Kernel &wanted = earlier.kernels[kernel];
    std::optional<int> nearest;
    for (int index = 0; index < countOf(kernels); ++index) {
        const bool isAlike = kernels[index].title == wanted.title && kernels[index].parameter == wanted.parameter;
        if (isAlike && (!nearest || std::abs(index - kernel) < std::abs(*nearest - kernel)))
            nearest = index;
    }
    return nearest;
}

std::span<const Region> Analysis::regionsIn(Range range) const
{
    const auto first = std::ranges::partition_point(regions, [&](auto &r) { return r.range.end < range.begin; });
    const auto last = std::partition_point(first, regions.end(), [&](auto &r) { return r.range.begin <= range.end; });
    return {first, last};
}

const Region *Analysis::regionAt(Offset offset) const
{
    const auto found = regionsIn(Range::at(offset));
    return found.empty() ? nullptr : &found.front();
}

std::optional<int> Analysis::kernelAt(Offset offset) const
{
    if (const Region *region = regionAt(offset))
        return region->kernel;
    for (const Section &section : sections) {
        if (section.role == Section::Role::Kernel && !section.heading.isEmpty() && section.heading.touches(offset))
            return regionAt(section.range.begin)->kernel;
    }
    for (const HostCall &call : calls) {
        if (!call.caller.touches(offset) && !call.source.touches(offset))
            continue;
        std::optional<int> best;
        for (const int kernel : call.kernels) {
            if (!kernels[kernel].isCompiled)
                continue;
            const CallArgument *given = call.argument(kernels[kernel].parameter->name);
            if ((given && given->source.touches(offset)) || kernels[kernel].text.fromSource(offset))
                return kernel;
            best = kernel;
        }
        return best;
    }
    return std::nullopt;
}

std::vector<int> Analysis::siblingsOf(int kernel) const
{
    if (kernels[kernel].call < 0)
        return {kernel};
    std::vector<int> siblings = calls[kernels[kernel].call].kernels;
    std::erase_if(siblings, [&](int other) { return other != kernel && !kernels[other].isCompiled; });
    return siblings;
}

python::Script Analysis::scriptAt(Offset offset) const
{
    if (language == Language::Python)
        return python::Script::whole(source);
    const auto holdsIt = [offset](const python::Script &script) {
        return std::ranges::any_of(script.cells, [offset](Range cell) { return cell.touches(offset); });
    };
    const auto found = std::ranges::find_if(scripts, holdsIt);
    return found == scripts.end() ? python::Script() : *found;
}

Analysis analyse(const QString &source, const Surroundings &surroundings)
{
    try {
        Analysis analysis = surroundings.language == Language::Python
                                ? analyseScript(source, python::Script::whole(source), surroundings)
                                : analyseContainer(source, surroundings);
        applyTrials(analysis, surroundings.trials);
        return analysis;
    } catch (const python::Stopped &) {
        return {};
    }
}

} // namespace kernelpad

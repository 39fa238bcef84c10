#include "ide/definitionsearch.h"

#include "document/kernelmodel.h"
#include "editing/words.h"
#include "ide/clangdqueries.h"
#include "ide/pythonqueries.h"
#include "ide/symbolindex.h"

namespace kernelpad {
namespace {

std::optional<DefinitionSearch::Answer> answerFrom(const MlirContext &context, const Progress &progress)
{
    if (const auto capture = context.captureDefinition())
        return *capture ? DefinitionSearch::Answer(**capture) : capture->error();
    const auto location = context.sourceLocation(progress);
    if (!location)
        return location.error();
    if (const std::optional<ir::SourceLocation> &found = *location)
        return *found;
    const auto definition = context.definition(progress);
    if (!definition)
        return definition.error();
    return *definition;
}

} // namespace

DefinitionSearch::DefinitionSearch(TextModel &source, TextModel &withCursor, Position cursor, ClangdHub *clangd,
                                   QObject *owner, Receiver receive)
    : QObject(owner)
    , m_source(source)
    , m_withCursor(withCursor)
    , m_cursor(cursor)
    , m_clangd(clangd)
    , m_receive(std::move(receive))
    , m_job([this](std::optional<Answer> found) {
        // The receiver may delete this, and with it the job that is delivering.
        QMetaObject::invokeMethod(
            this, [this, found = std::move(found)] { takeFound(found); }, Qt::QueuedConnection);
    })
{
    connect(&withCursor, &TextModel::edited, this, [this](const TextChange &change) {
        m_cursor = change.shifts.map(m_cursor);
        m_edits.add(m_withCursor.revision(), change.shifts);
    });
}

void DefinitionSearch::start(TextModel &source, TextModel &withCursor, Position cursor, ClangdHub *clangd,
                             QObject *owner, Receiver receive)
{
    auto *search = new DefinitionSearch(source, withCursor, cursor, clangd, owner, std::move(receive));
    withCursor.whenSettled(search, [search] { search->askClangd(); });
}

void DefinitionSearch::askClangd()
{
    ClangdSession *session = m_clangd ? m_clangd->sessionOf(m_withCursor) : nullptr;
    if (!session || !session->mayKnow(m_withCursor, m_cursor))
        return askOwnParsers();
    askDefinition({*session, m_withCursor, m_cursor, this}, [this](const FoundDefinition &found) {
        if (const auto *target = std::get_if<Target>(&found))
            answer(*target);
        else if (const auto *header = std::get_if<HeaderPlace>(&found))
            answer(ir::SourceLocation{header->path, header->location});
        else
            m_withCursor.whenSettled(this, [this] { askOwnParsers(); });
    });
}

void DefinitionSearch::askOwnParsers()
{
    m_edits = {};
    const Colouring &colouring = m_withCursor.colouring();
    const Extent name = nameAt(colouring, m_cursor);
    if (const auto context = MlirContext::at(m_withCursor, m_cursor)) {
        m_job.start([context = *context](Progress &progress) { return answerFrom(context, progress); });
    } else if (colouring.analysis() && colouring.languageAt(m_cursor) == Language::Python && !name.isEmpty()) {
        m_job.start([analysis = colouring.analysis(), name] {
            const auto found = pythonDefinitionOf(*analysis, narrowed(name));
            return found ? std::optional<Answer>(Position(found->begin)) : std::nullopt;
        });
    } else {
        takeFound(std::nullopt);
    }
}

void DefinitionSearch::takeFound(std::optional<Answer> found)
{
    if (auto *position = found ? std::get_if<Position>(&*found) : nullptr)
        *position = std::min(m_edits.toPresent(*position), m_withCursor.text().length());
    if (found)
        return answer(*found);
    const QString name = m_withCursor.text().slice(nameAt(m_withCursor.colouring(), m_cursor));
    if (name.isEmpty())
        answer(Error{tr("There is no name at the cursor.")});
    else if (m_source.language() == Language::Mlir) // A namesake in another dump or function is another thing.
        answer(Error{tr("No definition of %1 was found in its scope.").arg(name)});
    else
        SymbolIndex::of(m_source).whenComplete(this, [this] { askIndex(); });
}

void DefinitionSearch::askIndex()
{
    const Extent extent = nameAt(m_withCursor.colouring(), m_cursor);
    const QString name = m_withCursor.text().slice(extent);
    Target from{extent.begin};
    if (const auto *pane = qobject_cast<const KernelModel *>(&m_withCursor))
        from = {pane->toSource(extent.begin).value_or(0), pane->index().value_or(-1), narrowed(extent.begin)};
    const SymbolIndex &index = SymbolIndex::of(m_source);
    if (const auto target = index.definitionOf(name, from))
        answer(*target);
    else if (const auto &gap = index.table()->gap)
        answer(Error{tr("%1 is not defined in what could be read. %2").arg(name, gap->message)});
    else
        answer(Error{tr("No definition of %1 was found in this file.").arg(name)});
}

void DefinitionSearch::answer(const Answer &answer)
{
    std::exchange(m_receive, nullptr)(answer);
}

} // namespace kernelpad

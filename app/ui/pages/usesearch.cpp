#include "ui/pages/usesearch.h"

#include "editing/words.h"

namespace kernelpad {
namespace {

QString nameAtCaret(const CodeEditor &editor)
{
    return editor.model().text().slice(nameAt(editor.model().colouring(), editor.caret()));
}

} // namespace

UseSearch::UseSearch(Workspace &workspace)
    : m_workspace(workspace)
    , m_search([this](const Scopes &scopes) { take(scopes); })
{
}

void UseSearch::start()
{
    m_search.cancel();
    m_waiting = std::make_unique<QObject>();
    m_editor = &m_workspace.page()->editor();
    m_revision = m_editor->model().revision();
    m_editor->model().whenSettled(m_waiting.get(), [this] { askClangd(); });
}

/// A popup that came late would take the keys of someone who has gone on typing.
bool UseSearch::isCurrent()
{
    if (!m_editor || !m_workspace.page() || &m_workspace.page()->editor() != m_editor)
        return false;
    if (m_editor->model().revision() == m_revision)
        return true;
    Q_EMIT m_workspace.notice(tr("Nothing was done, as the text has changed."));
    return false;
}

void UseSearch::askClangd()
{
    constexpr int SlowMs = 200;
    if (!isCurrent())
        return;
    m_cursor = m_editor->caret();
    ClangdSession *session = m_workspace.clangd().sessionOf(m_editor->model());
    if (!session || !session->mayKnow(m_editor->model(), m_cursor))
        return findScopes({});
    auto *slow = new QTimer(m_waiting.get());
    slow->setSingleShot(true);
    slow->callOnTimeout([this] { Q_EMIT m_workspace.notice(tr("Waiting for clangd…")); });
    slow->start(SlowMs);
    askUses({*session, m_editor->model(), m_cursor, m_waiting.get()}, [this, slow](const auto &uses) {
        if (!slow->isActive())
            Q_EMIT m_workspace.notice({});
        slow->stop();
        findScopes(uses);
    });
}

void UseSearch::findScopes(const std::optional<SymbolUses> &uses)
{
    constexpr Position LongestImmediate = 200'000;
    if (!isCurrent())
        return;
    m_finding = {.isByMeaning = uses.has_value(), .isOfHeader = uses && uses->isOfHeader};
    const RenameQuery query(m_editor->model(), m_cursor, uses);
    if (m_editor->model().text().length() <= LongestImmediate)
        return take(query.scopes());
    Q_EMIT m_workspace.notice(tr("Looking for uses…"));
    m_search.start([query](Progress &progress) { return query.scopes(progress); });
}

void UseSearch::take(const Scopes &scopes)
{
    if (!isCurrent() || m_editor->caret() != m_cursor)
        return;
    m_finding.name = nameAtCaret(*m_editor);
    if (!scopes || scopes->empty() || m_finding.name != nameAtCaret(*m_workspace.activeEditor())) {
        Q_EMIT m_workspace.notice(scopes ? tr("The source has no name at the cursor.") : scopes.error().message);
        return;
    }
    m_finding.scopes = *scopes;
    Q_EMIT m_workspace.notice({});
    Q_EMIT found(m_finding);
}

} // namespace kernelpad

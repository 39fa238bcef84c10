#include "ui/menus/formatter.h"

#include "ide/cancellation.h"

namespace kernelpad {

Formatter::Formatter(Workspace &workspace)
    : m_workspace(workspace)
    , m_job([this](const Result<Formatted> &formatted) { take(formatted); }, Lane::Compiler)
{
}

bool Formatter::canFormat() const
{
    const Document *document = m_workspace.document();
    return document && !document->isLarge() && document->whyReadOnly().isEmpty()
           && (holdsKernels(document->language()) || isCFamily(document->language()));
}

void Formatter::start(bool takesAll)
{
    const Document &document = *m_workspace.document();
    m_editor = &m_workspace.page()->editor();
    m_revision = document.revision();
    FormatRequest request{{}, document.language(), document.path()};
    const CodeEditor &active = *m_workspace.activeEditor();
    Extent selected = active.selection().extent();
    if (const auto *pane = qobject_cast<const KernelModel *>(&active.model()))
        selected = {pane->toSource(selected.begin).value_or(0), pane->toSource(selected.end).value_or(0)};
    if (!takesAll && !selected.isEmpty())
        request.selection = narrowed(selected);
    else if (!takesAll)
        request.cursor = narrowed(m_editor->caret());
    m_job.start([request, text = document.text()](Progress &progress) {
        FormatRequest whole = request;
        whole.text = text.slice(text.whole());
        return formatKernels(whole, cancelledWith(progress));
    });
}

void Formatter::take(const Result<Formatted> &formatted)
{
    if (!m_editor)
        return;
    if (!formatted) {
        Q_EMIT m_workspace.notice(tr("Nothing was formatted: %1.").arg(formatted.error().message));
    } else if (m_editor->model().revision() != m_revision) {
        Q_EMIT m_workspace.notice(tr("Nothing was formatted, as the text has changed."));
    } else if (formatted->edits.empty() && formatted->templates > 0) {
        Q_EMIT m_workspace.notice(noteOnTemplates(*formatted));
    } else if (formatted->kernels == 0) {
        Q_EMIT m_workspace.notice(tr("There is no C++, CUDA or HIP in triple quotes here."));
    } else if (formatted->edits.empty()) {
        Q_EMIT m_workspace.notice(tr("It is formatted already."));
    } else {
        const Change change{widened(formatted->edits)};
        const Shifts shifts(change.edits);
        const Selection old = m_editor->selection();
        const Selection moved{shifts.map(old.anchor, Shift::Side::After), shifts.map(old.caret, Shift::Side::After)};
        if (!m_editor->perform({change, moved}))
            return;
        Q_EMIT m_workspace.notice(
            tr("Formatted in %n place(s). %1", nullptr, countOf(change.edits)).arg(noteOnTemplates(*formatted)));
        placePaneCursor(moved.caret);
    }
}

/// The pane gets all of the changes as one, and so cannot keep its own.
void Formatter::placePaneCursor(Position source)
{
    KernelPane &pane = m_workspace.kernelPane();
    pane.model().whenSettled(m_editor, [this, &pane, source, revision = m_editor->model().revision()] {
        const bool isStill =
            m_editor && pane.model().document() == &m_editor->model() && m_editor->model().revision() == revision;
        if (const auto place =
                isStill && pane.panel().editor().hasFocus() ? pane.model().fromSource(source) : std::nullopt)
            pane.panel().editor().select(Selection::at(*place));
    });
}

} // namespace kernelpad

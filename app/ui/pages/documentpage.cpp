#include "ui/pages/documentpage.h"

#include "document/recordbrowser.h"
#include "ui/editor/cellbars.h"
#include "ui/theme/dialogs.h"

#include <QFileDialog>
#include <QInputDialog>
#include <QProgressDialog>

namespace kernelpad {

DocumentPage::DocumentPage(const std::shared_ptr<Document> &document, Appearance &appearance)
    : DocumentPage(document, std::make_shared<Checker>(*document), appearance)
{
}

DocumentPage::DocumentPage(std::shared_ptr<Document> document, std::shared_ptr<Checker> checker, Appearance &appearance)
    : m_document(std::move(document))
    , m_checker(std::move(checker))
    , m_panel(std::make_unique<EditorPanel>(*m_document, appearance))
{
    fillWith(m_panel.get());
    editor().setAccessibleName(tr("Source"));
    const Document *shown = m_document.get();
    connect(shown, &Document::edited, this, &DocumentPage::followEdit);
    connect(shown, &Document::edited, this, &Page::contentChanged);
    connect(shown, &Document::modifiedChanged, this, &Page::changed);
    connect(shown, &Document::propertiesChanged, this, &Page::changed);
    connect(shown, &Document::propertiesChanged, this, &DocumentPage::showReadingFault);
    connect(shown, &Document::concernRaised, this, &DocumentPage::showConcern);
    connect(shown, &Document::aboutToReload, this, &DocumentPage::noteViewpoint);
    connect(shown, &Document::reloaded, this, &DocumentPage::restoreViewpoint);
    connect(shown, &Document::reloadFailed, this, &DocumentPage::showReloadFault);
    connect(shown, &Document::saveEnded, this, &DocumentPage::noteSaveEnded);
    connect(&editor(), &CodeView::scrolled, this, &DocumentPage::noticeLostText, Qt::QueuedConnection);
    connect(&m_document->analyser(), &Analyser::analysed, this, &DocumentPage::showWhyUnanalysed);
    showReadingFault();
    showWhyUnanalysed();
    keepOutputsFolded(editor());
    if (const Cells::Block *first = shown->colouring().cells().cell(1))
        editor().select(Selection::at(first->body.begin), CodeView::Scroll::Not);
    if (const RecordBrowser *records = RecordBrowser::of(shown))
        connect(records, &RecordBrowser::changed, this, &DocumentPage::showRecord);
}

void DocumentPage::showRecord()
{
    showReadingFault();
    editor().select(Selection::at(0));
    if (const SharedAnalysis &analysis = m_document->analysis(); analysis && !analysis->regions.empty())
        editor().select(Selection::at(analysis->regions.front().range.begin));
}

std::unique_ptr<DocumentPage> DocumentPage::anotherView() const
{
    std::unique_ptr<DocumentPage> view(new DocumentPage(m_document, m_checker, editor().appearance()));
    view->editor().select(editor().selection(), CodeView::Scroll::ToCentre);
    return view;
}

void DocumentPage::followEdit(const TextChange &change)
{
    m_isReplacedWhole = change.shifts.hullAfter() == m_document->text().whole();
    const Position oldEnd = change.shifts.hullBefore().begin;
    if (change.isLoading && !m_document->isModified() && editor().selection() == Selection::at(oldEnd) && oldEnd > 0)
        editor().select(Selection::at(m_document->text().length()));
}

void DocumentPage::noteViewpoint()
{
    // A rewritten file no longer has the old lines, but their numbers are still known.
    const Buffer &text = m_document->text();
    const bool isAtEnd = editor().selection() == Selection::at(text.length()) && text.length() > 0;
    m_beforeReload = {isAtEnd, text.locationOf(editor().caret()), text.lineAt(editor().visibleExtent().begin)};
}

void DocumentPage::restoreViewpoint()
{
    const Buffer &text = m_document->text();
    if (m_beforeReload.isFollowing) {
        editor().select(Selection::at(text.length()));
    } else if (m_isReplacedWhole) {
        editor().select(Selection::at(text.positionOf(m_beforeReload.caret)), CodeView::Scroll::Not);
        editor().scrollToRow(text.lineStart(std::min(m_beforeReload.topLine, text.lineCount() - 1)), 0);
    }
    showConcern(Document::Concern::None);
}

void DocumentPage::noticeLostText()
{
    if (const auto &fault = m_document->text().fault())
        Q_EMIT editor().notice(fault->message);
}

void DocumentPage::reload(const QByteArray &encoding)
{
    if (const auto begun = m_document->reload(encoding); !begun)
        showReloadFault(begun.error().message);
}

void DocumentPage::showReloadFault(const QString &cause)
{
    m_panel->messageBar().present(tr("This is the earlier text: the file %1.").arg(cause), {{tr("Dismiss"), {}}});
}

void DocumentPage::showReadingFault()
{
    MessageBar &bar = m_panel->messageBar();
    if (RecordBrowser *records = RecordBrowser::of(m_document.get()))
        bar.present(records->caption(), {{tr("Previous (Shift+F4)"), [records] { records->step(true); }},
                                         {tr("Next (F4)"), [records] { records->step(false); }},
                                         {tr("Edit as Text"), [this] { Q_EMIT textRequested(place()); }}});
    else if (!m_document->notebookFault().isEmpty())
        bar.present(tr("This is shown as text, because the file %1.").arg(m_document->notebookFault()),
                    {{tr("Open as Notebook"), [this] { reloadIfConfirmed(); }}});
    else if (!m_document->loadingFault().isEmpty())
        bar.present(m_document->whyReadOnly(), {{tr("Dismiss"), {}}});
    else if (!m_document->decodingFault().isEmpty())
        bar.present(m_document->whyReadOnly(), {{tr("Reopen with E&ncoding…"), [this] { reopenWithEncoding(); }}});
}

void DocumentPage::showWhyUnanalysed()
{
    MessageBar &bar = m_panel->messageBar();
    const QString &reason = m_document->analyser().whyUnanalysed();
    const QString earlier = std::exchange(m_whyUnanalysed, reason);
    if (reason == earlier)
        return;
    if (reason.isEmpty() && bar.message() == earlier)
        bar.hide();
    else if (!reason.isEmpty() && bar.isHidden())
        bar.present(reason, {{tr("Dismiss"), {}}});
}

void DocumentPage::showConcern(Document::Concern concern)
{
    MessageBar &bar = m_panel->messageBar();
    const MessageBar::Choice reloading{tr("Re&load"), [this] { reload(); }};
    const auto compare = [this, concern] {
        showConcern(concern); // It is still to be decided.
        Q_EMIT comparisonRequested();
    };
    switch (concern) {
    case Document::Concern::None:
        bar.hide();
        showReadingFault();
        break;
    case Document::Concern::Removed:
        bar.present(tr("The file was removed from disk. Saving writes it again."), {{tr("Dismiss"), {}}});
        break;
    case Document::Concern::Conflict:
        bar.present(tr("The file has changed on disk, and you have unsaved edits."),
                    {{tr("Com&pare"), compare}, reloading, {tr("Keep &Mine"), {}}});
        break;
    case Document::Concern::Damage:
        bar.present(tr("Another program rewrote the file before it could be copied, so this text cannot be saved. "
                       "Your edits are safe."),
                    {{tr("Open &My Edits"), [this] { openEdits(); }}, reloading});
        break;
    }
}

void DocumentPage::openEdits()
{
    const auto draft = draftOf(m_document->unsaved());
    if (!draft)
        return showError(this, tr("The edits cannot be listed."), draft.error().message);
    const DocumentContent list = editsAsText(*draft);
    Q_EMIT copyRequested(list.title, list.text.slice(list.text.whole()), list.language);
}

bool DocumentPage::report(const QString &path, const Result<> &saved)
{
    if (saved)
        showConcern(Document::Concern::None);
    else
        showError(this, tr("%1 was not saved.").arg(QFileInfo(path).fileName()), saved.error().message);
    return bool(saved);
}

bool DocumentPage::saveTo(const QString &path)
{
    if (!m_document->isSlowToSave())
        return report(path, m_document->saveAs(path));
    m_awaitsSave = true;
    Q_EMIT editor().notice(tr("Saving %1…").arg(QFileInfo(path).fileName()));
    m_document->startSaving(path);
    return m_document->isSaving();
}

void DocumentPage::noteSaveEnded(const QString &path, const Result<> &saved)
{
    // A failure is better told twice than not at all, as it would be if the view that began the save has gone.
    const bool isAwaited = std::exchange(m_awaitsSave, m_awaitsSave && m_document->isSaving());
    if (!isAwaited && (saved || !isVisible()))
        return;
    Q_EMIT editor().notice(saved ? tr("Saved %1.").arg(title()) : QString());
    // Not within the document's signal: the dialog's event loop would let more happen to it.
    QMetaObject::invokeMethod(
        this, [this, path, saved] { report(path, saved); }, Qt::QueuedConnection);
}

void DocumentPage::waitForSave()
{
    constexpr int PollMs = 20;
    constexpr int AllPercent = 100;
    if (!m_document->isSaving())
        return;
    QProgressDialog dialog(tr("Saving…"), {}, 0, AllPercent + 1, this);
    QTimer poll;
    connect(&poll, &QTimer::timeout, &dialog, [this, &dialog] {
        if (m_document->isSaving())
            dialog.setValue(m_document->percentSaved());
        else
            dialog.accept();
    });
    poll.start(PollMs);
    dialog.exec();
}

bool DocumentPage::save()
{
    if (path().isEmpty())
        return saveAs();
    if (!m_document->isSaving() && m_document->diskState() == Document::DiskState::Changed
        && !confirm(this, tr("%1 has changed on disk since it was opened.").arg(title()),
                    tr("Saving replaces those changes with your text."), tr("&Overwrite")))
        return false;
    return saveTo(path());
}

bool DocumentPage::saveAs()
{
    QString suggestion = path().isEmpty() ? title() : path();
    if (path().isEmpty() && languageOfFileName(suggestion) == Language::Text)
        suggestion += u'.' + defaultExtension(m_document->language());
    const QString chosen = QFileDialog::getSaveFileName(this, tr("Save As"), suggestion);
    return !chosen.isEmpty() && saveTo(chosen);
}

bool DocumentPage::confirmDiscard()
{
    waitForSave();
    if (m_document->isSaving()) // The user would not wait.
        return false;
    if (!m_document->isModified())
        return true;
    const auto answer = askToSave(this, title());
    if (answer != QMessageBox::Save)
        return answer == QMessageBox::Discard;
    if (save())
        waitForSave();
    return !m_document->isModified();
}

void DocumentPage::reopenWithEncoding()
{
    const QStringList common{u"UTF-8"_s,        u"windows-1252"_s, u"ISO-8859-1"_s, u"ISO-8859-15"_s,
                             u"windows-1251"_s, u"GB18030"_s,      u"Big5"_s,       u"Shift_JIS"_s,
                             u"EUC-KR"_s,       u"UTF-16LE"_s,     u"UTF-16BE"_s};
    bool isAccepted = false;
    const QString name = QInputDialog::getItem(this, tr("Reopen with Encoding"),
                                               tr("Choose or type the encoding in which the file was written:"), common,
                                               1, true, &isAccepted);
    if (isAccepted)
        reloadIfConfirmed(name.trimmed().toLatin1());
    else
        showReadingFault();
}

void DocumentPage::reloadIfConfirmed(const QByteArray &encoding)
{
    if (confirmDiscard())
        reload(encoding);
    else
        showReadingFault();
}

} // namespace kernelpad

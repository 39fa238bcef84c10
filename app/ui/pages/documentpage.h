#pragma once

#include "ide/checker.h"
#include "ui/pages/page.h"

namespace kernelpad {

/// A document in its editor, and the questions that its file raises.
class DocumentPage : public Page
{
    Q_OBJECT

public:
    DocumentPage(const std::shared_ptr<Document> &document, Appearance &appearance);

    /// A second page on the same document and checker, at the same place.
    std::unique_ptr<DocumentPage> anotherView() const;
    bool hasOtherView() const { return m_checker.use_count() > 1; }

    QString title() const override { return m_document->title(); }
    QString path() const override { return m_document->path(); }
    Document *document() const override { return m_document.get(); }
    Checker *checker() const override { return m_checker.get(); }
    EditorPanel &panel() const override { return *m_panel; }
    void checkDisk() override { m_document->checkDisk(); }

    // Each asks what it must, and returns whether the text was saved or, if it is large, is being saved.
    bool save();
    bool saveAs();
    /// Whether this page may go. It asks nothing while another view stays.
    bool confirmClose() { return hasOtherView() || confirmDiscard(); }
    /// Whether the text may go, with all its views, as when the window closes. It waits for a save to end.
    bool confirmDiscard();
    void reopenWithEncoding();

Q_SIGNALS:
    /// The user wants this text in an untitled document.
    void copyRequested(const QString &title, const QString &text, kernelpad::Language language);
    /// The user wants the file of this data set as plain text.
    void textRequested(const kernelpad::FilePlace &place);
    /// The user wants to see the text beside the file on disk.
    void comparisonRequested();

private:
    struct Viewpoint {
        bool isFollowing = false;
        Location caret;
        int topLine = 0;
    };

    DocumentPage(std::shared_ptr<Document> document, std::shared_ptr<Checker> checker, Appearance &appearance);
    void followEdit(const TextChange &change);
    void noteViewpoint();
    void restoreViewpoint();
    void noticeLostText();
    void reload(const QByteArray &encoding = {});
    void reloadIfConfirmed(const QByteArray &encoding = {});
    void showConcern(Document::Concern concern);
    void showReloadFault(const QString &cause);
    void showReadingFault();
    void showWhyUnanalysed();
    void showRecord();
    void openEdits();
    bool saveTo(const QString &path);
    void noteSaveEnded(const QString &path, const Result<> &saved);
    void waitForSave();
    bool report(const QString &path, const Result<> &saved);

    std::shared_ptr<Document> m_document;
    // These refer to the document, and so must go before it.
    std::shared_ptr<Checker> m_checker;
    std::unique_ptr<EditorPanel> m_panel;
    Viewpoint m_beforeReload;
    QString m_whyUnanalysed;        ///< As last shown.
    bool m_isReplacedWhole = false; ///< By the last change of the text.
    bool m_awaitsSave = false;      ///< Of several views, the one that began a save reports its end.
};

} // namespace kernelpad

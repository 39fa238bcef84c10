#pragma once

#include "ide/clangdhub.h"
#include "ide/mlirserver.h"
#include "session/autosave.h"
#include "ui/pages/kernelpane.h"
#include "ui/pages/mlirtools.h"
#include "ui/pages/optpane.h"
#include "ui/pages/pagetabs.h"

class QSplitter;
class QStackedWidget;

namespace kernelpad {

class StartPage;

/// The middle of the window: the tabs with the kernel pane beside them, or the start page.
class Workspace : public QWidget
{
    Q_OBJECT

public:
    Workspace(Appearance &appearance, Autosave &autosave);
    ~Workspace() override;

    /// Opens a file or a folder, or says why not. A path that does not exist yet is a new file only if mayCreate.
    Page *open(const FilePlace &place, Opening opening = Opening::InFront, bool mayCreate = false);
    /// The one at that index comes to the front.
    void openAll(const std::vector<FilePlace> &places, int front, bool mayCreate = false);
    Page *add(std::unique_ptr<Document> document);
    /// As an untitled document.
    void addCopy(const QString &title, QString text, Language language);
    Page *add(std::unique_ptr<Page> page, Opening opening = Opening::InFront);

    Appearance &appearance() const { return m_appearance; }
    ClangdHub &clangd() { return m_clangd; }
    PageTabs &tabs() const { return *m_tabs; }
    KernelPane &kernelPane() const { return *m_pane; }
    OptPane &optPane() const { return *m_optPane; }
    MlirTools &mlirTools() { return m_mlirTools; }
    MessageBar &messageBar() const { return *m_messageBar; }
    Page *page() const { return m_tabs->current(); }
    Document *document() const { return page() ? page()->document() : nullptr; }
    /// A pane's if the focus was last there, else the page's. Null with nothing open.
    EditorPanel *activePanel() const;
    CodeEditor *activeEditor() const { return activePanel() ? &activePanel()->editor() : nullptr; }

    void goTo(const Target &target);

    void setFolderFiles(const QStringList &paths) { m_folderFiles = paths; }
    SourceFinder sourceFinder() const { return {m_appearance.settings().pathMappings(), m_folderFiles}; }
    /// Asks the user for the file that a location names, and remembers the answer for all of its folder.
    bool askWhereIs(const QString &name);

    void switchPane();
    /// Shows the present document on the other side too, and puts the focus there.
    void split(Qt::Orientation orientation);
    void focusOtherSide();

    /// The tabs and the sizes, for the next run.
    void describeIn(Session &session) const;
    void restoreSizes(const Session &session);
    void restoreTabs(const Session &session);

Q_SIGNALS:
    /// page() is another one, or none: another tab is in front, or the focus has gone to the other side.
    void pageChanged();
    /// Anything that menus or the status bar show may have changed.
    void stateChanged();
    void notice(const QString &message);
    void folderRequested(const QString &path);
    void openFileRequested();
    void openFolderRequested();
    void contextMenuRequested(QPoint globalPosition);
    void definitionRequested();

protected:
    void showEvent(QShowEvent *event) override;

private:
    void adopt(CodeEditor &editor);
    Page *viewOnActiveSide(Page *page, Opening opening);
    void reopenAsText(const FilePlace &place);
    void connectClangd();
    void connectMlirServer();
    void showCurrent();
    void showKernelPaneIfUseful();
    Result<std::unique_ptr<Page>> load(const QString &path, bool mayCreate);
    std::unique_ptr<Page> pageFor(std::unique_ptr<Document> document);

    Appearance &m_appearance;
    Autosave &m_autosave;
    ClangdHub m_clangd;
    MlirServer m_mlirServer;
    MlirTools m_mlirTools{*this};
    MessageBar *m_messageBar;
    QStackedWidget *m_stack;
    QSplitter *m_splitter;
    PageTabs *m_tabs;
    KernelPane *m_pane;
    OptPane *m_optPane;
    QStackedWidget *m_panes;
    StartPage *m_startPage = nullptr;

    QSet<QString> m_setsEditedAsText;
    QStringList m_folderFiles;
    bool m_isPaneActive = false;
};

} // namespace kernelpad

#pragma once

#include "ide/definitionsearch.h"
#include "ui/pages/workspace.h"

namespace kernelpad {

/// Takes the cursor to places in the page in front, and back again. Where the place is not known yet, the jump is made
/// when it is, unless the user has moved on by then.
class Navigator : public QObject
{
    Q_OBJECT

public:
    explicit Navigator(Workspace &workspace);

    Workspace &workspace() const { return m_workspace; }

    /// In the kernel pane, the numbers are those that a compiler prints.
    void goToLine(Location location, bool isInPane);
    /// In the page in front, whatever its path.
    void goToPlace(const FilePlace &place);
    /// The symbol is one of the present table of the page's index.
    void goToSymbol(const Symbol &symbol);
    void goToDefinition();
    void stepKernel(bool isBackward);
    void stepPass(bool isBackward);
    bool hasPasses() const;

    bool canGoBack() const { return !m_history.empty(); }
    void goBack();

    /// Starts a jump that has to wait, in the place of any other. What it gives lives as long as the jump is wanted.
    QObject *beginJump(const QString &noticeIfSlow);
    /// Whether the cursor is still where it was, so that the jump is to be made.
    bool endJump();

private:
    void remember();
    void follow(const DefinitionSearch::Answer &answer, CodeEditor &editor);
    void goToFile(const QString &name, Location location);
    void dropJump();

    Workspace &m_workspace;
    std::vector<std::pair<QPointer<Page>, Location>> m_history;
    QPointer<QObject> m_jump;
    QPointer<CodeEditor> m_jumpEditor;
    Position m_jumpCaret = 0;
    bool m_showsNotice = false;
};

} // namespace kernelpad

#pragma once

#include "ide/clangdqueries.h"
#include "ide/mlirserver.h"
#include "ui/editor/codeeditor.h"

class QLabel;

namespace kernelpad {

/// Gives an editor what the language servers and a Python file's own names know: completions, hover, signatures and
/// colours.
class CodeAssistant : public QObject
{
    Q_OBJECT

public:
    /// The editor owns it, and must not outlive the servers.
    CodeAssistant(CodeEditor &editor, ClangdHub &hub, MlirServer &mlirServer);

    static CodeAssistant *of(const CodeEditor &editor) { return editor.findChild<CodeAssistant *>(); }
    // What the mouse and the typing bring up, for the cursor and on request.
    void describeAtCaret();
    void showSignature();

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    /// Nothing if clangd has no say there. The context is made anew, which drops the answer to its last question.
    std::optional<ClangdCursor> cursorAt(Position position, std::unique_ptr<QObject> &context);
    bool suggest(QObject *context, const std::function<void(Suggestions)> &receive);
    QString describe(Position position);
    void followCaret();
    void placeSignature(const CallSignature &signature);
    void hideSignature();
    void colourKernel();

    CodeEditor &m_editor;
    ClangdHub &m_hub;
    MlirServer &m_mlirServer;
    std::unique_ptr<QObject> m_describing;
    std::unique_ptr<QObject> m_signing;
    QLabel *m_signature = nullptr; ///< Made when first needed.
    QTimer m_pause;
    int m_revision = 0; ///< When the cursor last moved.
};

} // namespace kernelpad

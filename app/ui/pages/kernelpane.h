#pragma once

#include "document/kernelmodel.h"
#include "ide/symbols.h"
#include "session/settings.h"
#include "ui/editor/editorpanel.h"

class QLabel;
class QTabBar;
class QToolButton;

namespace kernelpad {

class MachineView;
class TrialBar;

/// Shows the kernel under the source's cursor, and keeps the two cursors and scroll positions together.
class KernelPane : public QWidget
{
    Q_OBJECT

public:
    explicit KernelPane(Appearance &appearance);
    ~KernelPane() override;

    /// Both may be null.
    void setSource(Document *document, CodeEditor *source);
    KernelModel &model() { return m_model; }
    EditorPanel &panel() const { return *m_panel; }
    bool hasKernel() const { return m_model.index().has_value(); }
    void reveal(const Target &target);
    /// The kernel's panel or, while that tab is in front, the machine code's.
    EditorPanel &frontPanel() const;
    bool offersMachineCode() const { return deviceKernel().has_value(); }
    /// Compiles, and so is only for when the user asks.
    void showMachineCode();
    bool showsMachineCode() const;

Q_SIGNALS:
    void kernelChanged();
    void editorAdded(kernelpad::CodeEditor &editor);
    void fileRequested(const kernelpad::FilePlace &place);

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    void updateHeader();
    void chooseTab(int tab);
    void followLeader();
    void followSource();
    void followPane();
    void followScroll(bool fromSource);
    bool isLeading() const;
    /// Device code first.
    std::vector<int> tabKernels() const;
    /// 0 for a file that is a kernel itself.
    std::optional<int> deviceKernel() const;
    void setWantsMachineCode(bool isWanted);
    void arrangeViews();
    void updateCaveat();
    void offerTrialAt(Position position);

    KernelModel m_model;
    std::unique_ptr<EditorPanel> m_panel; ///< Declared after the model, so that it goes first.
    std::unique_ptr<MachineView> m_machine;
    QPointer<CodeEditor> m_source;
    QTabBar *m_tabs;
    QLabel *m_caveat;
    QToolButton *m_openFile;
    QToolButton *m_close;
    TrialBar *m_trials;

    bool m_isFollowing = false;
};

} // namespace kernelpad

#include "ui/menus/checkmenu.h"

#include "ui/panels/problemspanel.h"
#include "ui/panels/runpanel.h"
#include "ui/theme/icons.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QToolBar>

namespace kernelpad {

CheckMenu::CheckMenu(Workspace &workspace, ActionSet &actions, QToolBar &toolBar, ProblemsPanel &problems,
                     RunPanel &runs)
    : QMenu(tr("&Check"), &workspace)
{
    const auto hasChecker = [&problems] { return problems.checker() != nullptr; };
    const auto hasProblems = [&problems] { return problems.hasProblems(); };
    const auto compile = [&workspace, &problems] {
        problems.checker()->compile(workspace.appearance().preferences().python,
                                    workspace.mlirTools().optToolFor(workspace.page()->path()));
        Q_EMIT problems.hasNews();
    };
    const auto pasteLog = [&problems] {
        problems.checker()->readLog(QGuiApplication::clipboard()->text());
        Q_EMIT problems.hasNews();
    };
    const auto canRun = [&runs] { return runs.canRun(); };
    OptPane &opt = workspace.optPane();
    const auto run = [&runs, &opt] {
        if (runs.canRun())
            runs.run(false);
        else
            opt.showOrRunTest();
    };
    const auto stop = [&runs, &opt] {
        if (opt.isTesting())
            opt.stopTest();
        else
            runs.stop();
    };
    QAction *runAction =
        actions.add(this, tr("R&un"), {Qt::Key_F5}, run, [&runs, &opt] { return runs.canRun() || opt.offersTest(); });
    runAction->setIcon(themedIcon(u"run"));
    actions.add(
        this, tr("Run under compute-saniti&zer"), {Qt::CTRL | Qt::Key_F5}, [&runs] { runs.run(true); }, canRun);
    actions.add(this, tr("S&top Running"), {Qt::SHIFT | Qt::Key_F5}, stop,
                [&runs, &opt] { return runs.isRunning() || opt.isTesting(); });
    actions.add(
        this, tr("Run MLIR P&ipeline…"), {Qt::CTRL | Qt::Key_R}, [&opt] { opt.showPipeline(); },
        [&opt] { return opt.offersPipeline(); });
    workspace.mlirTools().offerIn(*addMenu(tr("MLIR T&ools")));
    connect(&runs, &RunPanel::changed, &actions, &ActionSet::refresh);
    addSeparator();
    QAction *compileAction = actions.add(this, tr("&Compile"), {Qt::Key_F7}, compile, hasChecker);
    compileAction->setIcon(themedIcon(u"compile"));
    toolBar.addAction(compileAction);
    toolBar.addAction(runAction);
    actions.add(
        this, tr("&Stop Compiling"), {Qt::SHIFT | Qt::Key_F7}, [&problems] { problems.checker()->cancel(); },
        [&problems] { return problems.checker() && problems.checker()->isCompiling(); });
    actions.add(
        this, tr("&Machine Code and Resources"), {Qt::CTRL | Qt::Key_F7},
        [&workspace] { workspace.kernelPane().showMachineCode(); },
        [&workspace] { return workspace.kernelPane().offersMachineCode(); });
    actions.add(
        this, tr("&Restart clangd"), {}, [&workspace] { workspace.clangd().restart(); },
        [&workspace] { return workspace.clangd().isEnabled(); });
    actions.add(this, tr("Paste Build &Log"), {Qt::CTRL | Qt::SHIFT | Qt::Key_L}, pasteLog, hasChecker);
    addSeparator();
    actions.add(
        this, tr("&Next Problem"), {Qt::Key_F8}, [&problems] { problems.step(false); }, hasProblems);
    actions.add(
        this, tr("&Previous Problem"), {Qt::SHIFT | Qt::Key_F8}, [&problems] { problems.step(true); }, hasProblems);
    m_fixAction = actions.add(
        this, tr("&Fix Problem"), {Qt::CTRL | Qt::Key_Period}, [&problems] { problems.fixAtCursor(); }, hasProblems);
    connect(&problems, &ProblemsPanel::changed, &actions, &ActionSet::refresh);
}

} // namespace kernelpad

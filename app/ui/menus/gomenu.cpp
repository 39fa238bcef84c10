#include "ui/menus/gomenu.h"

#include "document/recordbrowser.h"
#include "ui/editor/codeassistant.h"
#include "ui/editor/valuespotlight.h"
#include "ui/pages/diffpage.h"
#include "ui/pages/navigator.h"
#include "ui/pages/pickers.h"
#include "ui/pages/usesearch.h"
#include "ui/panels/filepicker.h"
#include "ui/panels/filespanel.h"
#include "ui/panels/passespanel.h"

namespace kernelpad {

GoMenu::GoMenu(Workspace &workspace, ActionSet &actions, FilesPanel &files, PassesPanel &passes)
    : QMenu(tr("&Go"), &workspace)
{
    auto *navigator = new Navigator(workspace);
    const auto hasFiles = [&files] { return files.index().rowCount() > 0; };
    actions.add(this, tr("Go to &File…"), {Qt::CTRL | Qt::Key_P},
                [&workspace, &files] { pickFile(workspace, files.index()); });
    actions.add(
        this, tr("Go to &Line…"), {Qt::CTRL | Qt::Key_G}, [navigator] { pickLine(*navigator); }, actions.hasPage());
    actions.add(
        this, tr("Go to &Symbol…"), {Qt::CTRL | Qt::SHIFT | Qt::Key_O}, [navigator] { pickSymbol(*navigator); },
        actions.hasPage());
    m_contextActions << actions.add(
        this, tr("Go to &Definition"), {Qt::Key_F12}, [navigator] { navigator->goToDefinition(); }, actions.hasPage());
    auto *uses = new UseSearch(workspace);
    uses->setParent(this);
    connect(uses, &UseSearch::found, navigator, [navigator](const UseSearch::Finding &finding) {
        pickReference(*navigator, finding.name, finding.scopes.front().places);
    });
    m_contextActions << actions.add(
        this, tr("Go to &References…"), {Qt::SHIFT | Qt::Key_F12}, [uses] { uses->start(); }, actions.hasDocument());
    const auto isInMlir = [&workspace] {
        const CodeEditor *editor = workspace.activeEditor();
        return editor && editor->model().colouring().languageAt(editor->caret()) == Language::Mlir;
    };
    m_contextActions << actions.add(
        this, tr("Follo&w Value"), {Qt::CTRL | Qt::Key_F12},
        [&workspace] { ValueSpotlight::of(*workspace.activeEditor()).show(); }, isInMlir);
    m_contextActions << actions.addForEditor(this, tr("Show T&ype"), {Qt::CTRL | Qt::Key_I},
                                             [](CodeEditor &editor) { CodeAssistant::of(editor)->describeAtCaret(); });
    actions.addForEditor(this, tr("Show Si&gnature"), {Qt::CTRL | Qt::SHIFT | Qt::Key_Space},
                         [](CodeEditor &editor) { CodeAssistant::of(editor)->showSignature(); });
    actions.addForEditor(this, tr("Go to &Matching Bracket"), {Qt::CTRL | Qt::Key_B}, &CodeEditor::goToMatchingBracket);
    actions.add(
        this, tr("&Back"), {Qt::ALT | Qt::Key_Left}, [navigator] { navigator->goBack(); },
        [navigator] { return navigator->canGoBack(); });
    addSeparator();
    actions.add(
        this, tr("Next &Kernel"), {Qt::Key_F2}, [navigator] { navigator->stepKernel(false); }, actions.hasKernels());
    actions.add(
        this, tr("Previous K&ernel"), {Qt::SHIFT | Qt::Key_F2}, [navigator] { navigator->stepKernel(true); },
        actions.hasKernels());
    const auto hasPasses = [navigator] { return navigator->hasPasses(); };
    actions.add(
        this, tr("Ne&xt Pass"), {Qt::ALT | Qt::Key_PageDown}, [navigator] { navigator->stepPass(false); }, hasPasses);
    actions.add(
        this, tr("Pre&vious Pass"), {Qt::ALT | Qt::Key_PageUp}, [navigator] { navigator->stepPass(true); }, hasPasses);
    m_contextActions << actions.add(
        this, tr("History of &Operation"), {Qt::CTRL | Qt::ALT | Qt::Key_H}, [&passes] { passes.showHistory(); },
        [&passes] { return passes.isDumpInFront(); });
    const auto diff = [&workspace] { return qobject_cast<DiffPage *>(workspace.page()); };
    const auto hasDiff = [diff] { return diff() != nullptr; };
    actions.add(
        this, tr("Next &Change"), {Qt::ALT | Qt::Key_F5}, [diff] { diff()->stepChange(false); }, hasDiff);
    actions.add(
        this, tr("Previous C&hange"), {Qt::ALT | Qt::SHIFT | Qt::Key_F5}, [diff] { diff()->stepChange(true); },
        hasDiff);
    addSeparator();
    const auto canStep = [&workspace, hasFiles] { return hasFiles() || RecordBrowser::of(workspace.document()); };
    const auto stepping = [&workspace, &files](int distance) {
        return [&workspace, &files, distance] {
            if (RecordBrowser *records = RecordBrowser::of(workspace.document()))
                records->step(distance < 0);
            else
                files.step(distance);
        };
    };
    actions.add(this, tr("&Next File or Record"), {Qt::Key_F4}, stepping(1), canStep);
    actions.add(this, tr("&Previous File or Record"), {Qt::SHIFT | Qt::Key_F4}, stepping(-1), canStep);
    actions.add(
        this, tr("F&ilter Files in Folder…"), {Qt::CTRL | Qt::SHIFT | Qt::Key_F}, [&files] { files.focusFilter(); },
        hasFiles);
    addSeparator();
    actions.add(
        this, tr("Next &Tab"), {Qt::CTRL | Qt::Key_Tab, Qt::CTRL | Qt::Key_PageDown},
        [&workspace] { workspace.tabs().cycle(1); }, actions.hasPage());
    actions.add(
        this, tr("Previous T&ab"), {Qt::CTRL | Qt::SHIFT | Qt::Key_Tab, Qt::CTRL | Qt::Key_PageUp},
        [&workspace] { workspace.tabs().cycle(-1); }, actions.hasPage());

    connect(&files.index(), &FolderIndex::listed, &actions, &ActionSet::refresh);
}

} // namespace kernelpad

#include "ui/menus/comparemenu.h"

#include "ui/pages/comparepage.h"

#include <QFileDialog>

namespace kernelpad {

CompareMenu::CompareMenu(Workspace &workspace, ActionSet &actions)
    : QMenu(tr("Compare &With"), &workspace)
    , m_workspace(workspace)
{
    const auto hasText = [&workspace] { return workspace.document() && !workspace.document()->showsRecords(); };
    const auto hasFile = [&workspace, hasText] { return hasText() && !workspace.document()->path().isEmpty(); };
    const auto chooseFile = [this] {
        const QString path = QFileDialog::getOpenFileName(&m_workspace, tr("Compare With"),
                                                          QFileInfo(m_workspace.document()->path()).path());
        if (!path.isEmpty() && m_workspace.document())
            compareWith(path);
    };
    actions.add(this, tr("Another &File…"), {}, chooseFile, hasText);
    const auto addEarlier = [&](const QString &text, ComparePage::Earlier earlier) {
        const auto compare = [&workspace, earlier] {
            workspace.add(ComparePage::withEarlier(*workspace.document(), earlier, workspace.appearance()));
        };
        actions.add(this, text, {}, compare, hasFile);
    };
    addEarlier(tr("Last &Commit"), ComparePage::Earlier::Committed);
    addEarlier(tr("&Saved File"), ComparePage::Earlier::Saved);
}

void CompareMenu::compareWith(const QString &path)
{
    Document *document = m_workspace.document();
    const Page *open = m_workspace.tabs().pageOf(path);
    Document *other =
        open && open->document() != document && !open->document()->showsRecords() ? open->document() : nullptr;
    const QString name = QFileInfo(path).fileName();
    const bool needsPaths = name == document->title();
    m_workspace.add(std::make_unique<ComparePage>(
        u"%1 ↔ %2"_s.arg(name, document->title()), ComparePage::Side{needsPaths ? path : name, path, other},
        ComparePage::Side{needsPaths ? document->path() : document->title(), document->path(), document},
        m_workspace.appearance()));
}

} // namespace kernelpad

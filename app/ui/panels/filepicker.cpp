#include "ui/panels/filepicker.h"

#include "session/folderindex.h"
#include "text/translation.h"
#include "ui/editor/badges.h"
#include "ui/pages/workspace.h"
#include "ui/theme/picker.h"

namespace kernelpad {

void pickFile(Workspace &workspace, const FolderIndex &files)
{
    std::vector<Picker::Entry> entries;
    QSet<QString> listed;
    const QString folder = files.folder() + u'/';
    const auto add = [&](const QString &path, const QString &detail) {
        if (path.isEmpty() || listed.contains(path))
            return;
        listed.insert(path);
        entries.push_back({folder.size() > 1 && path.startsWith(folder) ? path.sliced(folder.size()) : path, detail,
                           [&workspace, path] { workspace.open({path}); },
                           badgeOfFile(path, workspace.appearance()).icon()});
    };
    for (const Page *page : workspace.tabs().pages())
        add(page->path(), tr("open"));
    for (const QString &path : workspace.appearance().settings().recentFiles())
        add(path, tr("recent"));
    for (const QString &path : files.paths())
        add(path, {});
    Picker::pick(workspace.window(), tr("Go to file"), Picker::matching(std::move(entries)));
}

} // namespace kernelpad

#include "ui/shell/recoveryprompt.h"

#include "ui/theme/dialogs.h"

namespace kernelpad {
namespace {

void reopen(Workspace &workspace, Autosave &autosave, const std::vector<DocumentContent> &contents)
{
    for (const DocumentContent &content : contents) {
        const auto unmodifiedPage = [&]() -> Page * {
            Page *open = workspace.tabs().pageOf(content.path);
            return open && open->document() && !open->document()->isModified() ? open : nullptr;
        };
        while (workspace.tabs().closePage(unmodifiedPage())) {
        }
        workspace.add(Document::recovered(content))->checkDisk();
        if (!content.edits.isEmpty())
            workspace.goTo({content.edits.hullAfter().begin});
    }
    // The old drafts go only once this run has its own.
    if (autosave.flush())
        autosave.discardAbandoned();
}

/// In the background, since the file behind a draft may be large.
void restore(Workspace &workspace, Autosave &autosave, const std::vector<Draft> &drafts)
{
    auto *watcher = new QFutureWatcher<std::vector<DocumentContent>>(&workspace);
    QObject::connect(watcher, &QFutureWatcherBase::finished, &workspace, [watcher, &workspace, &autosave] {
        reopen(workspace, autosave, watcher->result());
        watcher->deleteLater();
    });
    watcher->setFuture(QtConcurrent::run([drafts] {
        std::vector<DocumentContent> contents;
        std::ranges::transform(drafts, std::back_inserter(contents), restored);
        return contents;
    }));
}

} // namespace

void offerRecovery(Workspace &workspace, Autosave &autosave)
{
    constexpr int MostNames = 4;
    const std::vector<Draft> drafts = autosave.findAbandoned();
    if (drafts.empty())
        return;
    QStringList titles;
    for (const Draft &draft : drafts)
        titles.append(draft.title);
    const QString names = titles.mid(0, MostNames).join(u", ") + (titles.size() > MostNames ? u", …"_s : QString());
    const auto discard = [&workspace, &autosave, names] {
        if (confirm(&workspace, Workspace::tr("Discard the unsaved text of %1?").arg(names),
                    Workspace::tr("It cannot be brought back."), Workspace::tr("&Discard")))
            autosave.discardAbandoned();
    };
    workspace.messageBar().present(
        Workspace::tr("kernelpad ended with unsaved text in %1.").arg(names),
        {{Workspace::tr("Rest&ore"), [&workspace, &autosave, drafts] { restore(workspace, autosave, drafts); }},
         {Workspace::tr("&Discard…"), discard},
         {Workspace::tr("La&ter"), {}}});
}

} // namespace kernelpad

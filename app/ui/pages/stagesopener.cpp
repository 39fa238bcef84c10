#include "ui/pages/stagesopener.h"

#include "files/folders.h"

#include <QDir>

namespace kernelpad {
namespace {

QString tritonCacheFolder()
{
    return qEnvironmentVariable("TRITON_CACHE_DIR",
                                qEnvironmentVariable("TRITON_HOME", QDir::homePath()) + u"/.triton/cache"_s);
}

} // namespace

StagesOpener::StagesOpener(Workspace &workspace, FolderIndex &folder)
    : QObject(&workspace)
    , m_workspace(workspace)
    , m_searchingFolder([this](const QStringList &stems) {
        m_stemsInFolder = stems;
        if (std::exchange(m_awaitsListing, false) && !stems.empty())
            show(stems);
    })
    , m_searchingCache([this](const QStringList &stems) { show(stems); })
{
    connect(&folder, &FolderIndex::listed, this, [this, &folder] {
        m_workspace.setFolderFiles(folder.paths());
        m_searchingFolder.start([paths = folder.paths()] { return stemsOfStagesAmong(paths); });
    });
}

void StagesOpener::showNearest()
{
    const QString own = m_workspace.page() ? stemOfStage(m_workspace.page()->path()) : QString();
    if (!own.isEmpty() && !m_stemsInFolder.contains(own))
        return show({own});
    if (!m_stemsInFolder.empty())
        return show(m_stemsInFolder, own);
    m_searchingCache.start([](Progress &progress) {
        QStringList paths;
        visitSourceFiles(tritonCacheFolder(), [&](const QString &path, Language) {
            paths.append(path);
            return !progress.isCancelled();
        });
        return stemsOfStagesAmong(paths);
    });
}

void StagesOpener::show(const QStringList &stems, const QString &chosen)
{
    if (stems.empty()) {
        Q_EMIT m_workspace.notice(tr("No kernel has several stages in the open folder or in %1. Open one of its files, "
                                     "such as the .ttir or .ptx.")
                                      .arg(tritonCacheFolder()));
        return;
    }
    if (m_page && m_page->stems() == stems) {
        m_page->choose(chosen);
        m_workspace.tabs().setCurrent(m_page);
        return;
    }
    auto page = std::make_unique<StagesPage>(m_workspace, stems, chosen);
    m_page = page.get();
    m_workspace.add(std::move(page));
}

} // namespace kernelpad

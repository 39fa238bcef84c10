#pragma once

#include "session/folderindex.h"
#include "ui/pages/stagespage.h"
#include "ui/pages/workspace.h"

namespace kernelpad {

/// Finds the Triton kernels whose stages the user may want to see, and opens the page for them.
class StagesOpener : public QObject
{
    Q_OBJECT

public:
    /// The workspace owns it.
    StagesOpener(Workspace &workspace, FolderIndex &folder);

    /// Those of the file in front, or else of the open folder, or else of Triton's cache.
    void showNearest();
    /// Those of the folder that is being opened, if it has any.
    void showWhenListed() { m_awaitsListing = true; }
    /// Calls that off.
    void keepTabs() { m_awaitsListing = false; }

private:
    void show(const QStringList &stems, const QString &chosen = {});

    Workspace &m_workspace;
    QPointer<StagesPage> m_page; ///< The last that was opened.
    QStringList m_stemsInFolder;
    bool m_awaitsListing = false;
    Background<QStringList> m_searchingFolder;
    Background<QStringList> m_searchingCache;
};

} // namespace kernelpad

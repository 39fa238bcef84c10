#include "ui/filespanel.h"

#include "ui/twocolumnlist.h"

#include <QLabel>
#include <QScopedValueRollback>
#include <QVBoxLayout>

namespace kernelpad {

FilesPanel::FilesPanel(Workspace &workspace)
    : m_workspace(workspace)
{
    connect(&m_index, &FolderIndex::statusChanged, this, [this] {
        build();
        m_status->setText(m_index.status());
    });
    connect(&m_index, &FolderIndex::listed, this, [this] { m_workspace.page() ? markCurrentFile() : step(1); });
    connect(&workspace, &Workspace::pageChanged, this, &FilesPanel::markCurrentFile);
    connect(&workspace.tabs(), &PageTabs::pagesChanged, this, [this] {
        if (const Document *document = m_workspace.document(); document && !document->isModified())
            m_index.refresh(document->path());
    });
}

/// Most runs open no folder, and need none of this.
void FilesPanel::build()
{
    if (m_list)
        return;
    m_list = new QTreeView;
    m_list->setModel(&m_index);
    m_list->setTextElideMode(Qt::ElideLeft);
    styleAsList(m_list, tr("Files"), FolderIndex::NameColumn);
    m_status = new QLabel;
    m_status->setForegroundRole(QPalette::PlaceholderText);
    m_status->setContentsMargins(6, 3, 6, 3);
    auto *column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(m_list);
    column->addWidget(m_status);
    setFocusProxy(m_list);

    const auto preview = [this](const QModelIndex &index) {
        if (index.isValid() && !m_isMarking)
            m_workspace.open({m_index.pathAt(index.row())}, true);
    };
    connect(m_list->selectionModel(), &QItemSelectionModel::currentRowChanged, this, preview);
    connect(m_list, &QTreeView::clicked, this, preview);
    connect(m_list, &QTreeView::activated, this,
            [this](const QModelIndex &index) { m_workspace.open({m_index.pathAt(index.row())}); });
}

void FilesPanel::step(int rows)
{
    if (m_index.rowCount() == 0)
        return;
    const int row = m_list->currentIndex().row() + rows;
    if (row < 0 || row >= m_index.rowCount())
        Q_EMIT m_workspace.notice(rows > 0 ? tr("This is the last file.") : tr("This is the first file."));
    else
        m_list->setCurrentIndex(m_index.index(row, 0));
}

void FilesPanel::markCurrentFile()
{
    const QScopedValueRollback marking(m_isMarking, true);
    if (const int row = m_workspace.page() ? m_index.rowOf(m_workspace.page()->path()) : -1; row >= 0)
        m_list->setCurrentIndex(m_index.index(row, 0));
}

} // namespace kernelpad

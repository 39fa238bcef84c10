#include "ui/panels/filespanel.h"

#include "checks/lints/lints.h"
#include "ui/panels/filedelegate.h"
#include "ui/theme/statuslabel.h"

#include <QFileInfo>
#include <QKeyEvent>
#include <QLineEdit>
#include <QListView>
#include <QScopedValueRollback>
#include <QVBoxLayout>

namespace kernelpad {
namespace {

void showFirstKernel(CodeEditor &editor)
{
    const std::vector<Range> &regions = editor.model().colouring().regionRanges();
    const bool isUntouched = editor.selection() == Selection::at(0) && editor.rowOf(0) == 0;
    if (isUntouched && !regions.empty() && editor.rowOf(regions.front().begin) > editor.rowCount() / 2)
        editor.select(Selection::at(regions.front().begin), CodeView::Scroll::ToTop);
}

} // namespace

FilesPanel::FilesPanel(Workspace &workspace)
    : m_workspace(workspace)
    , m_index([](const Analysis &analysis) { return countOf(lint(analysis)); })
{
    connect(&m_filter, &FolderFilter::statusChanged, this, [this] {
        build();
        m_status->say(tr("%1: %2").arg(QFileInfo(m_index.folder()).fileName(), m_filter.status()));
    });
    connect(&m_filter, &FolderFilter::filtered, this, [this] {
        if (m_workspace.page())
            markCurrentFile();
        else
            step(1);
    });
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
    m_field = new QLineEdit;
    m_field->setPlaceholderText(tr("Filter by name or content"));
    m_field->setAccessibleName(m_field->placeholderText());
    m_list = new QListView;
    m_list->setAccessibleName(tr("Files"));
    m_list->setFrameShape(QFrame::NoFrame);
    m_list->setUniformItemSizes(true);
    m_list->setItemDelegate(new FileDelegate(m_workspace.appearance(), m_list));
    m_list->setModel(&m_filter);
    m_status = new StatusLabel;
    auto *above = new QVBoxLayout;
    above->setContentsMargins(4, 2, 4, 4);
    above->addWidget(m_field);
    auto *column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(above);
    column->addWidget(m_list);
    column->addWidget(m_status);
    setFocusProxy(m_list);

    connect(m_field, &QLineEdit::textChanged, &m_filter, &FolderFilter::setText);
    connect(m_list->selectionModel(), &QItemSelectionModel::currentRowChanged, this, &FilesPanel::preview);
    connect(m_list, &QListView::clicked, this, &FilesPanel::preview);
    connect(m_list, &QListView::activated, this,
            [this](const QModelIndex &index) { m_workspace.open({index.data(FolderIndex::PathRole).toString()}); });
}

void FilesPanel::focusFilter()
{
    Q_EMIT wantsToBeSeen();
    m_field->setFocus();
    m_field->selectAll();
}

void FilesPanel::preview(const QModelIndex &index)
{
    if (!index.isValid() || m_isMarking)
        return;
    const QString path = index.data(FolderIndex::PathRole).toString();
    const bool wasOpen = m_workspace.tabs().pageOf(path) != nullptr;
    Page *page = m_workspace.open({path}, Opening::Preview);
    if (!page || !page->document())
        return;
    // What the reader has come for: the text that was sought, or else the first kernel.
    const Document &document = *page->document();
    const QString &sought = m_filter.text();
    if (!sought.isEmpty() && !document.isLarge() && document.text().length() <= Document::LargestInMemory) {
        const Position match = document.text().slice(document.text().whole()).indexOf(sought, 0, Qt::CaseInsensitive);
        if (match >= 0)
            return page->editor().select(Selection::of(Extent::at(match, sought.size())), CodeView::Scroll::ToCentre);
    }
    if (!wasOpen)
        page->document()->whenSettled(page, [page] { showFirstKernel(page->editor()); });
}

void FilesPanel::step(int rows)
{
    if (m_filter.rowCount() == 0)
        return;
    const int row = m_list->currentIndex().row() + rows;
    if (row < 0 || row >= m_filter.rowCount())
        Q_EMIT m_workspace.notice(rows > 0 ? tr("This is the last file.") : tr("This is the first file."));
    else
        m_list->setCurrentIndex(m_filter.index(row, 0));
}

void FilesPanel::markCurrentFile()
{
    const QScopedValueRollback marking(m_isMarking, true);
    if (const int row = m_workspace.page() ? m_index.rowOf(m_workspace.page()->path()) : -1; row >= 0)
        m_list->setCurrentIndex(m_filter.mapFromSource(m_index.index(row)));
}

void FilesPanel::keyPressEvent(QKeyEvent *event)
{
    const bool isEnterInField =
        m_field->hasFocus() && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter);
    if (event->key() == Qt::Key_Down || event->key() == Qt::Key_Up)
        step(event->key() == Qt::Key_Down ? 1 : -1);
    else if (isEnterInField && m_list->currentIndex().isValid())
        preview(m_list->currentIndex());
    else if (isEnterInField)
        step(1);
    else if (event->key() == Qt::Key_Escape && m_field->text().isEmpty())
        m_workspace.setFocus();
    else if (event->key() == Qt::Key_Escape)
        m_field->clear();
    else
        QWidget::keyPressEvent(event);
}

} // namespace kernelpad

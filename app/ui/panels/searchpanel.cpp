#include "ui/panels/searchpanel.h"

#include "ui/panels/searchdelegate.h"
#include "ui/theme/dialogs.h"
#include "ui/theme/statuslabel.h"

#include <QBoxLayout>
#include <QFileInfo>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPushButton>
#include <QToolButton>
#include <QTreeView>

namespace kernelpad {

SearchPanel::SearchPanel(Workspace &workspace, const FolderIndex &index)
    : m_workspace(workspace)
    , m_index(index)
    , m_finder([&workspace] { return workspace.tabs().documents(); })
{
    constexpr int PauseMs = 250;
    m_pause.setSingleShot(true);
    m_pause.setInterval(PauseMs);
    connect(&m_pause, &QTimer::timeout, this, &SearchPanel::search);
}

/// Most runs never show this.
void SearchPanel::build()
{
    if (m_tree)
        return;
    FolderResults &results = m_finder.results();
    m_options = std::make_unique<SearchOptions>(*this);
    m_query = makeSearchField(tr("Find in folder"));
    m_replaces = m_options->add(u"→"_s, tr("Replace"), Qt::ALT | Qt::Key_P);
    m_replaces->disconnect(m_options.get()); // It changes nothing that is found.
    m_replacement = makeSearchField(tr("Replace with"));
    m_replaceButton = new QPushButton(tr("Replace Ticked"));
    m_status = new StatusLabel;
    m_status->setContentsMargins({});
    m_tree = new QTreeView;
    m_tree->setAccessibleName(tr("Matching lines"));
    m_tree->setFrameShape(QFrame::NoFrame);
    m_tree->setHeaderHidden(true);
    m_tree->setIndentation(fontMetrics().height());
    m_tree->setItemDelegate(new SearchDelegate(results, m_workspace.appearance(), m_tree));
    m_tree->setModel(&results);
    layOut();
    updateReplacement();

    connect(m_query, &QLineEdit::textEdited, &m_pause, qOverload<>(&QTimer::start));
    connect(m_options.get(), &SearchOptions::changed, this, &SearchPanel::search);
    connect(m_replaces, &QToolButton::toggled, this, [this](bool isOn) {
        updateReplacement();
        (isOn ? m_replacement : m_query)->setFocus();
    });
    connect(m_replacement, &QLineEdit::textChanged, this, &SearchPanel::updateReplacement);
    connect(m_replaceButton, &QPushButton::clicked, this, &SearchPanel::replace);
    connect(&m_finder, &FolderFinder::statusChanged, this, [this] { m_status->say(m_finder.status()); });
    connect(&results, &QAbstractItemModel::rowsInserted, this, [this](const QModelIndex &parent, int row) {
        if (!parent.isValid())
            m_tree->expand(m_finder.results().index(row));
    });
    const auto preview = [this](const QModelIndex &index) { visit(index, Opening::Preview); };
    connect(m_tree->selectionModel(), &QItemSelectionModel::currentChanged, this, preview);
    connect(m_tree, &QTreeView::clicked, this, preview);
    connect(m_tree, &QTreeView::activated, this, [this](const QModelIndex &index) { visit(index, Opening::InFront); });
}

void SearchPanel::layOut()
{
    constexpr int Gap = 4;
    auto *findRow = new QHBoxLayout;
    findRow->setSpacing(1);
    findRow->addWidget(m_query);
    for (QToolButton *option : m_options->buttons())
        findRow->addWidget(option);
    findRow->addWidget(m_replaces);
    auto *replaceRow = new QHBoxLayout;
    replaceRow->addWidget(m_replacement);
    replaceRow->addWidget(m_replaceButton);
    auto *above = new QVBoxLayout;
    above->setContentsMargins(Gap, Gap / 2, Gap, Gap);
    above->setSpacing(Gap);
    above->addLayout(findRow);
    above->addLayout(replaceRow);
    above->addWidget(m_status);
    auto *column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(above);
    column->addWidget(m_tree, 1);
    setFocusProxy(m_query);
}

void SearchPanel::showEvent(QShowEvent *event)
{
    build();
    QWidget::showEvent(event);
}

void SearchPanel::open()
{
    build();
    const CodeEditor *editor = m_workspace.activeEditor();
    const auto seed = editor && editor->hasFocus()
                          ? m_options->seedFrom(editor->model().text(), editor->selection().extent())
                          : std::nullopt;
    Q_EMIT wantsToBeSeen();
    if (seed) {
        m_query->setText(*seed);
        search();
    }
    m_query->setFocus();
    m_query->selectAll();
}

void SearchPanel::chooseFolder()
{
    const QString inFront = m_workspace.page() ? m_workspace.page()->path() : QString();
    const bool isWithin = !m_folder.isEmpty() && inFront.startsWith(m_folder + u'/'); // As after a click on a match.
    if (!m_index.folder().isEmpty())
        m_folder = m_index.folder();
    else if (!inFront.isEmpty() && !isWithin)
        m_folder = QFileInfo(inFront).path();
}

void SearchPanel::search()
{
    m_pause.stop();
    chooseFolder();
    m_finder.search(m_folder, m_options->query(m_query->text()));
}

void SearchPanel::updateReplacement()
{
    const bool isOn = m_replaces->isChecked();
    m_replacement->setVisible(isOn);
    m_replaceButton->setVisible(isOn);
    m_finder.results().setReplacement(isOn ? std::optional(m_replacement->text()) : std::nullopt);
}

void SearchPanel::replace()
{
    if (m_pause.isActive() || m_finder.isBusy()) {
        Q_EMIT m_workspace.notice(tr("Wait for the search to end, or stop it with Esc."));
        return;
    }
    if (m_finder.results().tasks().empty()) {
        Q_EMIT m_workspace.notice(tr("No line is ticked."));
        return;
    }
    const int onDisk = m_finder.tickedFilesOnDisk();
    if (onDisk == 0
        || confirm(this, tr("This changes %n file(s) on disk.", nullptr, onDisk),
                   tr("Only the changes in open files can be undone."), tr("&Replace")))
        m_finder.replaceTicked();
}

void SearchPanel::visit(const QModelIndex &index, Opening opening)
{
    const MatchingLine *line = m_finder.results().lineAt(index);
    if (!line)
        return;
    const Location location = line->location;
    const Position length = line->matches.front().extent().length();
    if (Page *page = m_workspace.open({m_finder.results().pathAt(index)}, opening))
        page->goToPlace({{}, location}, length);
}

void SearchPanel::keyPressEvent(QKeyEvent *event)
{
    const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    const FolderResults &results = m_finder.results();
    if (isEnter && event->modifiers().testFlag(Qt::ControlModifier) && results.isReplacing()) {
        replace();
    } else if (isEnter && m_query->hasFocus()) {
        search();
    } else if (event->key() == Qt::Key_Down && !m_tree->hasFocus() && results.rowCount() > 0) {
        m_tree->setCurrentIndex(results.index(0, 0, results.index(0)));
        m_tree->setFocus();
    } else if (event->key() == Qt::Key_Escape && m_finder.isBusy()) {
        m_finder.stop();
    } else if (event->key() == Qt::Key_Escape) {
        m_workspace.setFocus();
    } else {
        QWidget::keyPressEvent(event);
    }
}

} // namespace kernelpad

#include "ui/pages/kernelpane.h"

#include "ui/pages/machineview.h"
#include "ui/pages/trialbar.h"
#include "ui/theme/elidedlabel.h"
#include "ui/theme/icons.h"

#include <QBoxLayout>
#include <QFileInfo>
#include <QMouseEvent>
#include <QScopedValueRollback>
#include <QTabBar>
#include <QToolButton>

namespace kernelpad {
namespace {

/// The row of the follower that is nearest to the leader's cursor.
int rowBeside(CodeView &leader, const CodeView &follower)
{
    return std::clamp(leader.rowOf(leader.caret()), 0, std::max(0, follower.rowCount() - 1));
}

} // namespace

KernelPane::KernelPane(Appearance &appearance)
    : m_panel(std::make_unique<EditorPanel>(m_model, appearance))
    , m_tabs(new QTabBar)
    , m_caveat(new ElidedLabel)
    , m_openFile(new QToolButton)
    , m_close(new QToolButton)
    , m_trials(new TrialBar)
{
    m_tabs->setDocumentMode(true);
    m_tabs->setDrawBase(false);
    m_tabs->setExpanding(false);
    m_tabs->setAccessibleName(tr("Kernel files"));
    m_caveat->setContentsMargins(6, 0, 0, 0);
    m_caveat->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    m_openFile->setAutoRaise(true);
    m_close->setAutoRaise(true);
    m_close->setIcon(themedIcon(u"close"));
    m_close->setText(tr("Close Machine Code"));
    CodeEditor &editor = m_panel->editor();
    editor.setAccessibleName(tr("Kernel"));
    editor.viewport()->installEventFilter(this);

    auto *header = new QHBoxLayout;
    header->setContentsMargins(0, 0, 6, 0);
    header->addWidget(m_tabs);
    header->addWidget(m_caveat, 1);
    header->addWidget(m_openFile);
    header->addWidget(m_close);
    auto *column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(header);
    column->addWidget(m_trials);
    column->addWidget(m_panel.get(), 1);
    setFocusProxy(m_panel.get());

    connect(&m_model, &KernelModel::kernelChanged, this, &KernelPane::updateHeader);
    connect(&m_model, &KernelModel::aboutToLeaveKernel, &editor, &CodeEditor::dropWaitingInput);
    connect(m_tabs, &QTabBar::currentChanged, this, &KernelPane::chooseTab);
    connect(&editor, &CodeView::caretMoved, this, &KernelPane::followPane);
    connect(&editor, &CodeView::scrolled, this, [this] { followScroll(false); });
    connect(m_close, &QToolButton::clicked, this, [this] { setWantsMachineCode(false); });
    connect(m_openFile, &QToolButton::clicked, this, [this] {
        if (const auto file = m_model.fileAt(m_panel->editor().caret()))
            Q_EMIT fileRequested({file->first, file->second});
    });
}

KernelPane::~KernelPane()
{
    m_panel->editor().viewport()->removeEventFilter(this);
}

std::vector<int> KernelPane::tabKernels() const
{
    std::vector<int> kernels = hasKernel() ? m_model.analysis()->siblingsOf(*m_model.index()) : std::vector<int>();
    std::stable_partition(kernels.begin(), kernels.end(),
                          [this](int index) { return m_model.analysis()->kernels[index].language != Language::Cpp; });
    return kernels;
}

std::optional<int> KernelPane::deviceKernel() const
{
    if (m_model.document() && mayHaveMachineCode(m_model.document()->language()))
        return 0;
    const std::vector<int> kernels = tabKernels();
    const auto found = std::ranges::find_if(
        kernels, [this](int index) { return hasMachineCode(m_model.analysis()->kernels[index].language); });
    return found == kernels.end() ? std::nullopt : std::optional(*found);
}

bool KernelPane::showsMachineCode() const
{
    return m_machine && !m_machine->isHidden();
}

EditorPanel &KernelPane::frontPanel() const
{
    return showsMachineCode() ? m_machine->panel() : *m_panel;
}

void KernelPane::showMachineCode()
{
    m_panel->editor().appearance().settings().set(&Preferences::showsKernelPane, true);
    setWantsMachineCode(true);
}

void KernelPane::setWantsMachineCode(bool isWanted)
{
    if (!m_model.document() || isWanted == showsMachineCode())
        return;
    Tuner::of(*m_model.document()).setWanted(isWanted);
    updateHeader();
}

void KernelPane::arrangeViews()
{
    const auto kernel = m_source ? deviceKernel() : std::nullopt;
    const bool isShown = kernel && Tuner::of(*m_model.document()).isWanted();
    if (isShown && !m_machine) {
        m_machine = std::make_unique<MachineView>(m_panel->editor().appearance());
        static_cast<QBoxLayout *>(layout())->addWidget(m_machine.get(), 1);
        connect(m_machine.get(), &MachineView::trialRequested, m_trials, &TrialBar::edit);
        Q_EMIT editorAdded(m_machine->panel().editor());
    }
    if (!m_machine)
        return;
    const bool hadFocus = frontPanel().editor().hasFocus();
    if (isShown)
        m_machine->follow(*m_model.document(), *m_source, *kernel);
    if (isShown && hasKernel())
        m_trials->offer(fieldNamesIn(m_model.analysis()->kernels[*kernel]));
    m_panel->setVisible(!isShown);
    m_machine->setVisible(isShown);
    setFocusProxy(&frontPanel());
    if (hadFocus)
        setFocus();
}

/// A click on a run-time field asks for a value for it.
bool KernelPane::eventFilter(QObject *watched, QEvent *event)
{
    CodeEditor &editor = m_panel->editor();
    if (event->type() == QEvent::MouseButtonRelease && editor.selection().isEmpty()
        && static_cast<QMouseEvent *>(event)->button() == Qt::LeftButton)
        offerTrialAt(editor.caret());
    return QWidget::eventFilter(watched, event);
}

void KernelPane::offerTrialAt(Position position)
{
    const Piece *piece = m_model.isInStep() ? m_model.kernel()->text.pieceAt(narrowed(position)) : nullptr;
    if (piece && piece->origin == Origin::Placeholder && piece->range.begin < position && position < piece->range.end)
        m_trials->edit(fieldNameOf(*m_model.kernel(), *piece));
}

void KernelPane::setSource(Document *document, CodeEditor *source)
{
    if (m_source) {
        m_source->disconnect(this);
        m_source->model().disconnect(this);
    }
    m_source = document ? source : nullptr;
    m_trials->setDocument(document);
    {
        const QScopedValueRollback following(m_isFollowing, true);
        m_model.setDocument(document);
        m_panel->editor().select({});
    }
    updateHeader();
    if (!m_source)
        return;
    connect(document, &Document::propertiesChanged, this, &KernelPane::updateHeader);
    connect(source, &CodeView::caretMoved, this, &KernelPane::followSource);
    connect(source, &CodeView::scrolled, this, [this] { followScroll(true); });
    // An edit moves the cursor before the pane's model, which was connected just now, has followed it.
    connect(document, &TextModel::edited, this, &KernelPane::followSource);
    // Queued, so that the pane's model and the cursor have both seen the change.
    connect(document, &TextModel::restyled, this, &KernelPane::followLeader, Qt::QueuedConnection);
    followSource();
}

void KernelPane::followLeader()
{
    if (isLeading())
        followPane();
    else
        followSource();
}

bool KernelPane::isLeading() const
{
    return isAncestorOf(window()->focusWidget());
}

void KernelPane::updateHeader()
{
    arrangeViews();
    const std::vector<int> kernels = tabKernels();
    QStringList titles;
    for (const int index : kernels)
        titles.append(plainLabel(m_model.analysis()->kernels[index].title));
    if (offersMachineCode())
        titles.append(tr("Machine Code"));
    const QSignalBlocker quiet(m_tabs);
    while (m_tabs->count() > titles.size())
        m_tabs->removeTab(m_tabs->count() - 1);
    for (int tab = 0; tab < titles.size(); ++tab) {
        if (tab == m_tabs->count())
            m_tabs->addTab(titles[tab]);
        else if (m_tabs->tabText(tab) != titles[tab])
            m_tabs->setTabText(tab, titles[tab]);
        if (tab < countOf(kernels) ? kernels[tab] == m_model.index() && !showsMachineCode() : showsMachineCode())
            m_tabs->setCurrentIndex(tab);
    }
    m_tabs->updateGeometry(); // A tab bar that is hidden does not tell its layout.
    updateCaveat();
    m_close->setVisible(!hasKernel());
    const auto file = m_model.fileAt(m_panel->editor().caret());
    m_openFile->setVisible(file.has_value());
    m_openFile->setText(file ? plainLabel(tr("Open %1").arg(QFileInfo(file->first).fileName())) : QString());
    Q_EMIT kernelChanged();
}

void KernelPane::updateCaveat()
{
    const Kernel *kernel = m_model.kernel();
    const auto say = [this](const QString &text, const QString &explanation) {
        m_caveat->setText(text);
        m_caveat->setToolTip(explanation);
    };
    if (kernel && kernel->text.has(Origin::Placeholder))
        say(tr("Has unknown parts"),
            tr("The marked parts are known only when the program runs. Click one to try a value."));
    else if (kernel && !m_model.analysis()->trials.empty())
        say(tr("With trial values"), tr("The pane, the problems and Compile use the values below. The file does not."));
    else if (kernel && kernel->isGuess)
        say(tr("A guess"),
            tr("The text depends on a condition or an argument that is known only when the program runs."));
    else
        say(kernel && kernel->call >= 0 ? m_model.analysis()->calls[kernel->call].name : QString(), {});
}

void KernelPane::chooseTab(int tab)
{
    const std::vector<int> kernels = tabKernels();
    if (tab == countOf(kernels))
        return showMachineCode();
    const QScopedValueRollback following(m_isFollowing, true);
    setWantsMachineCode(false);
    m_model.show(kernels[tab]);
    m_panel->editor().select({});
}

void KernelPane::reveal(const Target &target)
{
    const QScopedValueRollback following(m_isFollowing, true);
    setWantsMachineCode(false);
    m_model.show(target.kernel);
    m_panel->editor().select(Selection::at(target.inKernel), CodeView::Scroll::ToCentre);
}

void KernelPane::followSource()
{
    if (m_isFollowing || !m_source || isLeading())
        return;
    const QScopedValueRollback following(m_isFollowing, true);
    const auto shown = m_model.index();
    CodeEditor &editor = m_panel->editor();
    if (const auto offset = m_model.follow(m_source->caret())) {
        editor.select(Selection::at(*offset));
        editor.scrollToRow(*offset, rowBeside(*m_source, editor));
    } else if (shown != m_model.index()) {
        editor.select({});
    }
}

void KernelPane::followPane()
{
    CodeEditor &editor = m_panel->editor();
    const auto offset = m_isFollowing || !m_source || !isLeading() || showsMachineCode()
                            ? std::nullopt
                            : m_model.toSource(editor.caret());
    if (!offset)
        return;
    const QScopedValueRollback following(m_isFollowing, true);
    m_source->select(Selection::at(*offset));
    m_source->scrollToRow(*offset, rowBeside(editor, *m_source));
}

/// Lines up the first visible line that the two have in common.
void KernelPane::followScroll(bool fromSource)
{
    CodeEditor &pane = m_panel->editor();
    // The pane also scrolls when its text is replaced, which must not move the source.
    if (m_isFollowing || !m_source || !hasKernel() || showsMachineCode()
        || (!fromSource && !isLeading() && !underMouse()))
        return;
    const QScopedValueRollback following(m_isFollowing, true);
    CodeEditor &leader = fromSource ? *m_source : pane;
    const Buffer &text = leader.model().text();
    const Extent visible = leader.visibleExtent();
    for (int line = text.lineAt(visible.begin); line <= text.lineAt(visible.end); ++line) {
        const Offset offset = narrowed(text.lineExtent(line).end);
        const auto other = fromSource ? m_model.fromSource(offset) : m_model.toSource(offset);
        const Piece *piece = fromSource || !other ? nullptr : m_model.kernel()->text.pieceAt(offset);
        if (other && (fromSource || (piece && piece->isWritten())))
            return (fromSource ? pane : *m_source).scrollToRow(*other, leader.rowOf(offset));
    }
}

} // namespace kernelpad

#include "ui/pages/diffpage.h"

#include "ui/theme/elidedlabel.h"
#include "ui/theme/icons.h"
#include "ui/theme/statuslabel.h"

#include <QBoxLayout>
#include <QGuiApplication>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QSplitter>
#include <QToolButton>

namespace kernelpad {
namespace {

constexpr QMargins AroundText{8, 3, 8, 3};

QString summaryOf(const Comparison &comparison, int changes)
{
    QStringList sentences = comparison.notes;
    if (changes > 0)
        sentences.prepend(DiffPage::tr("%n change(s): %1", nullptr, changes).arg(ir::countsOf(comparison.rows)));
    else if (!comparison.hasGaps)
        sentences.prepend(DiffPage::tr("No change"));
    return sentences.join(u"   ");
}

} // namespace

DiffPage::DiffPage(Appearance &appearance, Width width)
    : m_columns(new QSplitter)
    , m_header(new QHBoxLayout)
    , m_summary(new StatusLabel)
    , m_job([this](Result<Layout> layout) { take(std::move(layout)); }, Lane::Compiler)
{
    m_summary->setForegroundRole(QPalette::WindowText);
    m_summary->setAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    constexpr int PatienceMs = 300;
    m_patience.setSingleShot(true);
    m_patience.setInterval(PatienceMs);
    connect(&m_patience, &QTimer::timeout, this, [this] { fill(Error{m_summary->text()}); });
    m_header->setSpacing(2);
    m_header->addWidget(m_summary, 1);
    m_previous = addButton(tr("Previous Change"), u"up");
    m_next = addButton(tr("Next Change"), u"down");
    m_unified = addButton(tr("Unified"), {});
    m_unified->setCheckable(true);
    m_unified->setChecked(width == Width::Narrow || appearance.preferences().unifiesDiffs);
    m_columns->setChildrenCollapsible(false);
    setUp(m_before, tr("Before"), appearance);
    setUp(m_after, tr("After"), appearance);
    auto *column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(m_header);
    column->addWidget(m_columns, 1);
    setFocusProxy(m_after.panel.get());

    follow(m_before, m_after);
    follow(m_after, m_before);
    connect(m_previous, &QToolButton::clicked, this, [this] { stepChange(true); });
    connect(m_next, &QToolButton::clicked, this, [this] { stepChange(false); });
    connect(m_unified, &QToolButton::toggled, this, [this, &appearance, width](bool isUnified) {
        if (width == Width::Full)
            appearance.settings().set(&Preferences::unifiesDiffs, isUnified);
        m_keepsPlace = false;
        start();
    });
}

DiffPage::~DiffPage()
{
    for (Column *column : {&m_before, &m_after}) {
        column->editor().viewport()->removeEventFilter(this);
        column->editor().disconnect(this);
        column->editor().picture().keepLevelWith(nullptr);
    }
}

QToolButton *DiffPage::addButton(const QString &text, QStringView icon)
{
    auto *button = new QToolButton;
    button->setText(text);
    button->setAutoRaise(true);
    if (!icon.isEmpty()) {
        button->setIcon(themedIcon(icon));
        button->setToolTip(text);
    }
    m_header->addWidget(button);
    return button;
}

void DiffPage::addToHeader(QWidget *widget)
{
    m_header->insertWidget(0, widget);
}

void DiffPage::setUp(Column &column, const QString &accessibleName, Appearance &appearance)
{
    column.panel = std::make_unique<EditorPanel>(column.model, appearance);
    column.title = new ElidedLabel;
    column.title->setContentsMargins(AroundText);
    static_cast<QBoxLayout *>(column.panel->layout())->insertWidget(0, column.title);
    m_columns->addWidget(column.panel.get());
    CodeEditor &editor = column.editor();
    editor.setAccessibleName(accessibleName);
    editor.setLineNotes({[&column](int line) { return QString(column.model.signOf(line)); }, 1});
    editor.viewport()->installEventFilter(this);
    connect(&editor, &CodeView::caretMoved, this, [&column, &editor] {
        const int line = column.model.text().lineAt(editor.caret());
        if (QGuiApplication::mouseButtons().testFlag(Qt::LeftButton) && editor.underMouse()
            && !column.model.labelOfFold(line).isEmpty())
            editor.folds().reveal(line + 1);
    });
}

void DiffPage::follow(Column &leader, Column &follower)
{
    const auto whileSideBySide = [this](const std::function<void()> &action) {
        return [this, action] {
            if (m_isFollowing || m_before.panel->isHidden())
                return;
            const QScopedValueRollback following(m_isFollowing, true);
            action();
        };
    };
    const auto scroll = [&leader, &follower] {
        const Screen::Place top = leader.editor().picture().top();
        follower.editor().scrollToRow(follower.model.text().lineStart(top.line), -top.row);
    };
    const auto fold = [&leader, &follower] {
        follower.editor().folds().revealAll();
        follower.editor().folds().hide(leader.editor().folds().hiddenLines());
    };
    connect(&leader.editor(), &CodeView::scrolled, this, whileSideBySide(scroll));
    connect(&leader.editor().folds(), &Folds::changed, this, whileSideBySide([fold, scroll] {
        fold();
        scroll();
    }));
    connect(leader.editor().horizontalScrollBar(), &QScrollBar::valueChanged, follower.editor().horizontalScrollBar(),
            &QScrollBar::setValue);
}

/// How the lines of one side wrap is also the height of those of the other.
bool DiffPage::eventFilter(QObject *watched, QEvent *event)
{
    if (event->type() == QEvent::Resize) {
        CodeEditor &other = watched == m_before.editor().viewport() ? m_after.editor() : m_before.editor();
        QMetaObject::invokeMethod(
            &other,
            [&other] {
                other.picture().invalidate();
                other.viewport()->update();
            },
            Qt::QueuedConnection);
    }
    return Page::eventFilter(watched, event);
}

EditorPanel &DiffPage::panel() const
{
    return m_before.panel->isAncestorOf(focusWidget()) && !m_before.panel->isHidden() ? *m_before.panel
                                                                                      : *m_after.panel;
}

void DiffPage::present(Subject subject)
{
    m_keepsPlace = false;
    m_patience.start();
    m_isWaitingForBuilds = m_isCompiling && subject.compiles;
    if (m_isWaitingForBuilds)
        m_subject = std::move(subject);
    else
        refresh(std::move(subject));
}

void DiffPage::refresh(Subject subject)
{
    m_subject = std::move(subject);
    start();
    Q_EMIT changed();
}

void DiffPage::start()
{
    m_isCompiling = m_subject.compiles;
    m_isWaitingForBuilds = false;
    m_summary->say(m_isCompiling ? tr("Compiling both versions…") : tr("Comparing…"));
    m_job.start([compare = m_subject.compare, focusIn = m_subject.focusIn,
                 isUnified = m_unified->isChecked()](Progress &progress) -> Result<Layout> {
        const auto comparison = compare(progress);
        if (!comparison)
            return comparison.error();
        using Part = DiffText::Part;
        Layout layout{isUnified ? DiffText() : DiffText::of(comparison->rows, Part::Before, comparison->language),
                      DiffText::of(comparison->rows, isUnified ? Part::Both : Part::After, comparison->language),
                      {}};
        layout.summary = summaryOf(*comparison, countOf(layout.after.changes));
        layout.focus = focusIn ? focusIn(comparison->rows) : DiffText::Line();
        return layout;
    });
}

void DiffPage::take(Result<Layout> layout)
{
    m_isCompiling = false;
    if (m_isWaitingForBuilds)
        return start();
    m_patience.stop();
    fill(std::move(layout));
    m_keepsPlace = true;
}

void DiffPage::fill(Result<Layout> layout)
{
    const QScopedValueRollback following(m_isFollowing, true);
    const bool isUnified = m_unified->isChecked();
    const DiffText::Line wanted = layout ? layout->focus : DiffText::Line();
    const int topRow = m_keepsPlace ? m_after.editor().folds().rowOf(m_after.editor().picture().top().line) : 0;
    m_summary->say(layout ? layout->summary : layout.error().message);
    m_before.panel->setVisible(!isUnified);
    m_before.title->setText(m_subject.beforeTitle);
    m_after.title->setText(isUnified ? u"%1  →  %2"_s.arg(m_subject.beforeTitle, m_subject.afterTitle)
                                     : m_subject.afterTitle);
    m_before.model.set(layout ? std::move(layout->before) : DiffText());
    m_after.model.set(layout ? std::move(layout->after) : DiffText());
    m_before.editor().picture().keepLevelWith(isUnified ? nullptr : &m_after.editor().picture());
    m_after.editor().picture().keepLevelWith(isUnified ? nullptr : &m_before.editor().picture());
    for (Column *column : {&m_before, &m_after}) {
        CodeEditor &editor = column->editor();
        editor.select({});
        editor.folds().revealAll();
        editor.folds().hide(column->model.layout().folded);
        const Position top =
            column->model.text().lineStart(editor.folds().lineOfRow(std::min(topRow, editor.folds().rowCount() - 1)));
        editor.select(Selection::at(top), CodeView::Scroll::Not);
        editor.scrollToRow(top, 0);
    }
    for (const Column *column : {&m_before, &m_after}) {
        const std::vector<DiffText::Line> &lines = column->model.layout().lines;
        const auto focus = std::ranges::find_if(lines, [this, column, wanted](DiffText::Line line) {
            const bool isOfItsSide = wanted.sign == u'-' ? line.sign == u'-' : line.sign != u'-' && column == &m_after;
            return isOfItsSide && line.number == wanted.number;
        });
        if (m_keepsPlace || wanted.number == 0 || focus == lines.end())
            continue;
        for (const Column *each : {&m_before, &m_after}) {
            const Buffer &text = each->model.text();
            each->editor().select(
                Selection::at(text.lineStart(std::min(int(focus - lines.begin()), text.lineCount() - 1))),
                CodeView::Scroll::ToCentre);
        }
    }
    m_previous->setEnabled(hasChanges());
    m_next->setEnabled(hasChanges());
    Q_EMIT changed();
}

void DiffPage::stepChange(bool isBackward)
{
    const std::vector<int> &changes = m_after.model.layout().changes;
    if (changes.empty())
        return;
    const Buffer &text = editor().model().text();
    const int line = text.lineAt(editor().caret());
    const auto passed = isBackward ? std::ranges::lower_bound(changes, line) : std::ranges::upper_bound(changes, line);
    const auto index = (passed - changes.begin() + countOf(changes) - int(isBackward)) % countOf(changes);
    editor().select(Selection::at(text.lineStart(changes[index])), CodeView::Scroll::ToCentre);
    Q_EMIT editor().notice(tr("Change %1 of %2").arg(index + 1).arg(changes.size()));
}

} // namespace kernelpad

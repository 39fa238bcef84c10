#include "ui/editor/codeview.h"

#include "editing/folding.h"
#include "ui/editor/accessibletext.h"
#include "ui/editor/frame.h"
#include "ui/editor/gutter.h"
#include "ui/editor/markedscrollbar.h"

#include <QApplication>
#include <QStyleHints>
#include <QToolTip>
#include <QWheelEvent>

namespace kernelpad {

CodeView::CodeView(TextModel &model, Appearance &appearance, QWidget *parent)
    : QAbstractScrollArea(parent)
    , m_model(model)
    , m_appearance(appearance)
    , m_gutter(new Gutter(*this))
    , m_cursorsRevision(model.revision())
{
    constexpr int AfterEchoMs = 15;
    m_laterRepaint.setSingleShot(true);
    m_laterRepaint.setInterval(AfterEchoMs);
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::StrongFocus);
    setVerticalScrollBar(new MarkedScrollBar(*this));
    viewport()->setAttribute(Qt::WA_OpaquePaintEvent);
    viewport()->setCursor(Qt::IBeamCursor);
    applyAppearance();

    connect(&m_laterRepaint, &QTimer::timeout, this, &CodeView::repaintAll);
    connect(&m_blink, &QTimer::timeout, this, [this] {
        m_showsCarets = !m_showsCarets;
        repaintCursorLines();
    });
    connect(&appearance, &Appearance::changed, this, &CodeView::applyAppearance);
    connect(&model, &TextModel::edited, this, &CodeView::followEdit);
    connect(&model, &TextModel::restyled, this, [this] {
        m_picture.invalidate();
        repaintSoon();
    });
    connect(&m_marks, &Marks::changed, this, &CodeView::repaintSoon);
    connect(&m_folds, &Folds::changed, this, &CodeView::followFolds);
    makeAccessible(*this);
}

void CodeView::applyAppearance()
{
    setFont(m_appearance.font());
    m_picture.setLook(m_appearance, m_alwaysWraps || m_appearance.preferences().wrapsLines);
    m_picture.setTop(m_picture.top());
    repaintAll();
}

void CodeView::placeGutter()
{
    const int width = m_gutter->sizeHint().width();
    if (viewportMargins().left() != width)
        setViewportMargins(width, 0, 0, 0);
    m_gutter->setGeometry(contentsRect().left(), contentsRect().top(), width, contentsRect().height());
}

void CodeView::setCursors(const Cursors &cursors, Scroll scroll)
{
    const Extent whole = m_model.text().whole();
    const bool wasPlain = m_cursors.size() == 1 && selection().isEmpty();
    const int lineBefore = m_caretLine;
    m_cursors = cursors;
    if (!whole.contains({cursors.all().front().extent().begin, cursors.all().back().extent().end})) {
        Selections within = cursors.all();
        for (Selection &each : within)
            each = {std::clamp(each.anchor, whole.begin, whole.end), std::clamp(each.caret, whole.begin, whole.end)};
        m_cursors = Cursors(std::move(within), cursors.mainIndex());
    }
    noteCaret();
    m_folds.reveal(m_caretLine);
    const bool isRevealed = m_picture.reveal(caret());
    scrollToCaret(scroll, m_caretLine != lineBefore);
    restartBlinking();
    if (isRevealed || m_caretLine != lineBefore || !wasPlain || !selection().isEmpty())
        repaintAll();
    else
        repaintSoon();
    Q_EMIT caretMoved();
}

void CodeView::takeCursors(const Result<Cursors> &cursors, Scroll scroll)
{
    if (cursors)
        setCursors(*cursors, scroll);
    else
        Q_EMIT notice(cursors.error().message);
}

void CodeView::noteCaret()
{
    m_cursorsRevision = m_model.revision();
    m_caretLine = m_model.text().lineAt(caret());
    m_caretColumn = caret() - m_model.text().lineStart(m_caretLine);
}

void CodeView::followEdit(const TextChange &change)
{
    const Buffer &text = m_model.text();
    const Cursors before = m_cursors;
    // One who heard of the edit first may have set the cursors already.
    const bool movesCursors = !change.isLoading && m_cursorsRevision != m_model.revision();
    if (movesCursors && change.addedLines > 1 && change.shifts.swallows(Extent::at(caret(), 1))) {
        const Extent line = text.lineExtent(std::min(m_caretLine, text.lineCount() - 1));
        m_cursors = Selection::at(std::min(line.begin + m_caretColumn, line.end));
    } else if (movesCursors) {
        m_cursors = m_cursors.mapped(change.shifts);
    }
    noteCaret();
    m_picture.followEdit(change);
    // The line that is typed in is painted at once, and whatever else that changes a moment later.
    if (change.isLoading || (change.addedLines == 1 && change.removedLines == 1 && !m_picture.wraps()))
        repaintSoon();
    else
        repaintAll();
    if (!m_isChanging && m_cursors != before)
        Q_EMIT caretMoved();
}

void CodeView::followFolds()
{
    m_picture.invalidate();
    if (m_cursorsRevision == m_model.revision()) // Otherwise an edit has opened a fold, and followEdit() comes next.
        m_picture.setTop(m_picture.top());
    repaintSoon();
    viewport()->update();
    m_gutter->update();
}

void CodeView::scrollToCaret(Scroll scroll, bool isOnNewLine)
{
    constexpr int RowsOfContext = 3;
    constexpr int RowsAtEdge = 2;
    if (scroll == Scroll::Not)
        return;
    if (!isVisible()) { // Its size is not known yet.
        m_scrollWhenShown = scroll;
        return;
    }
    const int row = rowOf(caret());
    if (scroll == Scroll::ToTop)
        scrollToRow(caret(), RowsOfContext);
    else if (scroll == Scroll::ToCentre && (row < 0 || row >= rowCount() - RowsAtEdge))
        scrollToRow(caret(), rowCount() / 2);
    else if (row < 0 || row >= rowCount())
        scrollToRow(caret(), std::clamp(row, 0, rowCount() - 1));
    while (rowOf(caret()) < countOf(headerLines()))
        scrollBy(-1);
    // On another line, the view goes back to the left edge, and from there only as far as the cursor needs.
    m_scroller.showColumn(m_picture.line(m_caretLine).xOf(caret()), isOnNewLine);
    noteScroll();
}

void CodeView::noteScroll()
{
    const bool isAtNewTop = std::exchange(m_notedTop, m_picture.top()) != m_picture.top();
    const bool isAtNewLeft = std::exchange(m_notedLeft, m_picture.left()) != m_picture.left();
    if (isAtNewTop || isAtNewLeft)
        viewport()->update();
    if (isAtNewTop) {
        m_gutter->update();
        Q_EMIT scrolled();
    }
}

Position CodeView::positionAt(QPoint point)
{
    const Screen::Place place = m_picture.moved(m_picture.top(), qFloor(point.y() / m_picture.rowHeight()));
    return m_picture.line(place.line).positionAt(place.row, point.x() + m_picture.left() - Screen::Margin);
}

QRect CodeView::rectOf(Position position)
{
    for (const Screen::Row &row : m_picture.rows()) {
        if (row.line->extent().touches(position))
            return row.rectsOf(Extent::at(position)).front().adjusted(0, 0, Frame::CaretWidth, 0).toRect();
    }
    return {};
}

Extent CodeView::visibleExtent()
{
    const Screen::Place bottom = m_picture.moved(m_picture.top(), rowCount());
    return {m_model.text().lineStart(std::min(m_picture.top().line, bottom.line)),
            m_model.text().lineExtent(bottom.line).end};
}

int CodeView::rowOf(Position position)
{
    return m_picture.distance(m_picture.top(), m_picture.placeOf(position));
}

void CodeView::scrollToRow(Position position, int row)
{
    m_scroller.setTop(m_picture.moved(m_picture.placeOf(position), -row));
    noteScroll();
}

void CodeView::scrollBy(int rows)
{
    m_scroller.setTop(m_picture.moved(m_picture.top(), rows));
    noteScroll();
}

void CodeView::scrollContentsBy(int dx, int /*dy*/)
{
    m_scroller.followBars(dx == 0);
    noteScroll();
}

void CodeView::setLineNotes(LineNotes notes)
{
    m_lineNotes = std::move(notes);
    m_gutter->setToolTip(m_lineNotes.explanation);
    placeGutter();
    m_gutter->update();
}

void CodeView::setDropPlace(std::optional<Position> place)
{
    m_dropPlace = place;
    viewport()->update();
}

void CodeView::setPreedit(Screen::Preedit preedit)
{
    m_picture.setPreedit(std::move(preedit));
    restartBlinking();
    repaintAll();
}

void CodeView::toggleFold(int line)
{
    if (m_folds.isFolded(line))
        return m_folds.reveal(line + 1);
    const auto last = endOfFold(m_model.colouring(), line);
    if (!last)
        return;
    const Extent hidden{m_model.text().lineStart(line + 1), m_model.text().lineExtent(*last).end};
    if (std::ranges::any_of(m_cursors.all(), [hidden](Selection each) { return hidden.touches(each.caret); }))
        select(Selection::at(hidden.begin - 1));
    m_folds.hide({Range{line + 1, *last + 1}});
}

void CodeView::setAlwaysWraps(bool wraps)
{
    if (std::exchange(m_alwaysWraps, wraps) != wraps)
        applyAppearance();
}

void CodeView::setNoiseFinder(NoiseFinder finder)
{
    m_picture.setNoiseFinder(std::move(finder));
    repaintAll();
}

void CodeView::setHeaderFinder(HeaderFinder finder)
{
    m_findHeaders = std::move(finder);
    repaintSoon();
}

std::vector<int> CodeView::headerLines()
{
    constexpr int RowsPerHeader = 5;
    std::vector<int> lines;
    for (int row = 0; m_findHeaders && row < rowCount() / RowsPerHeader; ++row) {
        // A header covers a row only if what it opens starts above that row and goes on below it.
        const std::vector<int> openers = m_findHeaders(m_picture.moved(m_picture.top(), row + 1).line);
        if (countOf(openers) <= row || !std::equal(lines.begin(), lines.end(), openers.begin())
            || openers[row] >= m_picture.moved(m_picture.top(), row).line || m_picture.top() == Screen::Place())
            break;
        lines.push_back(openers[row]);
    }
    return lines;
}

bool CodeView::goToHeaderAt(QPoint point)
{
    const std::vector<int> lines = headerLines();
    const int row = qFloor(point.y() / m_picture.rowHeight());
    if (row < 0 || row >= countOf(lines))
        return false;
    select(Selection::at(m_model.text().lineStart(lines[row])));
    return true;
}

void CodeView::restartBlinking()
{
    m_showsCarets = true;
    if (const int period = QGuiApplication::styleHints()->cursorFlashTime(); period > 0 && hasFocus())
        m_blink.start(period / 2);
    else
        m_blink.stop();
    repaintCursorLines();
}

void CodeView::repaintCursorLines()
{
    if (!isVisible())
        return;
    for (const Screen::Row &row : m_picture.rows()) {
        if (!m_cursors.touching(row.line->extent()).empty())
            viewport()->update(0, qFloor(row.rect.top()), viewport()->width(), qCeil(row.rect.height()));
    }
}

void CodeView::repaintAll()
{
    m_laterRepaint.stop();
    placeGutter();
    m_scroller.updateBars();
    noteScroll();
    m_gutter->update();
    viewport()->update();
}

void CodeView::repaintSoon()
{
    if (!m_laterRepaint.isActive())
        m_laterRepaint.start();
}

void CodeView::paintEvent(QPaintEvent *event)
{
    // Not before: the window and its panels may still be finding their sizes.
    scrollToCaret(std::exchange(m_scrollWhenShown, Scroll::Not), true);
    const qreal widest = m_picture.widest();
    if (!m_picture.colour(event->rect()))
        QMetaObject::invokeMethod(viewport(), qOverload<>(&QWidget::update), Qt::QueuedConnection);
    Frame(*this).paint(event->rect(), hasFocus() && m_showsCarets, m_dropPlace);
    if (m_picture.widest() > std::max<qreal>(widest, viewport()->width() - 2 * Screen::Margin))
        repaintSoon(); // For the horizontal scroll bar.
    m_model.noteShown();
}

void CodeView::resizeEvent(QResizeEvent *event)
{
    const bool showedCaret = isVisible() && hasFocus() && !rectOf(caret()).isEmpty();
    m_picture.setSize(event->size());
    repaintAll();
    // A panel that opens must not cover the line being worked on.
    if (showedCaret && event->size().height() < event->oldSize().height() && rowOf(caret()) >= rowCount())
        scrollToRow(caret(), rowCount() - 1);
}

void CodeView::showEvent(QShowEvent *event)
{
    QAbstractScrollArea::showEvent(event);
    repaintAll();
}

void CodeView::wheelEvent(QWheelEvent *event)
{
    const QPoint turn = event->angleDelta();
    if (event->modifiers() == Qt::ControlModifier && turn.y() != 0) {
        m_appearance.zoom(turn.y() > 0 ? 1 : -1);
    } else if (std::abs(turn.x()) > std::abs(turn.y())) {
        QAbstractScrollArea::wheelEvent(event);
    } else {
        m_wheelRest += turn.y() * QApplication::wheelScrollLines();
        scrollBy(-m_wheelRest / QWheelEvent::DefaultDeltasPerStep);
        m_wheelRest %= QWheelEvent::DefaultDeltasPerStep;
    }
}

void CodeView::focusInEvent(QFocusEvent *event)
{
    QAbstractScrollArea::focusInEvent(event);
    restartBlinking();
    repaintSoon();
}

void CodeView::focusOutEvent(QFocusEvent *event)
{
    QAbstractScrollArea::focusOutEvent(event);
    restartBlinking();
    repaintSoon();
}

bool CodeView::viewportEvent(QEvent *event)
{
    if (event->type() != QEvent::ToolTip)
        return QAbstractScrollArea::viewportEvent(event);
    const auto *help = static_cast<QHelpEvent *>(event);
    m_hovered = help->globalPos();
    QToolTip::showText(m_hovered, plainToolTip(Frame(*this).toolTipAt(help->pos())), viewport());
    return true;
}

void CodeView::showLateToolTip(const QString &text)
{
    const bool hasStayed = (QCursor::pos() - m_hovered).manhattanLength() < QApplication::startDragDistance();
    if (hasStayed && !text.isEmpty() && isVisible())
        QToolTip::showText(m_hovered, m_appearance.codeToolTip(text), viewport());
}

} // namespace kernelpad

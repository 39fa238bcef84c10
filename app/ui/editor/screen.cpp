#include "ui/editor/screen.h"

#include <QAbstractTextDocumentLayout>
#include <QLocale>
#include <QTextCursor>

namespace kernelpad {
namespace {

/// The screen lays out each block itself, and says where it goes.
class NoLayout : public QAbstractTextDocumentLayout
{
public:
    using QAbstractTextDocumentLayout::QAbstractTextDocumentLayout;

    void draw(QPainter * /*painter*/, const PaintContext & /*context*/) override {}
    int hitTest(const QPointF & /*point*/, Qt::HitTestAccuracy /*accuracy*/) const override { return -1; }
    int pageCount() const override { return 1; }
    QSizeF documentSize() const override { return {}; }
    QRectF frameBoundingRect(QTextFrame * /*frame*/) const override { return {}; }
    QRectF blockBoundingRect(const QTextBlock & /*block*/) const override { return {}; }

protected:
    void documentChanged(int /*from*/, int /*removed*/, int /*added*/) override {}
};

} // namespace

std::vector<QRectF> Screen::Row::rectsOf(Extent extent) const
{
    std::vector<QRectF> rects = line->rectsOf(extent);
    for (QRectF &each : rects)
        each.translate(rect.topLeft());
    return rects;
}

Screen::Screen(TextModel &model, const Folds &folds)
    : m_model(model)
    , m_folds(folds)
    , m_revision(model.revision())
{
    m_document.setUndoRedoEnabled(false);
    m_document.setDocumentLayout(new NoLayout(&m_document));
    m_highlighter = new SyntaxHighlighter(&m_document, [&model]() -> Colouring & { return model.colouring(); });
}

void Screen::setLook(const Appearance &appearance, bool wraps)
{
    const Preferences &preferences = appearance.preferences();
    m_document.setDefaultFont(appearance.font());
    m_metrics = QFontMetricsF(appearance.font());
    m_spaceWidth = m_metrics.horizontalAdvance(u' ');
    m_wrapsCode = wraps;
    m_wraps = wraps || m_model.language() == Language::Markdown || m_model.language() == Language::Notebook;
    m_option.setWrapMode(m_wraps ? QTextOption::WrapAtWordBoundaryOrAnywhere : QTextOption::NoWrap);
    m_option.setFlags(preferences.showsWhitespace ? QTextOption::ShowTabsAndSpaces : QTextOption::Flags());
    m_option.setTabStopDistance(m_spaceWidth * preferences.tabWidth);
    m_option.setTextDirection(Qt::LeftToRight);
    m_highlighter->setScheme(appearance.scheme(), preferences.showsWhitespace);
    forgetLayouts();
}

void Screen::setSize(QSize size)
{
    m_hasRows = false;
    if (std::exchange(m_size, size).width() != size.width() && m_wraps)
        forgetLayouts();
}

void Screen::forgetLayouts()
{
    for (ShownLine &slot : m_slots)
        slot.m_isLaidOut = false;
    m_widest = 0;
    invalidate();
}

void Screen::setNoiseFinder(NoiseFinder finder)
{
    m_findNoise = std::move(finder);
    m_focus.reset();
    forgetLayouts();
}

void Screen::setPreedit(Preedit preedit)
{
    m_preedit = std::move(preedit);
    invalidate();
}

bool Screen::reveal(Position position)
{
    const ShownLine &shown = line(m_model.text().lineAt(position));
    if (!shown.elided().hides(narrowed(position - shown.extent().begin)))
        return false;
    m_focus = position;
    invalidate();
    return true;
}

void Screen::followEdit(const TextChange &change)
{
    const Buffer &text = m_model.text();
    if (m_focus)
        m_focus = change.shifts.map(*m_focus, Shift::Side::After);
    m_preedit.position = change.shifts.map(m_preedit.position);
    // Where many lines give way to as many others, as in a reload, the number is the better guide.
    const bool isReplaced = change.addedLines > 1 && change.shifts.swallows(Extent::at(m_topStart, 1));
    invalidate();
    setTop({isReplaced ? m_top.line : text.lineAt(change.shifts.map(m_topStart)), m_top.row});
}

void Screen::invalidate()
{
    ++m_version;
    m_revision = m_model.revision();
    m_hasRows = false;
    renewDeadline();
}

void Screen::renewDeadline()
{
    constexpr int ColouringMs = 5;
    m_deadline.setRemainingTime(ColouringMs, Qt::PreciseTimer);
}

void Screen::setTop(Place top)
{
    const int line = m_folds.lineOfRow(m_folds.rowOf(std::clamp(top.line, 0, m_model.text().lineCount() - 1)));
    m_top = {line, m_wraps && line == top.line ? top.row : 0};
    m_topStart = m_model.text().lineStart(line);
    m_hasRows = false;
    renewDeadline();
}

void Screen::setLeft(int left)
{
    m_left = left;
    m_hasRows = false;
}

int Screen::rowsOnScreen() const
{
    return static_cast<int>(m_size.height() / rowHeight()) + 1;
}

const std::vector<Screen::Row> &Screen::rows()
{
    if (m_hasRows && m_revision == m_model.revision())
        return m_rows;
    m_rows.clear();
    const int first = std::min(m_top.line, m_model.text().lineCount() - 1);
    const qreal left = Margin - m_left;
    qreal top = -std::min(m_top.row, rowsIn(first) - 1) * rowHeight();
    for (int row = m_folds.rowOf(first); row < m_folds.rowCount() && top < m_size.height(); ++row) {
        const int number = m_folds.lineOfRow(row);
        const qreal height = rowsIn(number) * rowHeight();
        m_rows.push_back({&line(number), {left, top, m_size.width() - left, height}});
        top = m_rows.back().rect.bottom();
    }
    m_hasRows = true;
    return m_rows;
}

int Screen::rowsIn(int number)
{
    if (!m_wraps)
        return 1;
    const bool isBeside = m_beside && number < m_beside->m_model.text().lineCount();
    return std::max(line(number).rowCount(), isBeside ? m_beside->line(number).rowCount() : 1);
}

bool Screen::colour(const QRect &area)
{
    renewDeadline();
    bool isFinal = true;
    for (const Row &row : std::vector(rows())) {
        if (row.rect.intersects(area))
            isFinal &= colouredLine(row.line->number()).m_isColoured;
    }
    return isFinal;
}

const ShownLine &Screen::line(int number)
{
    ShownLine &shown = upToDate(number);
    if (!shown.m_isLaidOut) {
        colour(shown);
        layOut(shown);
    }
    return shown;
}

const ShownLine &Screen::colouredLine(int number)
{
    ShownLine &shown = upToDate(number);
    colour(shown);
    if (!shown.m_isLaidOut)
        layOut(shown);
    return shown;
}

ShownLine &Screen::upToDate(int number)
{
    if (m_revision != m_model.revision())
        invalidate();
    const auto known = std::ranges::find_if(
        m_slots, [&](const ShownLine &slot) { return slot.m_version == m_version && slot.m_number == number; });
    if (known != m_slots.end()) {
        known->m_lastUse = ++m_uses;
        return *known;
    }
    const Extent extent = m_model.text().lineExtent(number);
    ElidedLine elided(m_model.text(), extent, m_findNoise, m_focus);
    ShownLine &shown = slotFor(elided.shown());
    shown.m_number = number;
    shown.m_extent = extent;
    shown.m_version = m_version;
    shown.m_lastUse = ++m_uses;
    shown.m_isColoured = false;
    describe(shown, std::move(elided));
    placePreedit(shown);
    return shown;
}

/// A block with that text: one that had it already, or else a new one or the one that has been idle longest.
ShownLine &Screen::slotFor(const QString &text)
{
    constexpr int ScreensKept = 3;
    constexpr int SpareLines = 16;
    ShownLine *idlest = nullptr;
    for (ShownLine &slot : m_slots) {
        if (slot.m_version != m_version && slot.elided().shown() == text)
            return slot;
        if (!idlest || slot.m_lastUse < idlest->m_lastUse)
            idlest = &slot;
    }
    const bool isOnScreen = m_hasRows && std::ranges::find(m_rows, idlest, &Row::line) != m_rows.end();
    if (isOnScreen) {
        for (const Row &row : m_rows)
            upToDate(row.line->number());
        idlest = &*std::ranges::min_element(m_slots, {}, &ShownLine::m_lastUse);
    }
    QTextCursor cursor(&m_document);
    if (countOf(m_slots) < ScreensKept * rowsOnScreen() + SpareLines) {
        cursor.movePosition(QTextCursor::End);
        if (!m_slots.empty())
            cursor.insertBlock();
        idlest = &m_slots.emplace_back(cursor.block());
    }
    cursor.setPosition(idlest->m_block.position());
    cursor.setPosition(cursor.position() + idlest->m_block.length() - 1, QTextCursor::KeepAnchor);
    cursor.insertText(text);
    idlest->m_isLaidOut = false;
    return *idlest;
}

void Screen::describe(ShownLine &shown, ElidedLine elided)
{
    BlockLine &block = BlockLine::of(shown.m_block);
    std::vector<std::pair<int, qreal>> widened;
    for (const Range hidden : elided.hidden())
        widened.emplace_back(elided.toShown(hidden.begin),
                             m_metrics.horizontalAdvance(labelOfHidden(Extent(hidden).shifted(shown.m_extent.begin))));
    if (widened != block.widened)
        shown.m_isLaidOut = false;
    block.line = shown.m_number;
    block.elided = std::move(elided);
    block.widened = std::move(widened);
}

void Screen::placePreedit(ShownLine &shown)
{
    const bool isHere = !m_preedit.text.isEmpty() && shown.m_extent.touches(m_preedit.position);
    if (!isHere && shown.layout().preeditAreaText().isEmpty())
        return;
    shown.layout().clearFormats();
    shown.layout().setPreeditArea(-1, {});
    if (isHere)
        shown.layout().setPreeditArea(shown.toLayout(m_preedit.position), m_preedit.text);
    m_highlighter->setDeadline(m_deadline);
    m_highlighter->rehighlightBlock(shown.m_block); // It moves the colours out of the way.
    shown.m_isLaidOut = false;
}

void Screen::colour(ShownLine &shown)
{
    if (shown.m_isColoured)
        return;
    BlockLine &block = BlockLine::of(shown.m_block);
    block.dimmed.clear();
    for (const Zone &zone : m_model.zonesIn(shown.m_extent)) {
        if (zone.kind != Zone::Kind::Generated)
            continue;
        const Range columns = partWithin(zone.extent, shown.m_extent);
        block.dimmed.push_back({block.elided.toShown(columns.begin, true), block.elided.toShown(columns.end, true)});
    }
    m_highlighter->setDeadline(m_deadline);
    if (m_highlighter->refresh(shown.m_block))
        shown.m_isLaidOut = false;
    shown.m_isColoured = !m_highlighter->isProvisional();
}

void Screen::layOut(ShownLine &shown)
{
    constexpr qreal Unbounded = 1e7;
    constexpr int FewestColumns = 8;
    const int rowsBefore = shown.rowCount();
    const bool isProse = m_wraps && m_model.colouring().sectionAt(shown.m_extent.begin).language == Language::Markdown;
    const qreal width =
        m_wrapsCode || isProse ? std::max(m_size.width() - 2 * Margin, FewestColumns * m_spaceWidth) : Unbounded;
    m_widest = std::max(m_widest, shown.layOut(m_option, width, m_metrics));
    if (m_wraps && shown.rowCount() != rowsBefore && std::ranges::find(m_rows, &shown, &Row::line) != m_rows.end())
        m_hasRows = false;
}

Screen::Place Screen::placeOf(Position position)
{
    const int number = m_model.text().lineAt(position);
    if (m_folds.isHidden(number))
        return {m_folds.lineOfRow(m_folds.rowOf(number)), 0};
    return {number, m_wraps ? line(number).rowOf(position) : 0};
}

Screen::Place Screen::moved(Place from, int rows)
{
    const int last = m_folds.rowCount() - 1;
    int index = m_folds.rowOf(from.line);
    if (!m_wraps)
        return {m_folds.lineOfRow(std::clamp(index + rows, 0, last)), 0};
    const auto height = [&] { return rowsIn(m_folds.lineOfRow(index)); };
    int row = from.row + rows;
    while (row < 0 && index > 0) {
        --index;
        row += height();
    }
    while (row >= height() && index < last) {
        row -= height();
        ++index;
    }
    return {m_folds.lineOfRow(index), std::clamp(row, 0, height() - 1)};
}

int Screen::distance(Place from, Place to)
{
    if (to < from)
        return -distance(to, from);
    const int first = m_folds.rowOf(from.line);
    const int last = m_folds.rowOf(to.line);
    int rows = last - first + to.row - from.row;
    for (int index = first; m_wraps && index < std::min(last, first + rowsOnScreen()); ++index)
        rows += rowsIn(m_folds.lineOfRow(index)) - 1;
    return rows;
}

QString Screen::labelOfHidden(Extent hidden) const
{
    constexpr int ShortestWithSize = 200;
    if (QString label = labelHidden ? labelHidden(hidden) : QString(); !label.isEmpty())
        return label;
    if (hidden.length() < ShortestWithSize)
        return {};
    return u"… %1 …"_s.arg(QLocale().formattedDataSize(hidden.length(), 1, QLocale::DataSizeSIFormat));
}

} // namespace kernelpad

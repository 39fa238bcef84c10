#include "ui/editor/frame.h"

#include "editing/brackets.h"
#include "editing/guides.h"
#include "editing/words.h"
#include "ir/checklines.h"
#include "ui/editor/cellbars.h"
#include "ui/editor/tints.h"

#include <QPainter>

namespace kernelpad {
namespace {

constexpr qreal CornerRadius = 3;
constexpr qreal Padding = 5;
constexpr qreal FoldLabelWidth = 25;

/// The parts of a line that are not left out.
std::vector<Extent> partsInSight(const ShownLine &line)
{
    std::vector<Extent> parts{line.extent()};
    for (const Range hidden : line.elided().hidden()) {
        parts.back().end = line.extent().begin + hidden.begin;
        parts.push_back({line.extent().begin + hidden.end, line.extent().end});
    }
    return parts;
}

} // namespace

Frame::Frame(CodeView &view)
    : m_view(view)
    , m_picture(view.picture())
    , m_model(view.model())
    , m_scheme(view.appearance().scheme())
    , m_rows(m_picture.rows())
{
}

void Frame::paint(const QRect &area, bool showsCarets, std::optional<Position> dropPlace) const
{
    QPainter painter(m_view.viewport());
    painter.fillRect(area, m_scheme.background);
    const auto highlights = highlightsAtCaret();
    for (const Row &row : m_rows) {
        if (!row.rect.intersects(area))
            continue;
        const Extent line = row.line->extent();
        if (m_view.selection().isEmpty() && line.touches(m_view.caret()))
            fill(painter, row, {line.begin, line.end + 1}, m_scheme.currentLine, Tail::ToEdge);
        paintZones(painter, row);
        if (const Cells::Block *block = m_model.colouring().cells().barOn(m_model.text(), row.line->number())) {
            paintCellBar(painter, m_view, *block, row.rect);
            continue;
        }
        paintGuides(painter, row);
        for (const auto &[extent, colour] : highlights)
            fill(painter, row, extent, colour, Tail::Short);
        paintMarks(painter, row);
        paintText(painter, row);
        paintLabels(painter, row);
        paintVeil(painter, row);
        paintProblems(painter, row);
        if (dropPlace)
            paintCaret(painter, row, *dropPlace);
        for (const Extent part : showsCarets ? partsInSight(*row.line) : std::vector<Extent>()) {
            for (const Selection selection : m_view.cursors().touching(part))
                paintCaret(painter, row, selection.caret);
        }
    }
    paintHeaders(painter, area);
}

void Frame::fill(QPainter &painter, const Row &row, Extent extent, const QColor &colour, Tail tail) const
{
    const Extent line = row.line->extent();
    const bool goesOn = extent.end > line.end;
    if (extent.begin > line.end || extent.end <= line.begin)
        return;
    if (tail == Tail::ToEdge && goesOn && extent.begin <= line.begin)
        return painter.fillRect(row.rect.adjusted(-Screen::Margin, 0, 0, 0), colour);
    std::vector<QRectF> rects = row.rectsOf(extent);
    if (goesOn) {
        rects.push_back(row.rectsOf(Extent::at(line.end)).front());
        rects.back().setRight(tail == Tail::ToEdge ? row.rect.right() : rects.back().left() + Padding);
    }
    for (const QRectF &rect : rects)
        painter.fillRect(rect, colour);
}

void Frame::paintZones(QPainter &painter, const Row &row) const
{
    for (Zone zone : m_model.zonesIn(row.line->extent())) {
        const bool isGenerated = zone.kind == Zone::Kind::Generated;
        // The line break between a literal and generated text belongs to neither line.
        if (isGenerated && zone.extent.begin == row.line->extent().end)
            continue;
        if (isGenerated && zone.extent.end == m_model.text().length())
            ++zone.extent.end;
        fill(painter, row, zone.extent, colourOf(zone, m_view.appearance()), Tail::ToEdge);
    }
}

void Frame::paintGuides(QPainter &painter, const Row &row) const
{
    constexpr float GuideOpacity = 0.11F;
    const int tabWidth = m_view.appearance().preferences().tabWidth;
    const int depth = guideDepthOf(m_model.text(), row.line->number(), tabWidth);
    const int step = depth > 0 ? std::max(1, guideStepAround(m_model.text(), row.line->number(), tabWidth)) : 1;
    for (int column = 0; column < depth; column += step) {
        const int x = qRound(row.rect.left() + column * m_picture.spaceWidth());
        painter.fillRect(QRectF(x, row.rect.top(), 1, m_picture.rowHeight()),
                         translucent(m_scheme.text(), GuideOpacity));
    }
}

/// The other uses of the name at the cursor, and its brackets.
std::vector<std::pair<Extent, QColor>> Frame::highlightsAtCaret() const
{
    constexpr int BracketMs = 2;
    constexpr Position WidestSearch = 50'000;
    const Selection selection = m_view.selection();
    if (m_rows.empty() || !m_view.hasFocus() || m_view.cursors().size() > 1)
        return {};
    const Extent visible{m_rows.front().line->extent().begin, m_rows.back().line->extent().end};
    const Extent near = visible.clampedTo({selection.caret - WidestSearch, selection.caret + WidestSearch});
    if (near.isEmpty())
        return {};

    std::vector<std::pair<Extent, QColor>> result;
    Colouring &colouring = m_model.colouring();
    const Extent name = nameAt(colouring, selection.caret);
    if (m_view.marks().layer(Marks::Layer::Uses).empty() && !name.isEmpty() && name.contains(selection.extent())
        && !isKeyword(colouring, name)) {
        for (const Extent same : occurrencesOf(colouring, name, near))
            result.emplace_back(same, colourOf(Mark::Kind::Use, m_scheme));
        if (result.size() == 1)
            result.clear();
    }
    if (const auto brackets = bracketsAt(colouring, selection.caret, QDeadlineTimer(BracketMs))) {
        result.emplace_back(Extent::at(brackets->first, 1), m_scheme.bracketMatch);
        result.emplace_back(Extent::at(brackets->second, 1), m_scheme.bracketMatch);
    }
    return result;
}

std::vector<Mark> Frame::marksOn(const Row &row) const
{
    std::vector<Mark> marks;
    for (const Extent part : partsInSight(*row.line))
        std::ranges::move(m_view.marks().in(part), std::back_inserter(marks));
    // One that reaches across a hidden part is found on both sides of it.
    const auto keyOf = [](const Mark &mark) {
        return std::tie(mark.extent.begin, mark.extent.end, mark.kind, mark.message);
    };
    if (!row.line->elided().hidden().empty()) {
        std::ranges::sort(marks, {}, keyOf);
        marks.erase(std::ranges::unique(marks, {}, keyOf).begin(), marks.end());
    }
    return marks;
}

void Frame::paintMarks(QPainter &painter, const Row &row) const
{
    for (const Mark &mark : marksOn(row)) {
        if (!mark.isProblem())
            fill(painter, row, mark.extent, colourOf(mark.kind, m_scheme),
                 mark.kind == Mark::Kind::Match ? Tail::Short : Tail::ToEdge);
    }
    for (const Extent part : partsInSight(*row.line)) {
        for (const Selection selection : m_view.cursors().touching(part)) {
            if (!selection.isEmpty())
                fill(painter, row, selection.extent(), m_scheme.selection, Tail::Short);
        }
    }
}

void Frame::paintText(QPainter &painter, const Row &row) const
{
    const QTextLayout &layout = row.line->layout();
    QList<QTextLayout::FormatRange> composed;
    if (!layout.preeditAreaText().isEmpty()) {
        composed = m_picture.preedit().formats;
        for (QTextLayout::FormatRange &range : composed)
            range.start += layout.preeditAreaPosition();
    }
    painter.setPen(m_scheme.text());
    layout.draw(&painter, row.rect.topLeft(), composed, m_view.viewport()->rect());
}

/// Over what lies outside a spotlight, and lightly over a test's patterns, which are not the IR itself.
void Frame::paintVeil(QPainter &painter, const Row &row) const
{
    constexpr float OutsideSpotlight = 0.68F;
    constexpr float OverPattern = 0.35F;
    const Extent line = row.line->extent();
    const bool hasSpotlight = !m_view.marks().layer(Marks::Layer::Spotlight).empty();
    if (hasSpotlight && std::ranges::count(marksOn(row), Mark::Kind::Lit, &Mark::kind) == 0)
        return painter.fillRect(row.rect, translucent(m_scheme.background, OutsideSpotlight));
    if (m_model.language() != Language::Mlir || !m_view.cursors().touching(line).empty())
        return;
    if (const auto start = ir::patternStartIn(row.line->elided().shown()))
        fill(painter, row, {line.begin + *start, line.end}, translucent(m_scheme.background, OverPattern), Tail::Short);
}

void Frame::paintCaret(QPainter &painter, const Row &row, Position position) const
{
    if (!row.line->extent().touches(position))
        return;
    const Screen::Preedit &preedit = m_picture.preedit();
    const int ahead = position == preedit.position && !preedit.text.isEmpty() ? preedit.cursor : 0;
    painter.setPen(m_scheme.text());
    row.line->layout().drawCursor(&painter, row.rect.topLeft(), row.line->toLayout(position) + ahead, CaretWidth);
}

void Frame::paintProblems(QPainter &painter, const Row &row) const
{
    constexpr qreal Step = 2;
    constexpr qreal Narrowest = 8;
    constexpr qreal Thickness = 1.1;
    painter.setRenderHint(QPainter::Antialiasing);
    for (const Mark &mark : marksOn(row)) {
        if (!mark.isProblem())
            continue;
        painter.setPen(QPen(colourOf(mark.kind, m_scheme), Thickness));
        for (const QRectF &rect : row.rectsOf(mark.extent)) {
            QPolygonF wave;
            const qreal width = std::clamp<qreal>(rect.width(), Narrowest, std::max(Narrowest, row.rect.width()));
            for (int index = 0; index * Step <= width; ++index)
                wave << QPointF(rect.left() + index * Step, rect.bottom() - Thickness / 2 - Step * (index % 2));
            painter.drawPolyline(wave);
        }
    }
    painter.setRenderHint(QPainter::Antialiasing, false);
}

QFont Frame::badgeFont() const
{
    constexpr qreal Scale = 0.8;
    QFont font = m_view.font();
    font.setPointSizeF(font.pointSizeF() * Scale);
    return font;
}

std::optional<Frame::Tag> Frame::badgeOn(const Row &row) const
{
    const Extent line = row.line->extent();
    const auto zones = m_model.zonesIn(line);
    const auto zone = std::ranges::find_if(
        zones, [line](const Zone &each) { return each.hasBadge && each.extent.begin >= line.begin; });
    if (zone == zones.end())
        return std::nullopt;
    // At the right edge, unless that would cover the text.
    const QRectF end = row.rectsOf(Extent::at(line.end)).front();
    const QString title = infoOf(zone->language).title.toString();
    const qreal width = QFontMetricsF(badgeFont()).horizontalAdvance(title) + 2 * Padding;
    const qreal textEnd =
        end.right() + 2 * Padding + (m_view.folds().isFolded(row.line->number()) ? FoldLabelWidth : 0);
    const qreal left = std::max(textEnd, row.rect.right() - width - Padding);
    return Tag{QRectF(left, end.top() + 1, width, end.height() - 2), zone->language, zone->extent.begin};
}

void Frame::paintLabel(QPainter &painter, const QRectF &rect, const QString &label) const
{
    constexpr float LabelOpacity = 0.10F;
    painter.setPen(Qt::NoPen);
    painter.setBrush(translucent(m_scheme.text(), LabelOpacity));
    painter.drawRoundedRect(rect.adjusted(1, 1, -1, -1), CornerRadius, CornerRadius);
    painter.setPen(m_scheme.look(Style::Comment).colour);
    painter.drawText(rect, Qt::AlignCenter, label.isEmpty() ? QString(ElidedLine::Marker) : label);
}

void Frame::paintLabels(QPainter &painter, const Row &row) const
{
    const Extent line = row.line->extent();
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(m_view.font());
    for (const Range hidden : row.line->elided().hidden()) {
        for (const QRectF &rect : row.rectsOf(Extent(hidden).shifted(line.begin)))
            paintLabel(painter, rect, m_picture.labelOfHidden(Extent(hidden).shifted(line.begin)));
    }
    if (m_view.folds().isFolded(row.line->number())) {
        const QRectF end = row.rectsOf(Extent::at(line.end)).front();
        const QString label = m_model.labelOfFold(row.line->number());
        const qreal width = FoldLabelWidth + m_view.fontMetrics().horizontalAdvance(label);
        paintLabel(painter, {end.left() + Padding, end.top(), width, end.height()}, label);
    }
    if (const auto badge = badgeOn(row)) {
        painter.setFont(badgeFont());
        painter.setPen(Qt::NoPen);
        painter.setBrush(m_view.appearance().colourOf(badge->language));
        painter.drawRoundedRect(badge->rect, CornerRadius, CornerRadius);
        painter.setPen(m_scheme.background);
        painter.drawText(badge->rect, Qt::AlignCenter, infoOf(badge->language).title.toString());
    }
    painter.restore();
}

void Frame::paintHeaders(QPainter &painter, const QRect &area) const
{
    const std::vector<int> lines = m_view.headerLines();
    const QRectF band(0, 0, m_view.viewport()->width(), countOf(lines) * m_picture.rowHeight());
    if (!band.intersects(area))
        return;
    painter.fillRect(band, m_scheme.background);
    painter.setPen(m_scheme.text());
    QPointF corner(Screen::Margin - m_picture.left(), 0);
    for (const int line : lines) {
        m_picture.colouredLine(line).layout().lineAt(0).draw(&painter, corner);
        corner.ry() += m_picture.rowHeight();
    }
    painter.fillRect(QRectF(0, band.bottom() - 1, band.width(), 1), m_scheme.separator);
}

std::optional<Position> Frame::characterAt(const Row &row, QPoint point) const
{
    const Position nearest = m_view.positionAt(point);
    for (const Position position : {nearest - 1, nearest}) {
        if (std::ranges::any_of(row.rectsOf(Extent::at(position, 1)),
                                [point](const QRectF &rect) { return rect.contains(point); }))
            return position;
    }
    return std::nullopt;
}

QString Frame::toolTipAt(QPoint point) const
{
    const auto row = std::ranges::find_if(m_rows, [point](const Row &each) { return each.rect.contains(point); });
    if (row == m_rows.end() || point.y() < countOf(m_view.headerLines()) * m_picture.rowHeight())
        return {};
    if (const auto badge = badgeOn(*row); badge && badge->rect.contains(point))
        return m_model.explanationAt(badge->region);
    const auto position = characterAt(*row, point);
    if (!position)
        return {};
    QStringList messages;
    for (const Mark &mark : marksOn(*row)) {
        if (!mark.message.isEmpty() && mark.extent.touches(*position))
            messages.append(mark.message);
    }
    if (!messages.empty())
        return messages.join(u'\n');
    for (const auto &describe : m_view.describers) {
        if (QString description = describe(*position); !description.isEmpty())
            return description;
    }
    const auto zones = m_model.zonesIn(Extent::at(*position));
    return zones.empty() || zones.front().kind == Zone::Kind::Region ? QString() : m_model.explanationAt(*position);
}

} // namespace kernelpad

#include "ui/editor/gutter.h"

#include "editing/folding.h"
#include "ui/editor/codeview.h"
#include "ui/editor/tints.h"

#include <QMouseEvent>
#include <QPainter>

namespace kernelpad {

Gutter::Gutter(CodeView &view)
    : QWidget(&view)
    , m_view(view)
{
    setAttribute(Qt::WA_OpaquePaintEvent);
    setAttribute(Qt::WA_Hover);
}

QSize Gutter::sizeHint() const
{
    constexpr int FewestDigits = 3;
    const int digits = std::max(FewestDigits, lengthOf(QString::number(m_view.model().widestLineNumber())));
    return {m_view.fontMetrics().horizontalAdvance(u'9') * (digits + 1) + notesWidth() + handleWidth() + 2, 0};
}

int Gutter::notesWidth() const
{
    const int characters = m_view.lineNotes().width;
    return characters > 0 ? m_view.fontMetrics().horizontalAdvance(u'9') * (characters + 1) : 0;
}

void Gutter::paintNote(QPainter &painter, int line, qreal top) const
{
    if (!m_view.lineNotes().textOf)
        return;
    painter.save();
    painter.setPen(m_view.appearance().scheme().look(Style::Function).colour);
    painter.drawText(QRectF(0, top, width() - handleWidth(), fontMetrics().height()), Qt::AlignRight | Qt::AlignVCenter,
                     m_view.lineNotes().textOf(line));
    painter.restore();
}

void Gutter::paintHandle(QPainter &painter, const QRectF &rect, bool isFolded) const
{
    const qreal size = rect.height() / 5;
    const QPolygonF chevron = isFolded ? QPolygonF({{-size / 2, -size}, {size / 2, 0}, {-size / 2, size}})
                                       : QPolygonF({{-size, -size / 2}, {0, size / 2}, {size, -size / 2}});
    painter.drawPolyline(chevron.translated(rect.center()));
}

void Gutter::paintNumber(QPainter &painter, int line, qreal top) const
{
    constexpr qreal HandleThickness = 1.3;
    const ColourScheme &scheme = m_view.appearance().scheme();
    const bool isCurrent = line == m_view.model().text().lineAt(m_view.caret());
    painter.setPen(QPen(isCurrent ? scheme.currentLineNumber : scheme.lineNumber, HandleThickness));
    if (const auto number = m_view.model().lineNumber(line)) {
        const QRectF rect(0, top, width() - notesWidth() - handleWidth(), fontMetrics().height());
        painter.drawText(rect, Qt::AlignRight | Qt::AlignVCenter, QString::number(*number));
    }
}

void Gutter::paintProblemSign(QPainter &painter, Extent line, qreal top) const
{
    constexpr qreal SignWidth = 4;
    const std::span<const Mark> problems = m_view.marks().layer(Marks::Layer::Problems);
    for (const Mark::Kind kind : {Mark::Kind::Error, Mark::Kind::Warning}) {
        const auto isHere = [&](const Mark &mark) { return mark.kind == kind && line.touches(mark.extent.begin); };
        if (std::ranges::any_of(problems, isHere))
            return painter.fillRect(QRectF(1, top + 1, SignWidth, fontMetrics().height() - 2),
                                    colourOf(kind, m_view.appearance().scheme()));
    }
}

void Gutter::paintEvent(QPaintEvent *event)
{
    const ColourScheme &scheme = m_view.appearance().scheme();
    QPainter painter(this);
    painter.fillRect(event->rect(), scheme.background);
    painter.setRenderHint(QPainter::Antialiasing);
    for (const Screen::Row &row : m_view.picture().rows()) {
        const int line = row.line->number();
        paintNumber(painter, line, row.rect.top());
        paintNote(painter, line, row.rect.top());
        const bool isFolded = m_view.folds().isFolded(line);
        if (isFolded || (underMouse() && startsFold(m_view.model().colouring(), line)))
            paintHandle(painter, QRectF(width() - handleWidth(), row.rect.top(), handleWidth(), handleWidth()),
                        isFolded);
        paintProblemSign(painter, row.line->extent(), row.rect.top());
    }
    qreal top = 0;
    for (const int line : m_view.headerLines()) {
        painter.fillRect(QRectF(0, top, width(), m_view.picture().rowHeight()), scheme.background);
        paintNumber(painter, line, top);
        top += m_view.picture().rowHeight();
    }
    if (top > 0)
        painter.fillRect(QRectF(0, top - 1, width(), 1), scheme.separator);
}

int Gutter::lineAt(const QMouseEvent *event) const
{
    return m_view.model().text().lineAt(m_view.positionAt({0, event->position().toPoint().y()}));
}

void Gutter::mousePressEvent(QMouseEvent *event)
{
    m_pressedLine.reset();
    if (event->button() != Qt::LeftButton)
        return;
    m_view.setFocus();
    if (m_view.goToHeaderAt(event->position().toPoint()))
        return;
    if (event->position().x() >= width() - handleWidth())
        return m_view.toggleFold(lineAt(event));
    m_pressedLine = lineAt(event);
    mouseMoveEvent(event);
}

void Gutter::mouseMoveEvent(QMouseEvent *event)
{
    if (!m_pressedLine || !event->buttons().testFlag(Qt::LeftButton))
        return;
    const Buffer &text = m_view.model().text();
    const Extent pressed = text.lineExtent(std::min(*m_pressedLine, text.lineCount() - 1));
    const Extent present = text.lineExtent(lineAt(event));
    m_view.select(present.begin >= pressed.begin ? Selection{pressed.begin, present.end + 1}
                                                 : Selection{pressed.end + 1, present.begin});
}

} // namespace kernelpad

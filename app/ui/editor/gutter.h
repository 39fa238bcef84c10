#pragma once

#include "text/range.h"

#include <QWidget>

namespace kernelpad {

class CodeView;

/// Line numbers and notes, signs of problems, and fold handles.
class Gutter : public QWidget
{
    Q_OBJECT

public:
    explicit Gutter(CodeView &view);

    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;

private:
    int handleWidth() const { return fontMetrics().height(); }
    int notesWidth() const;
    int lineAt(const QMouseEvent *event) const;
    void paintNumber(QPainter &painter, int line, qreal top) const;
    void paintNote(QPainter &painter, int line, qreal top) const;
    void paintProblemSign(QPainter &painter, Extent line, qreal top) const;
    void paintHandle(QPainter &painter, const QRectF &rect, bool isFolded) const;

    CodeView &m_view;
    std::optional<int> m_pressedLine;
};

} // namespace kernelpad

#pragma once

#include "ui/editor/codeview.h"

namespace kernelpad {

/// One picture of a view: its text, with tints, marks and selections below it, and labels and cursors above.
class Frame
{
public:
    static constexpr int CaretWidth = 2;

    explicit Frame(CodeView &view);

    void paint(const QRect &area, bool showsCarets, std::optional<Position> dropPlace) const;
    /// Plain text; empty if there is nothing to say.
    QString toolTipAt(QPoint point) const;

private:
    using Row = Screen::Row;
    struct Tag {
        QRectF rect;
        Language language;
        Position region;
    };
    enum class Tail : quint8 { Short, ToEdge };

    /// The tail is for an extent that goes on beyond the line.
    void fill(QPainter &painter, const Row &row, Extent extent, const QColor &colour, Tail tail) const;
    void paintZones(QPainter &painter, const Row &row) const;
    void paintGuides(QPainter &painter, const Row &row) const;
    std::vector<std::pair<Extent, QColor>> highlightsAtCaret() const;
    void paintMarks(QPainter &painter, const Row &row) const;
    void paintText(QPainter &painter, const Row &row) const;
    void paintVeil(QPainter &painter, const Row &row) const;
    void paintProblems(QPainter &painter, const Row &row) const;
    void paintLabel(QPainter &painter, const QRectF &rect, const QString &label) const;
    void paintLabels(QPainter &painter, const Row &row) const;
    void paintCaret(QPainter &painter, const Row &row, Position position) const;
    void paintHeaders(QPainter &painter, const QRect &area) const;
    std::vector<Mark> marksOn(const Row &row) const;
    std::optional<Tag> badgeOn(const Row &row) const;
    QFont badgeFont() const;
    /// Nothing beyond the end of a line.
    std::optional<Position> characterAt(const Row &row, QPoint point) const;

    CodeView &m_view;
    Screen &m_picture;
    const TextModel &m_model;
    const ColourScheme &m_scheme;
    std::vector<Row> m_rows;
};

} // namespace kernelpad

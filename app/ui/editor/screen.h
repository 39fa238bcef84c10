#pragma once

#include "editing/folds.h"
#include "ui/editor/shownline.h"
#include "ui/theme/appearance.h"

#include <QFontMetricsF>
#include <QTextDocument>

#include <deque>

namespace kernelpad {

/// The picture of the lines on screen: a QTextDocument that holds no others, but for a few that were just asked about.
/// Its blocks are in no order. Each is kept for as long as some line has its text, so that little is laid out twice.
class Screen
{
public:
    static constexpr qreal Margin = 4;

    /// A row of the text: a line, and one of the rows that it wraps into.
    struct Place {
        int line = 0;
        int row = 0;

        friend std::strong_ordering operator<=>(Place, Place) = default;
    };
    struct Row {
        const ShownLine *line;
        QRectF rect; ///< In the viewport: from the text's left edge to the viewport's right one.

        std::vector<QRectF> rectsOf(Extent extent) const;
    };
    /// What an input method is composing at a cursor.
    struct Preedit {
        Position position = 0;
        QString text;
        int cursor = 0;
        QList<QTextLayout::FormatRange> formats;
    };

    Screen(TextModel &model, const Folds &folds);

    void setLook(const Appearance &appearance, bool wraps);
    void setSize(QSize size);
    void setNoiseFinder(NoiseFinder finder);
    /// Each line that wraps takes at least the rows of the line of that number there, so that the two stay level.
    void keepLevelWith(Screen *other) { m_beside = other; }
    void setPreedit(Preedit preedit);
    const Preedit &preedit() const { return m_preedit; }
    /// Shows the text around a position, if that is hidden. Returns whether anything changed.
    bool reveal(Position position);
    void followEdit(const TextChange &change);
    /// The text, its colours or the folds may have changed.
    void invalidate();

    Place top() const { return m_top; }
    void setTop(Place top);
    int left() const { return m_left; }
    void setLeft(int left);
    /// Whether any line may wrap. Prose always does.
    bool wraps() const { return m_wraps; }
    bool wrapsCode() const { return m_wrapsCode; }
    qreal rowHeight() const { return rowHeightOf(m_metrics); }
    qreal spaceWidth() const { return m_spaceWidth; }
    /// Of the widest line that has been laid out.
    qreal widest() const { return m_widest; }

    /// The lines on screen, valid until something above is called.
    const std::vector<Row> &rows();
    /// Brings the colours in part of the viewport up to date. False if some are only a first impression so far.
    bool colour(const QRect &area);
    /// Any line. One that is not on screen is valid until several others have been asked for.
    const ShownLine &line(int number);
    const ShownLine &colouredLine(int number);
    const QTextDocument &document() const { return m_document; }

    Place placeOf(Position position);
    /// So many rows further down, or up, as far as the text goes.
    Place moved(Place from, int rows);
    /// In rows, negative upwards. Wrapped lines that are far off count as one.
    int distance(Place from, Place to);
    /// What stands for a hidden part of a line.
    QString labelOfHidden(Extent hidden) const;
    /// If it is set, it is asked for that first.
    std::function<QString(Extent hidden)> labelHidden;

private:
    ShownLine &upToDate(int number);
    ShownLine &slotFor(const QString &text);
    void describe(ShownLine &shown, ElidedLine elided);
    void placePreedit(ShownLine &shown);
    void colour(ShownLine &shown);
    void layOut(ShownLine &shown);
    void forgetLayouts();
    void renewDeadline();
    int rowsIn(int number);
    int rowsOnScreen() const;

    TextModel &m_model;
    const Folds &m_folds;
    Screen *m_beside = nullptr;
    QTextDocument m_document;
    SyntaxHighlighter *m_highlighter = nullptr;
    std::deque<ShownLine> m_slots;
    std::vector<Row> m_rows;
    bool m_hasRows = false;
    qint64 m_version = 0;
    int m_revision = 0; ///< Of the model, for those who ask before the news of an edit has come.
    qint64 m_uses = 0;
    QDeadlineTimer m_deadline;
    NoiseFinder m_findNoise;
    std::optional<Position> m_focus;
    Preedit m_preedit;
    QTextOption m_option;
    QFontMetricsF m_metrics{QFont()};
    QSize m_size;
    Place m_top;
    Position m_topStart = 0;
    int m_left = 0;
    qreal m_spaceWidth = 1;
    qreal m_widest = 0;
    bool m_wraps = false;
    bool m_wrapsCode = false;
};

} // namespace kernelpad

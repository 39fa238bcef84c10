#pragma once

#include "editing/marks.h"
#include "ui/editor/scroller.h"

#include <QAbstractScrollArea>
#include <QTimer>

namespace kernelpad {

class Gutter;

/// Shows a model of any size, with its cursors, folds and marks.
class CodeView : public QAbstractScrollArea
{
    Q_OBJECT

public:
    enum class Scroll : quint8 { Not, IntoView, ToCentre, ToTop };
    /// Gives the lines, outermost first, that open what a line lies in. It is asked at every paint.
    using HeaderFinder = std::function<std::vector<int>(int line)>;
    struct LineNotes {
        std::function<QString(int line)> textOf;
        int width = 0;
        QString explanation = {};
    };

    CodeView(TextModel &model, Appearance &appearance, QWidget *parent = nullptr);

    TextModel &model() const { return m_model; }
    Appearance &appearance() const { return m_appearance; }
    Screen &picture() { return m_picture; }
    Marks &marks() { return m_marks; }
    Folds &folds() { return m_folds; }
    const Folds &folds() const { return m_folds; }

    const Cursors &cursors() const { return m_cursors; }
    void setCursors(const Cursors &cursors, Scroll scroll = Scroll::IntoView);
    /// Sets the cursors, or gives a notice of why there are none.
    void takeCursors(const Result<Cursors> &cursors, Scroll scroll = Scroll::IntoView);
    /// These three are about the main cursor; select() drops the others.
    Selection selection() const { return m_cursors.main(); }
    Position caret() const { return selection().caret; }
    void select(Selection selection, Scroll scroll = Scroll::IntoView) { setCursors(selection, scroll); }

    /// Points and rectangles are in the viewport.
    Position positionAt(QPoint point);
    /// Of a cursor; empty if the position is not on screen.
    QRect rectOf(Position position);
    Extent visibleExtent();
    /// How many rows below the top of the view a position is; negative if it is above.
    int rowOf(Position position);
    void scrollToRow(Position position, int row);
    void scrollBy(int rows);
    /// How many rows fit; before the view is shown, how many could.
    int rowCount() const { return m_scroller.rowCount(); }
    /// A column beside the line numbers, so many characters wide. Set it again when its answers change.
    void setLineNotes(LineNotes notes);
    const LineNotes &lineNotes() const { return m_lineNotes; }
    /// Shows where a drag would drop.
    void setDropPlace(std::optional<Position> place);
    void setPreedit(Screen::Preedit preedit);

    void toggleFold(int line);
    /// Whatever the settings say.
    void setAlwaysWraps(bool wraps);
    void setNoiseFinder(NoiseFinder finder);
    /// For the sticky header. Set it again when its answers change.
    void setHeaderFinder(HeaderFinder finder);
    /// The lines of the sticky header, each of which covers a row at the top.
    std::vector<int> headerLines();
    /// False if no header is at the point's height.
    bool goToHeaderAt(QPoint point);
    /// Asked in turn for the tooltip at a position, after the marks and before the model.
    std::vector<std::function<QString(Position)>> describers;
    /// For one of them that takes a while: shows the tooltip that was last asked for, if the mouse has stayed.
    void showLateToolTip(const QString &text);

Q_SIGNALS:
    void caretMoved();
    void scrolled();
    /// Something for the status bar.
    void notice(const QString &message);

protected:
    void paintEvent(QPaintEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    void showEvent(QShowEvent *event) override;
    void wheelEvent(QWheelEvent *event) override;
    void focusInEvent(QFocusEvent *event) override;
    void focusOutEvent(QFocusEvent *event) override;
    bool viewportEvent(QEvent *event) override;
    void scrollContentsBy(int dx, int dy) override;

    /// Keeps caretMoved() back while a change of this view's own is made, after which the cursors are set.
    bool m_isChanging = false;

private:
    void applyAppearance();
    void placeGutter();
    void followEdit(const TextChange &change);
    void followFolds();
    void noteCaret();
    void noteScroll();
    void scrollToCaret(Scroll scroll, bool isOnNewLine);
    void restartBlinking();
    void repaintCursorLines();
    void repaintAll();
    void repaintSoon();

    TextModel &m_model;
    Appearance &m_appearance;
    Marks m_marks{m_model};
    Folds m_folds{m_model};
    Screen m_picture{m_model, m_folds};
    Scroller m_scroller{*this, m_picture, m_folds};
    Gutter *m_gutter;
    Cursors m_cursors;
    int m_cursorsRevision = 0; ///< That of the text which they refer to.
    int m_caretLine = 0;
    Position m_caretColumn = 0;
    Screen::Place m_notedTop;
    int m_notedLeft = 0;
    HeaderFinder m_findHeaders;
    LineNotes m_lineNotes;
    std::optional<Position> m_dropPlace;
    Scroll m_scrollWhenShown = Scroll::Not;
    QPoint m_hovered; ///< Where on the screen the last tooltip was asked for.
    int m_wheelRest = 0;
    QTimer m_laterRepaint;
    QTimer m_blink;
    bool m_alwaysWraps = false;
    bool m_showsCarets = true;
};

} // namespace kernelpad

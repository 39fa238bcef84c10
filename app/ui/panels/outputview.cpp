#include "ui/panels/outputview.h"

#include "files/lineprefix.h"

#include <QMouseEvent>
#include <QRegularExpression>
#include <QScrollBar>
#include <QSyntaxHighlighter>

namespace kernelpad {
namespace {

class OutputHighlighter : public QSyntaxHighlighter
{
public:
    OutputHighlighter(QTextDocument *document, const Appearance &appearance)
        : QSyntaxHighlighter(document)
        , m_appearance(appearance)
    {
    }

protected:
    void highlightBlock(const QString &text) override
    {
        static const QRegularExpression error(uR"(^[\w.]*Error\b|\b(?:fatal )?error(?=:)|^FAILED)"_s);
        if (const auto match = error.match(text); match.hasMatch())
            setFormat(int(match.capturedStart()), int(match.capturedLength()),
                      m_appearance.scheme().look(Style::Error).colour);
        if (const auto frame = tracebackFrameIn(text)) {
            QTextCharFormat link;
            link.setForeground(m_appearance.scheme().look(Style::Function).colour);
            link.setFontUnderline(true);
            setFormat(frame->range.begin, frame->range.length(), link);
        }
    }

private:
    const Appearance &m_appearance;
};

} // namespace

OutputView::OutputView(Appearance &appearance)
    : m_highlighter(new OutputHighlighter(document(), appearance))
{
    setReadOnly(true);
    setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    setMaximumBlockCount(MostLines);
    setLineWrapMode(NoWrap);
    setFrameShape(NoFrame);
    setAccessibleName(tr("Output"));
    viewport()->setMouseTracking(true);
    const auto applyLook = [this, &appearance] {
        setFont(appearance.font());
        m_highlighter->rehighlight();
    };
    connect(&appearance, &Appearance::changed, this, applyLook);
    applyLook();
}

void OutputView::restart()
{
    clear();
    m_unfinishedLine.clear();
}

void OutputView::print(const QString &text)
{
    constexpr qsizetype LongestLine = 4000;
    QStringList lines;
    for (const QString &line : QString(m_unfinishedLine + text).split(u'\n')) {
        for (qsizetype at = 0; at == 0 || at < line.size(); at += LongestLine)
            lines.append(line.mid(at, LongestLine));
    }
    m_unfinishedLine = lines.back();
    for (QString &line : lines)
        line = asTerminalShows(line);
    QScrollBar *bar = verticalScrollBar();
    const bool isFollowing = bar->value() == bar->maximum();
    QTextCursor cursor(document()->lastBlock());
    cursor.movePosition(QTextCursor::End, QTextCursor::KeepAnchor);
    cursor.insertText(lines.join(u'\n'));
    if (isFollowing)
        bar->setValue(bar->maximum());
}

std::optional<LogPlace> OutputView::linkAt(QPoint point) const
{
    const QTextCursor cursor = cursorForPosition(point);
    const auto frame = tracebackFrameIn(cursor.block().text());
    if (!frame || !frame->range.contains(cursor.positionInBlock()))
        return std::nullopt;
    return frame->place;
}

void OutputView::mouseMoveEvent(QMouseEvent *event)
{
    QPlainTextEdit::mouseMoveEvent(event);
    viewport()->setCursor(linkAt(event->pos()) ? Qt::PointingHandCursor : Qt::IBeamCursor);
}

void OutputView::mouseReleaseEvent(QMouseEvent *event)
{
    QPlainTextEdit::mouseReleaseEvent(event);
    if (const auto place = linkAt(event->pos());
        place && event->button() == Qt::LeftButton && !textCursor().hasSelection())
        Q_EMIT placeChosen(*place);
}

void OutputView::keyPressEvent(QKeyEvent *event)
{
    if (const auto frame = tracebackFrameIn(textCursor().block().text()); frame && event->key() == Qt::Key_Return)
        Q_EMIT placeChosen(frame->place);
    else
        QPlainTextEdit::keyPressEvent(event);
}

} // namespace kernelpad

#pragma once

#include "checks/logs/buildlog.h"
#include "ui/theme/appearance.h"

#include <QPlainTextEdit>

class QSyntaxHighlighter;

namespace kernelpad {

/// The last lines that a program has printed. The frames of a traceback are links.
class OutputView : public QPlainTextEdit
{
    Q_OBJECT

public:
    static constexpr int MostLines = 10'000;

    explicit OutputView(Appearance &appearance);

    void restart();
    void print(const QString &text);

Q_SIGNALS:
    void placeChosen(const kernelpad::LogPlace &place);

protected:
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;

private:
    std::optional<LogPlace> linkAt(QPoint point) const;

    QSyntaxHighlighter *m_highlighter;
    QString m_unfinishedLine; ///< With its colour codes, of which one may be cut off.
};

} // namespace kernelpad

#pragma once

#include <QFrame>

#include <functional>

class QHBoxLayout;

namespace kernelpad {

class StatusLabel;

/// A question or a warning that waits above the text instead of interrupting the typing.
class MessageBar : public QFrame
{
    Q_OBJECT

public:
    struct Choice {
        QString label;
        std::function<void()> action;
    };

    explicit MessageBar(QWidget *parent = nullptr);

    /// Any choice hides the bar before it acts.
    void present(const QString &message, const std::vector<Choice> &choices = {});
    QString message() const;
    /// Whether it shows something that has more than one answer.
    bool isAsking() const { return !isHidden() && m_choiceCount > 1; }

protected:
    void paintEvent(QPaintEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;

private:
    void arrange();

    QHBoxLayout *m_layout = nullptr;
    StatusLabel *m_label = nullptr;
    QWidget *m_buttons = nullptr;
    std::size_t m_choiceCount = 0;
};

} // namespace kernelpad

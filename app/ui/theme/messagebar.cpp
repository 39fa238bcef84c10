#include "ui/theme/messagebar.h"

#include "syntax/colourscheme.h"
#include "ui/theme/statuslabel.h"

#include <QAccessible>
#include <QHBoxLayout>
#include <QPainter>
#include <QPushButton>

namespace kernelpad {

MessageBar::MessageBar(QWidget *parent)
    : QFrame(parent)
{
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    hide();
}

void MessageBar::present(const QString &message, const std::vector<Choice> &choices)
{
    if (!m_label) {
        m_label = new StatusLabel;
        m_label->setForegroundRole(QPalette::WindowText);
        m_label->setAlignment(Qt::AlignLeft | Qt::AlignVCenter);
        m_layout = new QHBoxLayout(this);
        m_layout->setContentsMargins(4, 4, 6, 4);
        m_layout->addWidget(m_label, 1);
    }
    if (m_buttons) {
        m_buttons->hide();
        m_buttons->deleteLater(); // One of them may be what called this.
    }
    m_buttons = new QWidget;
    auto *buttons = new QHBoxLayout(m_buttons);
    buttons->setContentsMargins({});
    for (const Choice &choice : choices) {
        auto *button = new QPushButton(choice.label);
        buttons->addWidget(button);
        connect(button, &QPushButton::clicked, this, [this, action = choice.action] {
            hide();
            if (action)
                action();
        });
    }
    m_layout->addWidget(m_buttons, 0, Qt::AlignRight);
    m_label->say(message);
    m_choiceCount = choices.size();
    setAccessibleName(message);
    show();
    arrange();
    QAccessibleEvent alert(this, QAccessible::Alert);
    QAccessible::updateAccessibility(&alert);
}

/// The buttons go below the message where they would take most of its room.
void MessageBar::arrange()
{
    const bool isNarrow = width() < 2 * m_buttons->sizeHint().width();
    m_layout->setDirection(isNarrow ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight);
}

void MessageBar::resizeEvent(QResizeEvent * /*event*/)
{
    if (m_buttons)
        arrange();
}

QString MessageBar::message() const
{
    return m_label && !isHidden() ? m_label->text() : QString();
}

void MessageBar::paintEvent(QPaintEvent * /*event*/)
{
    const QColor amber(0xe0, 0xa0, 0x20);
    QPainter painter(this);
    painter.fillRect(rect(), mixed(palette().base().color(), amber, 0.18F));
    painter.fillRect(0, 0, 3, height(), amber);
}

} // namespace kernelpad

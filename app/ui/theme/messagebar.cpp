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
        auto *row = new QHBoxLayout(this);
        row->setContentsMargins(4, 4, 6, 4);
        row->addWidget(m_label, 1);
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
    layout()->addWidget(m_buttons);
    m_label->say(message);
    m_choiceCount = choices.size();
    setAccessibleName(message);
    show();
    QAccessibleEvent alert(this, QAccessible::Alert);
    QAccessible::updateAccessibility(&alert);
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

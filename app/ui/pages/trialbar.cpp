#include "ui/pages/trialbar.h"

#include "ui/theme/icons.h"

#include <QAction>
#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>

namespace kernelpad {

TrialBar::TrialBar()
    : m_grid(new QGridLayout(this))
{
    constexpr QMargins Around{8, 4, 6, 4};
    constexpr int Between = 8;
    m_grid->setContentsMargins(Around);
    m_grid->setHorizontalSpacing(Between);
    m_grid->setVerticalSpacing(2);
    setAccessibleName(tr("Trial values"));
    hide();
}

void TrialBar::setDocument(Document *document)
{
    if (document == m_document && document)
        return;
    m_document.clear(); // A box that loses the focus as it goes must not commit.
    for (const Entry &entry : std::exchange(m_entries, {}))
        delete entry.widget;
    m_document = document;
    for (const QString &name : document ? document->analyser().trials().keys() : QStringList())
        boxOf(name)->setText(document->analyser().trials().value(name).join(u", "));
    arrange();
}

QLineEdit *TrialBar::boxOf(const QString &name)
{
    constexpr int WidestName = 140;
    if (const auto found = std::ranges::find(m_entries, name, &Entry::name); found != m_entries.end())
        return found->box;
    auto *widget = new QWidget(this);
    auto *label = new QLabel(fontMetrics().elidedText(name, Qt::ElideRight, WidestName) + u" ="_s);
    label->setTextFormat(Qt::PlainText);
    auto *box = new QLineEdit;
    box->setAccessibleName(tr("Trial values of %1").arg(name));
    box->setPlaceholderText(tr("value to try"));
    box->setToolTip(
        tr("Enter applies it. The file does not change.\nValues parted by commas get a row each under Machine Code."));
    QAction *removal = box->addAction(themedIcon(u"close"), QLineEdit::TrailingPosition);
    removal->setText(tr("Remove"));
    auto *row = new QHBoxLayout(widget);
    row->setContentsMargins({});
    row->setSpacing(4);
    row->addWidget(label);
    row->addWidget(box, 1);
    connect(box, &QLineEdit::editingFinished, this, &TrialBar::commit);
    connect(
        removal, &QAction::triggered, this, [this, name] { remove(name); }, Qt::QueuedConnection);
    m_entries.push_back({name, widget, box});
    arrange();
    return box;
}

void TrialBar::arrange()
{
    constexpr int Columns = 2;
    for (int index = 0; index < countOf(m_entries); ++index) {
        m_grid->removeWidget(m_entries[index].widget);
        m_grid->addWidget(m_entries[index].widget, index / Columns, index % Columns);
        m_entries[index].widget->show();
    }
    setVisible(!m_entries.empty());
}

void TrialBar::offer(const QStringList &names)
{
    constexpr int MostUnasked = 8;
    for (const QString &name : names.mid(0, MostUnasked))
        boxOf(name);
}

void TrialBar::edit(const QString &name, const QString &suggestion)
{
    QLineEdit *box = boxOf(name);
    if (box->text().isEmpty())
        box->setText(suggestion);
    box->setFocus();
}

void TrialBar::remove(const QString &name)
{
    const auto found = std::ranges::find(m_entries, name, &Entry::name);
    if (found == m_entries.end())
        return;
    QWidget *widget = found->widget;
    m_entries.erase(found);
    delete widget;
    arrange();
    commit();
}

void TrialBar::commit()
{
    Trials trials;
    for (const Entry &entry : m_entries) {
        if (const QStringList values = trialValuesIn(entry.box->text()); !values.empty())
            trials.insert(entry.name, values);
    }
    if (m_document)
        m_document->analyser().setTrials(trials);
}

} // namespace kernelpad

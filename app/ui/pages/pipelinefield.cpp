#include "ui/pages/pipelinefield.h"

#include "ide/cancellation.h"
#include "text/characters.h"
#include "ui/theme/rowdelegate.h"

#include <QAbstractItemView>
#include <QKeyEvent>

namespace kernelpad {

PipelineField::PipelineField()
    : m_listing([this](const std::vector<OfferedPass> &passes) { takePasses(passes); }, Lane::Compiler)
{
    setPlaceholderText(tr("Passes, flags, or a pipeline such as func.func(cse)"));
    setAccessibleName(tr("Pipeline"));
    m_completer.setWidget(this);
    m_completer.setFilterMode(Qt::MatchContains);
    m_completer.setCaseSensitivity(Qt::CaseInsensitive);
    m_completer.popup()->setItemDelegate(new RowDelegate(m_completer.popup()));
    m_completer.popup()->installEventFilter(this);
    connect(this, &QLineEdit::textEdited, this, &PipelineField::offerNames);
    connect(&m_completer, qOverload<const QString &>(&QCompleter::activated), this, &PipelineField::complete);
}

void PipelineField::setChosenTool(const QString &chosen)
{
    if (std::exchange(m_chosenTool, chosen) == chosen)
        return;
    m_listing.start([chosen](Progress &progress) {
        const auto tool = optToolOf(chosen);
        return tool ? passesOfTool(*tool, cancelledWith(progress)) : std::vector<OfferedPass>();
    });
}

void PipelineField::takePasses(const std::vector<OfferedPass> &passes)
{
    m_passes.clear();
    for (const OfferedPass &pass : passes) {
        auto *item = new QStandardItem(pass.name);
        item->setData(pass.summary, RowDelegate::RemarkRole);
        m_passes.appendRow(item);
    }
}

/// Empty among the options of a pass.
Range PipelineField::nameAtCursor() const
{
    const QString all = text();
    const QStringView before = QStringView(all).first(cursorPosition());
    if (before.count(u'{') > before.count(u'}'))
        return {};
    const auto isOfName = [](QChar c) { return isWordCharacter(c) || c == u'-'; };
    const Offset end = skipWhile(all, cursorPosition(), isOfName);
    const Offset begin = skipWhile(all, skipBackWhile(all, end, isOfName), [](QChar c) { return c == u'-'; });
    return characterAt(all, begin - 1) == u'=' || characterAt(all, begin - 1) == u'.' ? Range() : Range{begin, end};
}

void PipelineField::offerNames()
{
    const QString name = nameAtCursor().of(text()).toString();
    m_completer.setCompletionPrefix(name);
    if (name.isEmpty() || m_completer.completionCount() == 0 || !m_passes.findItems(name).empty()) {
        m_completer.popup()->hide();
        Q_EMIT typed();
        return;
    }
    m_completer.complete();
    m_completer.popup()->setCurrentIndex(m_completer.completionModel()->index(0, 0));
}

void PipelineField::complete(const QString &name)
{
    const Range typedName = nameAtCursor();
    setSelection(typedName.begin, typedName.length());
    insert(name);
}

/// The completer passes Tab on to here, and accepts the name unless that has moved the focus.
bool PipelineField::focusNextPrevChild(bool next)
{
    return !m_completer.popup()->isVisible() && QLineEdit::focusNextPrevChild(next);
}

void PipelineField::keyPressEvent(QKeyEvent *event)
{
    if (event->key() == Qt::Key_Tab && m_completer.popup()->isVisible())
        event->ignore();
    else
        QLineEdit::keyPressEvent(event);
}

bool PipelineField::eventFilter(QObject *watched, QEvent *event)
{
    // What is left half typed when the list closes is the pipeline after all.
    if (event->type() == QEvent::Hide)
        Q_EMIT typed();
    return QLineEdit::eventFilter(watched, event);
}

} // namespace kernelpad

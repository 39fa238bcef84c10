#include "ui/editor/valuespotlight.h"

#include <QKeyEvent>

namespace kernelpad {

ValueSpotlight &ValueSpotlight::of(CodeEditor &editor)
{
    auto *spotlight = editor.findChild<ValueSpotlight *>();
    return spotlight ? *spotlight : *new ValueSpotlight(editor);
}

ValueSpotlight::ValueSpotlight(CodeEditor &editor)
    : QObject(&editor)
    , m_editor(editor)
    , m_job([this](const Result<MlirContext::Flow> &flow) { take(flow); })
{
    editor.installEventFilter(this);
    connect(&editor.model(), &TextModel::edited, this, [this](const TextChange &change) {
        if (!change.isLoading)
            dismiss();
    });
}

void ValueSpotlight::show()
{
    m_editor.model().whenSettled(this, [this] {
        if (const auto context = MlirContext::at(m_editor.model(), m_editor.caret()))
            m_job.start([context = *context] { return context.flow(); });
        else
            take(Error{tr("Values are followed only in MLIR.")});
    });
}

void ValueSpotlight::take(const Result<MlirContext::Flow> &flow)
{
    dismiss();
    if (!flow) {
        Q_EMIT m_editor.notice(flow.error().message);
        return;
    }
    const auto place = [this](Marks::Layer layer,
                              std::initializer_list<std::pair<Mark::Kind, std::span<const Extent>>> groups) {
        std::vector<Mark> marks;
        for (const auto &[kind, extents] : groups) {
            for (const Extent extent : extents)
                marks.push_back({extent, kind, {}});
        }
        std::ranges::sort(marks, {}, [](const Mark &mark) { return mark.extent.begin; });
        m_editor.marks().set(layer, std::move(marks));
    };
    using enum Mark::Kind;
    place(Marks::Layer::Linked, {{Match, flow->own}, {Source, flow->sources}, {Dependant, flow->dependants}});
    place(Marks::Layer::Spotlight, {{Lit, flow->operations}});
    m_isShown = true;
    QString summary =
        tr("%1 depends on %2 (blue), and %3 on it (orange).")
            .arg(flow->name, tr("%n value(s)", nullptr, flow->sourceCount), QString::number(flow->dependantCount));
    if (flow->carriedCount > 0)
        summary += tr(" A loop makes %1 of the blue depend on it too.").arg(flow->carriedCount);
    Q_EMIT m_editor.notice(summary + tr(" Escape shows all again."));
}

void ValueSpotlight::dismiss()
{
    m_job.cancel();
    if (!std::exchange(m_isShown, false))
        return;
    m_editor.marks().set(Marks::Layer::Linked, {});
    m_editor.marks().set(Marks::Layer::Spotlight, {});
    Q_EMIT m_editor.notice({});
}

bool ValueSpotlight::eventFilter(QObject * /*watched*/, QEvent *event)
{
    if (event->type() == QEvent::KeyPress && static_cast<QKeyEvent *>(event)->key() == Qt::Key_Escape)
        dismiss();
    return false;
}

} // namespace kernelpad

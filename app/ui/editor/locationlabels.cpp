#include "ui/editor/locationlabels.h"

#include "ide/mlircontext.h"
#include "ir/lineforms.h"
#include "ir/locationtable.h"

#include <QPointer>

namespace kernelpad {

LocationLabels::LocationLabels(CodeView &view)
    : QObject(&view)
    , m_view(view)
    , m_job([this](const Labels &labels) {
        m_labels.insert(labels);
        m_view.picture().invalidate();
        m_view.viewport()->update();
    })
{
    constexpr int PauseMs = 20;
    m_pause.setSingleShot(true);
    m_pause.setInterval(PauseMs);
    connect(&m_pause, &QTimer::timeout, this, &LocationLabels::lookUp);
    connect(&view.model(), &TextModel::edited, this, [this](const TextChange &change) {
        // They stay while the user types, unless the edit may be of what they stand for.
        const Buffer &text = m_view.model().text();
        const Extent edited = change.shifts.hullAfter();
        const bool keeps = text.lineAt(edited.end) == change.firstLine
                           && text.at(text.lineStart(change.firstLine)) != u'#'
                           && change.shifts.hullBefore().length() <= 1 && edited.length() <= 1;
        m_job.cancel();
        const Labels earlier = std::exchange(m_labels, {});
        for (const auto &[place, label] : earlier.asKeyValueRange()) {
            if (keeps && !text.lineExtent(change.firstLine).touches(change.shifts.map(place)))
                m_labels.insert(change.shifts.map(place), label);
        }
    });
    view.picture().labelHidden = [self = QPointer(this)](Extent hidden) {
        return self ? self->labelOf(hidden) : QString();
    };
}

QString LocationLabels::labelOf(Extent hidden)
{
    const QString text =
        m_view.model().text().slice({hidden.begin, std::min(hidden.end, hidden.begin + ir::HeadLength)});
    if (!text.startsWith(u"loc(#"))
        return text.startsWith(u"loc(") ? ir::LocationTable().labelOf(text) : QString();
    if (!m_labels.contains(hidden.begin) && !m_job.isBusy())
        m_pause.start();
    return m_labels.value(hidden.begin);
}

void LocationLabels::lookUp()
{
    constexpr int MostKept = 20'000;
    constexpr Position LongestRead = 1'000'000;
    const TextModel &model = m_view.model();
    if (m_labels.size() > MostKept)
        m_labels.clear();
    // Each dump on screen has aliases of its own.
    std::vector<std::pair<MlirContext, Extent>> parts;
    Labels unresolved;
    for (const Screen::Row &row : m_view.picture().rows()) {
        const Extent line = row.line->extent();
        const bool isApart = parts.empty() || ir::separatesInputs(row.line->elided().shown())
                             || line.begin > parts.back().second.end + 1;
        for (const Range hidden : row.line->elided().hidden())
            unresolved.insert(line.begin + hidden.begin, {});
        const Extent read{std::max(line.begin, line.end - LongestRead), line.end};
        if (!isApart && read == line)
            parts.back().second.end = line.end;
        else if (const auto context = MlirContext::at(model, read.begin))
            parts.emplace_back(*context, read);
    }
    m_job.start([parts, unresolved](Progress &progress) {
        Labels labels = unresolved;
        for (const auto &[context, lines] : parts) {
            if (const auto found = context.labelsOfLocations(lines, progress))
                labels.insert(*found);
        }
        return labels;
    });
}

} // namespace kernelpad

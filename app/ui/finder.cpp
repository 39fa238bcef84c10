#include "ui/finder.h"

namespace kernelpad {

EditorFinder::EditorFinder(CodeEditor &editor)
    : m_editor(editor)
    , m_job([this](std::vector<Range> matches) { take(std::move(matches)); })
{
    constexpr int PauseMs = 60;
    m_pause.setSingleShot(true);
    m_pause.setInterval(PauseMs);
    const auto searchAgain = [this] {
        if (!m_search)
            return;
        m_job.cancel();
        m_pause.start();
    };
    connect(&m_pause, &QTimer::timeout, this, &EditorFinder::start);
    connect(&editor.model(), &TextModel::edited, this, searchAgain);
    connect(&editor.model(), &TextModel::restyled, this, [this, searchAgain] {
        if (m_isInKernelsOnly)
            searchAgain();
    });
    connect(&editor, &CodeView::caretMoved, this, &EditorFinder::reportStatus);
}

void EditorFinder::setSearch(std::optional<Search> search, bool isInKernelsOnly)
{
    m_search = std::move(search);
    m_isInKernelsOnly = isInKernelsOnly;
    m_jumps = true;
    if (m_search)
        return start();
    m_pause.stop();
    m_job.cancel();
    take({});
}

void EditorFinder::start()
{
    m_pause.stop();
    const Colouring &colouring = m_editor.model().colouring();
    const auto scopes =
        m_isInKernelsOnly && colouring.analysis() ? std::optional(colouring.regionRanges()) : std::nullopt;
    m_job.start(
        [search = m_search.value(), text = colouring.text().string(), scopes] { return search.findAll(text, scopes); });
}

void EditorFinder::finish()
{
    if (m_isInKernelsOnly)
        m_editor.model().settle();
    if (m_pause.isActive())
        start();
    m_job.wait();
}

void EditorFinder::take(std::vector<Range> matches)
{
    m_matches = std::move(matches);
    std::vector<Mark> marks;
    marks.reserve(m_matches.size());
    for (const Range range : m_matches)
        marks.push_back({range});
    m_editor.marks().set(Marks::Layer::Matches, std::move(marks));
    const Offset from = m_editor.selection().range().begin;
    const auto around = std::ranges::partition_point(m_matches, [from](Range match) { return match.end < from; });
    const bool isOnMatch = m_editor.selection().isEmpty() && around != m_matches.end() && around->touches(from);
    const auto first = nextMatch(m_matches, {isOnMatch ? around->begin : from, -1}, false);
    if (std::exchange(m_jumps, false) && first)
        m_editor.select(Selection::of(m_matches[*first]), CodeView::Scroll::ToCentre);
    reportStatus();
}

void EditorFinder::reportStatus()
{
    const Range selected = m_editor.selection().range();
    const auto current = std::ranges::lower_bound(m_matches, selected.begin, {}, &Range::begin);
    if (m_matches.empty())
        Q_EMIT statusChanged(m_search ? tr("No matches") : QString());
    else if (current != m_matches.end() && *current == selected)
        Q_EMIT statusChanged(tr("%1 of %2").arg(current - m_matches.begin() + 1).arg(m_matches.size()));
    else
        Q_EMIT statusChanged(m_matches.size() == 1 ? tr("1 match") : tr("%1 matches").arg(m_matches.size()));
}

void EditorFinder::step(bool isBackward)
{
    finish();
    if (const auto index = nextMatch(m_matches, m_editor.selection().range(), isBackward))
        m_editor.select(Selection::of(m_matches[*index]), CodeView::Scroll::ToCentre);
}

void EditorFinder::replace(const QString &replacement, bool all)
{
    finish();
    const Range selected = m_editor.selection().range();
    if (!m_search || m_matches.empty())
        return;
    if (!all && std::ranges::count(m_matches, selected) == 0)
        return step(false);
    const auto edits =
        m_search->replacements(m_editor.model().text().string(), all ? m_matches : std::vector{selected}, replacement);
    const Offset caret = all ? Shifts(edits).map(selected.begin) : edits.front().inserted().end;
    if (!m_editor.perform({{edits}, Selection::at(caret)}))
        return;
    if (all)
        Q_EMIT m_editor.notice(edits.size() == 1 ? tr("Replaced 1 match.")
                                                 : tr("Replaced %1 matches.").arg(edits.size()));
    else
        step(false);
}

} // namespace kernelpad

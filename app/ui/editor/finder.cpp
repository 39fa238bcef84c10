#include "ui/editor/finder.h"

#include "document/document.h"

namespace kernelpad {
namespace {

Search::IsWanted reportingTo(Progress &progress)
{
    return [&progress](double share) { return progress.report(share); };
}

} // namespace

Finder::Finder(CodeEditor &editor)
    : m_editor(editor)
    , m_finding([this](Result<Matches> matches) { take(std::move(matches)); })
    , m_lookingAhead([this](const Result<std::vector<Extent>> &matches) { takeAhead(matches); })
    , m_replacing([this](Result<Replaced> replaced) { takeReplaced(std::move(replaced)); })
{
    constexpr int ProgressMs = 150;
    constexpr int PauseMs = 60;
    m_progress.setInterval(ProgressMs);
    m_pause.setSingleShot(true);
    m_pause.setInterval(PauseMs);
    connect(&m_progress, &QTimer::timeout, this, &Finder::reportProgress);
    connect(&m_pause, &QTimer::timeout, this, &Finder::start);
    connect(&editor.model(), &TextModel::edited, this, &Finder::followEdit);
    connect(&editor.model(), &TextModel::restyled, this, [this] {
        if (m_isInKernelsOnly && !m_replacing.isBusy())
            searchAgain();
    });
    connect(&editor.model(), &TextModel::settled, this, [this] {
        if (m_waitsForText)
            start();
    });
    // Queued, because a view may hear of an edit, and move its cursors, before this does.
    connect(&editor.model(), &TextModel::settled, this, &Finder::proceed, Qt::QueuedConnection);
    connect(&editor, &CodeView::caretMoved, this, &Finder::proceed, Qt::QueuedConnection);
    connect(&editor, &CodeView::scrolled, this, &Finder::proceed, Qt::QueuedConnection);
}

void Finder::setSearch(std::optional<Search> search, bool isInKernelsOnly)
{
    stop();
    m_search = std::move(search);
    m_isInKernelsOnly = isInKernelsOnly;
    m_moves.clear();
    m_toReplace.reset();
    if (m_search) {
        m_moves.push_back(Move::ToNearest);
        return start();
    }
    mark({});
    Q_EMIT statusChanged({});
}

void Finder::step(bool isBackward)
{
    if (!m_matches && !isSearching())
        return;
    m_moves.push_back(isBackward ? Move::Backward : Move::Forward);
    if (!m_matches && !isBackward)
        lookAhead();
    proceed();
}

void Finder::replace(const QString &replacement, bool all)
{
    if (!m_search || m_replacing.isBusy())
        return;
    m_toReplace = Replacing{replacement, all};
    if (!m_matches && !isSearching()) // It failed, and will say why again.
        start();
    m_editor.model().whenSettled(this, [this] { proceed(); });
}

Search Finder::scopedSearch() const
{
    const Colouring &colouring = m_editor.model().colouring();
    const bool hasScopes = m_isInKernelsOnly && colouring.analysis();
    return m_search.value().within(hasScopes ? Search::Scopes(colouring.regionRanges()) : std::nullopt);
}

Position Finder::focus() const
{
    const Position selected = m_editor.selection().extent().begin;
    if (!m_moves.empty() || m_toReplace)
        return selected;
    const Extent visible = m_editor.visibleExtent();
    return visible.touches(selected) ? selected : visible.begin;
}

bool Finder::isSearching() const
{
    return m_waitsForText || m_pause.isActive() || m_finding.isBusy() || m_replacing.isBusy();
}

void Finder::followEdit(const TextChange &change)
{
    if (!change.isLoading && m_editor.hasFocus()) // Or the next key could replace a match that is selected late.
        m_moves.clear();
    if (!change.isLoading || !m_waitsForText)
        searchAgain();
    else if (!m_editor.model().isLoading())
        start();
}

void Finder::searchAgain()
{
    if (!m_search)
        return;
    if (m_replacing.isBusy())
        Q_EMIT m_editor.notice(tr("The text changed during the search, so nothing was replaced."));
    stop();
    m_pause.start();
}

void Finder::stop()
{
    m_pause.stop();
    m_progress.stop();
    m_finding.cancel();
    m_lookingAhead.cancel();
    m_replacing.cancel();
    m_waitsForText = false;
    m_matches.reset();
}

void Finder::start()
{
    stop();
    m_progress.start();
    m_waitsForText = m_editor.model().isLoading();
    if (m_waitsForText)
        reportProgress();
    else
        m_finding.start([search = scopedSearch(), text = m_editor.model().text(), focus = focus()](Progress &progress) {
            return Matches::find(search, text, focus, reportingTo(progress));
        });
    lookAhead();
}

/// In a long text the next match is usually found well before the last.
void Finder::lookAhead()
{
    constexpr Position SearchedAtOnce = 4'000'000;
    const TextModel &model = m_editor.model();
    if (!model.isLoading() && model.text().length() <= SearchedAtOnce)
        return;
    m_lookingAhead.start([search = scopedSearch(), text = model.text(), from = focus()](Progress &progress) {
        return matchesAhead(search, text, from, reportingTo(progress));
    });
}

void Finder::takeAhead(const Result<std::vector<Extent>> &matches)
{
    if (!matches) // The whole search will tell.
        return;
    mark(*matches);
    if (m_moves.empty() || m_moves.front() == Move::Backward)
        return;
    const Extent selected = m_editor.selection().extent();
    const auto match =
        m_moves.front() == Move::Forward ? matchAfter(*matches, selected) : matchAtOrAfter(*matches, selected);
    if (!match)
        return;
    m_moves.pop_front();
    m_editor.select(Selection::of(*match), CodeView::Scroll::ToCentre);
    if (!m_moves.empty())
        lookAhead();
}

void Finder::take(Result<Matches> matches)
{
    m_lookingAhead.cancel();
    if (matches) {
        m_matches = std::move(*matches);
        mark(m_matches->marked());
        return proceed();
    }
    stop();
    m_moves.clear();
    m_toReplace.reset();
    mark({});
    Q_EMIT m_editor.notice(matches.error().message);
    Q_EMIT statusChanged(tr("Not searched"));
}

void Finder::mark(std::span<const Extent> matches)
{
    std::vector<Mark> marks;
    marks.reserve(matches.size());
    for (const Extent extent : matches)
        marks.push_back({extent});
    m_editor.marks().set(Marks::Layer::Matches, std::move(marks));
}

void Finder::proceed()
{
    if (!m_matches || isSearching())
        return;
    const Matches &matches = *m_matches;
    while (!m_moves.empty() && matches.covers(focus()))
        move(matches);
    if (!matches.covers(focus())) {
        m_progress.start();
        return m_finding.start(
            [matches, focus = focus()](Progress &progress) { return matches.around(focus, reportingTo(progress)); });
    }
    if (m_toReplace && m_editor.model().isSettled())
        startReplacing(matches, *std::exchange(m_toReplace, std::nullopt));
    if (!isSearching())
        reportOutcome();
}

void Finder::move(const Matches &matches)
{
    const Move asked = m_moves.front();
    m_moves.pop_front();
    const Extent selected = m_editor.selection().extent();
    auto match = asked == Move::ToNearest ? matchAtOrAfter(matches.held(), selected) : std::nullopt;
    if (!match)
        match = matches.next(selected, asked == Move::Backward);
    if (match)
        m_editor.select(Selection::of(*match), CodeView::Scroll::ToCentre);
}

void Finder::startReplacing(const Matches &matches, const Replacing &replacing)
{
    const Extent selected = m_editor.selection().extent();
    if (matches.count() == 0)
        return;
    if (!replacing.isOfAll && !matches.indexOf(selected))
        return step(false);
    m_replacesAll = replacing.isOfAll;
    m_progress.start();
    const auto *buffer = qobject_cast<const TextBuffer *>(&m_editor.model());
    const auto ending = buffer && replacing.isOfAll ? std::optional(buffer->lineEnding()) : std::nullopt;
    m_replacing.start([search = scopedSearch(), text = m_editor.model().text(), matches, selected, replacing, ending,
                       cells = m_editor.model().colouring().cells()](Progress &progress) -> Result<Replaced> {
        auto edits = replacing.isOfAll ? search.replacements(text, replacing.replacement, reportingTo(progress))
                                       : matches.replacementOf(selected, replacing.replacement, reportingTo(progress));
        if (!edits)
            return edits.error();
        if (replacing.isOfAll && !cells.isEmpty()) // Outputs are found, but not replaced in.
            std::erase_if(*edits, [&cells](const Edit &edit) { return !cells.isSource(edit.range); });
        const int count = countOf(*edits);
        if (!ending || count == 0)
            return Replaced{count, Change{std::move(*edits)}};
        auto workedOut = WorkedOut::of(text, *edits, *ending);
        if (!workedOut)
            return workedOut.error();
        return Replaced{count, std::move(*workedOut)};
    });
}

void Finder::takeReplaced(Result<Replaced> replaced)
{
    if (!replaced) {
        Q_EMIT m_editor.notice(replaced.error().message);
    } else if (const int count = replaced->count; count > 0 && make(std::move(*replaced))) {
        if (m_replacesAll)
            Q_EMIT m_editor.notice(tr("Replaced %n match(es).", nullptr, count));
        else
            step(false);
    }
    proceed();
}

bool Finder::make(Replaced replaced)
{
    const Position selected = m_editor.selection().extent().begin;
    if (auto *change = std::get_if<Change>(&replaced.edits)) {
        const Position caret =
            m_replacesAll ? Shifts(change->edits).map(selected) : change->edits.front().inserted().end;
        return m_editor.perform({std::move(*change), Selection::at(caret)});
    }
    auto &workedOut = std::get<WorkedOut>(replaced.edits);
    const Cursors after(Selection::at(workedOut.patch.shifts.map(selected)));
    const Result<> applied = qobject_cast<TextBuffer *>(&m_editor.model())->applyWorkedOut(std::move(workedOut));
    m_editor.takeCursors(applied ? Result<Cursors>(after) : applied.error());
    return bool(applied);
}

void Finder::reportProgress()
{
    if (m_waitsForText)
        Q_EMIT statusChanged(tr("Reading the file…"));
    else if (m_replacing.isBusy())
        Q_EMIT statusChanged(tr("Replacing… %1%").arg(m_replacing.percent()));
    else if (m_finding.isBusy())
        Q_EMIT statusChanged(tr("Searching… %1%").arg(m_finding.percent()));
}

void Finder::reportOutcome()
{
    m_progress.stop();
    const qint64 count = m_matches.value().count();
    const int forPlural = count == 1 ? 1 : 2; // The count itself may not fit.
    const auto index = m_matches.value().indexOf(m_editor.selection().extent());
    const QString found =
        index ? tr("%1 of %2").arg(*index + 1).arg(count) : tr("%1 match(es)", nullptr, forPlural).arg(count);
    const auto *document = qobject_cast<const Document *>(&m_editor.model());
    if (document && !document->loadingFault().isEmpty())
        Q_EMIT statusChanged(tr("%1 in the part that was read").arg(found));
    else
        Q_EMIT statusChanged(count == 0 ? tr("No matches") : found);
}

} // namespace kernelpad

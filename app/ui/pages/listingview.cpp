#include "ui/pages/listingview.h"

#include <QScopedValueRollback>

namespace kernelpad {

ListingView::ListingView(Appearance &appearance)
    : m_panel(std::make_unique<EditorPanel>(m_text, appearance))
{
    m_panel->editor().setAccessibleName(tr("Machine code"));
    connect(&m_panel->editor(), &CodeView::caretMoved, this, &ListingView::followListing);
}

ListingView::~ListingView()
{
    m_panel->editor().disconnect(this);
    if (m_source)
        m_source->setLineNotes({});
}

void ListingView::link(Tuner *tuner, CodeEditor *source)
{
    if (tuner == m_tuner && source == m_source)
        return;
    if (m_tuner)
        m_tuner->disconnect(this);
    if (m_source) {
        m_source->disconnect(this);
        m_source->model().disconnect(this);
        m_source->setLineNotes({});
    }
    m_tuner = tuner;
    m_source = source;
    m_listing = {};
    m_function = -1;
    m_text.set({}, Language::Text);
    if (!tuner || !source)
        return;
    connect(tuner, &Tuner::listingChanged, this, &ListingView::takeListing);
    connect(source, &CodeView::caretMoved, this, &ListingView::followSource);
    connect(&source->model(), &TextModel::edited, this, &ListingView::showCounts);
    takeListing();
}

void ListingView::setShowsDirectives(bool shows)
{
    m_showsDirectives = shows;
    takeListing();
}

void ListingView::takeListing()
{
    if (!m_tuner || !m_source)
        return;
    const Listing *listing = m_tuner->listing();
    // The last SASS stays until the next is there.
    if (!listing && m_tuner->code() && m_tuner->isBusy() && m_listing.language == Language::Sass)
        return;
    const QString earlier = symbol();
    m_listing = !listing ? Listing() : m_showsDirectives ? *listing : listing->tidied();
    {
        const QScopedValueRollback leading(m_isLeading, true);
        m_panel->editor().marks().set(Marks::Layer::Uses, {});
        m_text.set(m_listing.text(), m_listing.language);
    }
    m_function = static_cast<int>(m_listing.symbols.indexOf(earlier));
    setFunction(functionAt(m_source->caret()));
    const int top = m_panel->editor().picture().top().line;
    if (top >= countOf(m_listing.lines) || m_listing.lines[top].function != m_function)
        showHeading();
    followSource();
}

/// Of the instances of a template, the one that is shown stays.
int ListingView::functionAt(Position source) const
{
    const Buffer &text = m_source->model().text();
    const Position end = text.lineExtent(text.lineAt(source)).end;
    const KernelResources *found = nullptr;
    for (const KernelResources &kernel :
         m_tuner->code() ? std::span(m_tuner->code()->kernels) : std::span<const KernelResources>()) {
        const Position begin = m_tuner->sourceOf(kernel);
        const bool isLater = found && begin <= end && begin > m_tuner->sourceOf(*found);
        if (!found || isLater || (begin == m_tuner->sourceOf(*found) && kernel.symbol == symbol()))
            found = &kernel;
    }
    return found ? static_cast<int>(m_listing.symbols.indexOf(found->symbol)) : -1;
}

void ListingView::setFunction(int function)
{
    m_function = function;
    m_counts = m_listing.instructionCounts(function);
    showCounts();
    Q_EMIT functionChanged();
}

void ListingView::showCounts()
{
    constexpr int Width = 4;
    if (!m_tuner || !m_source)
        return;
    std::map<int, int> counts;
    for (const auto &[line, count] : m_counts) {
        if (const auto source = m_tuner->sourceOfLine(line))
            counts[m_source->model().text().lineAt(*source)] += count;
    }
    const auto textOf = [counts](int line) {
        return counts.contains(line) ? QString::number(counts.at(line)) : QString();
    };
    m_source->setLineNotes({textOf, Width, tr("Beside each line's number: the instructions that were made from it")});
}

void ListingView::showHeading()
{
    const auto heading = std::ranges::find(m_listing.lines, m_function, &Listing::Line::function);
    const Position start =
        heading == m_listing.lines.end() ? 0 : m_text.text().lineStart(int(heading - m_listing.lines.begin()));
    const QScopedValueRollback leading(m_isLeading, true);
    m_panel->editor().select(Selection::at(start), CodeView::Scroll::Not);
    m_panel->editor().scrollToRow(start, 0);
}

void ListingView::goTo(const KernelResources &kernel)
{
    if (!m_tuner || !m_source)
        return;
    {
        const QScopedValueRollback leading(m_isLeading, true);
        m_source->select(Selection::at(m_tuner->sourceOf(kernel)), CodeView::Scroll::ToCentre);
    }
    if (const qsizetype function = m_listing.symbols.indexOf(kernel.symbol); function >= 0) {
        setFunction(static_cast<int>(function));
        showHeading();
    }
}

std::optional<Position> ListingView::sourceOf(const Listing::Line &line) const
{
    return line.sourceLine ? m_tuner->sourceOfLine(*line.sourceLine) : std::nullopt;
}

void ListingView::followSource()
{
    if (!m_tuner || !m_source)
        return;
    const Buffer &text = m_source->model().text();
    const Extent wanted = text.lineExtent(text.lineAt(m_source->caret()));
    std::vector<Mark> marks;
    std::map<int, Position> firstInFunction;
    for (int index = 0; index < countOf(m_listing.lines); ++index) {
        const Listing::Line &line = m_listing.lines[index];
        if (const auto source = sourceOf(line); source && wanted.touches(*source)) {
            marks.push_back({m_text.text().lineExtent(index), Mark::Kind::Use, {}});
            firstInFunction.try_emplace(line.function, marks.back().extent.begin);
        }
    }
    CodeEditor &editor = m_panel->editor();
    editor.marks().set(Marks::Layer::Uses, std::move(marks));
    if (m_isLeading)
        return;
    // A line of a device function may be in any kernel.
    int function = firstInFunction.contains(m_function) ? m_function : functionAt(m_source->caret());
    if (!firstInFunction.empty() && !firstInFunction.contains(function))
        function = firstInFunction.begin()->first;
    if (function != m_function) {
        setFunction(function);
        showHeading();
    }
    const QScopedValueRollback leading(m_isLeading, true);
    if (firstInFunction.contains(function))
        editor.select(Selection::at(firstInFunction[function]), CodeView::Scroll::ToCentre);
}

void ListingView::followListing()
{
    const int index = m_text.text().lineAt(m_panel->editor().caret());
    if (m_isLeading || !m_tuner || !m_source || index >= countOf(m_listing.lines))
        return;
    const QScopedValueRollback leading(m_isLeading, true);
    const Listing::Line &line = m_listing.lines[index];
    if (line.function >= 0 && line.function != m_function)
        setFunction(line.function);
    if (const auto source = sourceOf(line))
        m_source->select(Selection::at(*source), CodeView::Scroll::ToCentre);
}

} // namespace kernelpad

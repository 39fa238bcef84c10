#include "syntax/colouring.h"

namespace kernelpad {
namespace {

/// So much text takes about a millisecond to lex.
constexpr Position Nearby = 8000;

/// An f-string field, or the part of one that lies on a line.
void appendField(Spans &spans, QStringView source, const python::Field &field, Range part, Offset lineStart)
{
    const Range expression = field.expression.clampedTo(part);
    Spans python;
    Lexer::forThisThread().lex(Language::Python, expression.of(source), {}, python);
    appendSpan(spans, {Range{part.begin, expression.begin}.shifted(-lineStart), Language::Python, Style::SpecialChar});
    appendSpans(spans, python, {0, expression.length()}, expression.begin - lineStart);
    appendSpan(spans, {Range{expression.end, part.end}.shifted(-lineStart), Language::Python, Style::SpecialChar});
}

std::pair<int, int> touching(const std::vector<Range> &ranges, Extent range)
{
    const auto first = std::ranges::partition_point(ranges, [&](Range each) { return each.end < range.begin; });
    const auto last = std::partition_point(first, ranges.end(), [&](Range each) { return each.begin <= range.end; });
    return {static_cast<int>(first - ranges.begin()), static_cast<int>(last - ranges.begin())};
}

} // namespace

Colouring::Colouring(const TextSource &text, Language language)
    : m_text(text)
    , m_language(language)
    , m_host(language, [this](int line) { return hostLine(line); })
    , m_preview(language, [this](int line) { return hostLine(line); })
    , m_cells(language == Language::Notebook ? Cells(text) : Cells())
    , m_sections{{.language = language == Language::Notebook ? Language::Python : language}}
{
}

Colouring::Colouring(const TextSource &text, const Recipe &recipe)
    : Colouring(text, recipe.language)
{
    m_placeholders = recipe.placeholders;
    if (recipe.analysis)
        setAnalysis(recipe.analysis);
}

void Colouring::setAnalysis(SharedAnalysis analysis)
{
    std::vector<Range> regions;
    regions.reserve(analysis->regions.size());
    for (const Region &region : analysis->regions)
        regions.push_back(region.range);
    const auto [before, after] = std::ranges::mismatch(m_regions, regions);
    Position changed = before == m_regions.end() ? m_text.length() : before->begin;
    if (after != regions.end())
        changed = std::min<Position>(changed, after->begin);
    std::vector<Part> sections{m_sections.front()};
    for (const Section &section : analysis->sections)
        sections.push_back({section.range.begin, section.language, section.role});
    const auto [oldPart, newPart] = std::ranges::mismatch(m_sections, sections);
    changed = std::min({changed, oldPart == m_sections.end() ? changed : oldPart->begin,
                        newPart == sections.end() ? changed : newPart->begin});
    m_sections = std::move(sections);
    m_host.invalidateFrom(m_text.lineAt(changed));

    std::erase_if(m_kernels, [&](const auto &entry) {
        return entry.first >= countOf(analysis->kernels)
               || analysis->kernels[entry.first].language != entry.second->language();
    });
    for (const auto &[index, colours] : m_kernels)
        colours->replace(analysis->kernels[index]);
    m_regions = std::move(regions);
    m_analysis = std::move(analysis);
    m_edits.clear();
    m_previewStart.reset();
}

void Colouring::dropAnalysis()
{
    setAnalysis(std::make_shared<Analysis>());
    m_analysis.reset();
}

void Colouring::setKernel(const Kernel &kernel)
{
    std::vector<Range> placeholders;
    for (const Piece &piece : kernel.text.pieces()) {
        if (piece.origin == Origin::Placeholder)
            placeholders.push_back(piece.range);
    }
    if (placeholders != m_placeholders)
        m_host.invalidateFrom(0);
    m_placeholders = std::move(placeholders);
}

void Colouring::noteEdit(const Shifts &shifts)
{
    const Position start = shifts.hullAfter().begin;
    const int line = m_text.lineAt(start);
    m_host.invalidateFrom(line);
    m_preview.invalidateFrom(line);
    m_meanings.noteEdit(shifts);
    if (m_language == Language::Notebook)
        m_cells.noteEdit(m_text, shifts);
    for (Part &section : m_sections)
        section.begin = shifts.map(section.begin);
    if (line < m_previewStart)
        m_previewStart.reset();
    for (Range &region : std::span(m_regions).subspan(touching(m_regions, Extent::at(start)).first))
        region = shifts.map(region);
    for (Range &placeholder : m_placeholders)
        placeholder = shifts.mapWithin(placeholder);
    std::erase_if(m_placeholders, [](Range range) { return range.isEmpty(); });
    if (m_analysis)
        m_edits.emplace_back(shifts, shifts.inverse());
}

Offset Colouring::toAnalysed(Position position) const
{
    for (auto edit = m_edits.rbegin(); edit != m_edits.rend(); ++edit)
        position = edit->second.map(position);
    return narrowed(position);
}

Offset Colouring::fromAnalysed(Offset offset) const
{
    for (const auto &[edit, inverse] : m_edits)
        offset = edit.map(offset);
    return offset;
}

std::pair<int, int> Colouring::regionsIn(Extent extent) const
{
    return touching(m_regions, extent);
}

const Colouring::Part &Colouring::sectionAt(Position position) const
{
    return *std::prev(std::ranges::upper_bound(m_sections.begin() + 1, m_sections.end(), position, {}, &Part::begin));
}

Language Colouring::languageAt(Position position) const
{
    const auto [first, last] = regionsIn(Extent::at(position));
    if (first == last)
        return sectionAt(position).language;
    const Region &region = m_analysis->regions[first];
    const auto isInside = [analysed = toAnalysed(position)](const python::Field &field) {
        return field.range.begin < analysed && analysed < field.range.end;
    };
    return std::ranges::any_of(m_analysis->literals[region.literal].fields, isInside) ? Language::Python
                                                                                      : region.language;
}

std::optional<Style> Colouring::styleOfWholeLine(int line) const
{
    if (m_cells.barOn(m_text, line))
        return Style::Comment;
    const bool isMagic = m_sections.size() > 1 && sectionAt(m_text.lineStart(line)).role == Section::Role::Magic;
    return isMagic ? std::optional(Style::Preprocessor) : std::nullopt;
}

std::optional<Lexer::Line> Colouring::hostLine(int line)
{
    const Extent extent = m_text.lineExtent(line);
    if (m_sections.size() == 1 && m_cells.isEmpty())
        return maskedLine(extent);
    const Part &section = sectionAt(extent.begin);
    if (styleOfWholeLine(line) || section.role == Section::Role::Kernel)
        return Lexer::Line{.language = Language::Text};
    auto masked = maskedLine(extent);
    if (masked) {
        masked->language = section.language;
        masked->startsAfresh = line > 0 && section.begin > m_text.lineStart(line - 1);
    }
    return masked;
}

/// The line as the host's definition gets it: it sees strings with nothing of note in them.
std::optional<Lexer::Line> Colouring::maskedLine(Extent extent) const
{
    const std::vector<Range> &masked = m_analysis ? m_regions : m_placeholders;
    const auto [first, last] = touching(masked, extent);
    if (first == last)
        return Lexer::Line::of(m_text, extent);
    if (m_analysis && masked[first].begin <= extent.begin && masked[first].end > extent.end)
        return std::nullopt;
    QString text = m_text.slice(extent);
    for (int index = first; index < last; ++index)
        maskForLexer(text, partWithin(masked[index], extent), m_language);
    if (m_analysis && masked[last - 1].end > extent.end)
        text += u'\\'; // Keeps a string in single quotes open.
    return Lexer::Line{text};
}

KernelColours &Colouring::coloursOf(int kernel)
{
    constexpr std::size_t MostCached = 64;
    if (m_kernels.size() >= MostCached && !m_kernels.contains(kernel))
        m_kernels.clear();
    auto &colours = m_kernels[kernel];
    if (!colours)
        colours = std::make_unique<KernelColours>(m_analysis->kernels[kernel]);
    return *colours;
}

bool Colouring::appendAnalysed(Spans &spans, const Region &region, Range part, Offset lineStart,
                               QDeadlineTimer deadline)
{
    KernelColours &colours = coloursOf(region.kernel);
    const QStringView source = m_analysis->source;
    const auto &fields = m_analysis->literals[region.literal].fields;
    bool isFinal = true;
    Offset done = part.begin;
    auto field = std::ranges::partition_point(fields, [&](auto &each) { return each.range.end <= part.begin; });
    for (; field != fields.end() && field->range.begin < part.end; ++field) {
        const Range shown = field->range.clampedTo(part);
        isFinal &= colours.appendSourceSpans(spans, source, {done, shown.begin}, lineStart, deadline);
        appendField(spans, source, *field, shown, lineStart);
        done = shown.end;
    }
    return colours.appendSourceSpans(spans, source, {done, part.end}, lineStart, deadline) && isFinal;
}

bool Colouring::appendRegion(Spans &spans, int index, Range part, Offset lineStart, QDeadlineTimer deadline)
{
    const Region &region = m_analysis->regions[index];
    const Range analysed = Range::at(toAnalysed(part.begin), part.length());
    if (m_edits.empty() || (region.range.contains(analysed) && analysed.of(m_analysis->source) == m_text.slice(part)))
        return appendAnalysed(spans, region, analysed, lineStart + analysed.begin - part.begin, deadline);
    // Edited since the analysis, which is on its way: until then the line is coloured on its own.
    Spans alone;
    Lexer::forThisThread().lex(region.language, m_text.slice(part), {}, alone);
    appendSpans(spans, alone, {0, part.length()}, part.begin - lineStart);
    return true;
}

const Spans &Colouring::previewFrom(int start, int line)
{
    if (std::exchange(m_previewStart, start) != start)
        m_preview.startAt(start);
    m_preview.advanceTo(line, QDeadlineTimer::Forever);
    return m_preview.spans(line);
}

/// A definition starts outside any string, so from the nearest one the colours are right without what is above it.
const Spans &Colouring::firstImpression(int line)
{
    constexpr int Farthest = 1000;
    if (!m_analysis)
        return m_host.spans(line);
    const auto &definitions = m_analysis->definitions;
    const auto next = std::ranges::upper_bound(definitions, toAnalysed(m_text.lineExtent(line).end), {},
                                               [](const PythonDefinition &each) { return each.range.begin; });
    const int start = next == definitions.begin() ? 0 : m_text.lineAt(fromAnalysed(std::prev(next)->range.begin));
    if (start == 0 || start > line || line - start > Farthest)
        return m_host.spans(line);
    return previewFrom(start, line);
}

bool Colouring::isOutOfReach(int line) const
{
    // No comment or string of MLIR runs past the end of its line.
    constexpr Position LongestGoneThrough = 32'000'000;
    const int reached = m_host.known().end;
    if (line <= reached || (m_language != Language::Mlir && m_text.length() <= LongestGoneThrough))
        return false;
    return m_text.lineStart(line) - m_text.lineStart(reached) > Nearby;
}

const Spans &Colouring::fromNearby(int line)
{
    const Position start = m_text.lineStart(line);
    const Range known = m_preview.known();
    if (m_previewStart && line >= known.begin && start - m_text.lineStart(std::min(line, known.end)) <= Nearby)
        return previewFrom(*m_previewStart, line);
    return previewFrom(std::min(line, m_text.lineAt(std::max<Position>(0, start - Nearby)) + 1), line);
}

ColouredLine Colouring::line(int line, QDeadlineTimer deadline)
{
    const Extent extent = m_text.lineExtent(line);
    if (const auto style = styleOfWholeLine(line)) {
        Spans whole;
        appendSpan(whole, {{0, narrowed(extent.length())}, Language::Python, *style});
        return {whole};
    }
    const bool isFar = isOutOfReach(line);
    ColouredLine result{.isFinal = isFar || m_host.advanceTo(line, deadline)};
    const Spans *lexed = nullptr;
    if (isFar)
        lexed = &fromNearby(line);
    else
        lexed = result.isFinal ? &m_host.spans(line) : &firstImpression(line);
    const Spans &host = *lexed;
    const std::vector<Range> &overlays = m_analysis ? m_regions : m_placeholders;
    const auto [first, last] = touching(overlays, extent);
    constexpr std::size_t SpansInMostLines = 24;
    result.spans.reserve(std::max(host.size(), SpansInMostLines));
    Offset done = 0;
    for (int index = first; index < last; ++index) {
        const Range range = narrowed(extent);
        const Range part = overlays[index].clampedTo({range.begin + done, range.end});
        appendSpans(result.spans, host, {done, part.begin - range.begin});
        if (m_analysis)
            result.isFinal &= appendRegion(result.spans, index, part, range.begin, deadline);
        else
            appendSpan(result.spans, {part.shifted(-range.begin), Language::Python, Style::SpecialChar});
        done = part.end - range.begin;
    }
    appendSpans(result.spans, host, {done, narrowed(extent.length())});
    // Typed at the edge of a kernel's cell since the analysis.
    if (const Offset covered = result.spans.empty() ? 0 : result.spans.back().range.end; covered < extent.length())
        appendSpan(result.spans, {{covered, narrowed(extent.length())}, sectionAt(extent.begin).language});
    return result;
}

} // namespace kernelpad

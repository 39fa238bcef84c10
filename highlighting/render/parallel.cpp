#include "render/parallel.h"

#include "render/prerendering.h"

#include <QCoreApplication>
#include <QScopeGuard>
#include <QThreadPool>
#include <QtConcurrentMap>
#include <QtConcurrentRun>

namespace kernelpad {
namespace {

struct Part {
    LineRange lines;
    Prerendering early;
    QFuture<void> job;
    Utf8Output output;
    bool endsAtRest = true;
};

/// Cuts before lines that are likely to start in the lexer's first state: unindented ones after a blank line.
std::vector<Part> cutIntoParts(const IndexedText &text, Language language)
{
    // Each part takes a copy of where the regions are, so their number must not grow with the text.
    constexpr int MostParts = 512;
    const int partLength = std::max(64 * 1024, text.length() / MostParts);
    const auto isLikelyAtRest = [&](int line) {
        const QStringView content = text.line(line);
        const bool startsAfresh = !content.isEmpty() && content.front().isLetter() && text.line(line - 1).isEmpty();
        if (language != Language::Python)
            return !holdsKernels(language) && (startsAfresh || language == Language::Mlir);
        return startsAfresh && (content.startsWith(u"def ") || content.startsWith(u"class "));
    };
    std::vector<Part> parts;
    for (int first = 0, end = 0; first < text.lineCount(); first = end) {
        end = text.lineAt(std::min(text.length(), text.lineStart(first) + partLength)) + 1;
        while (end < text.lineCount() && !isLikelyAtRest(end))
            ++end;
        parts.push_back({{first, end}});
    }
    return parts;
}

class ParallelRendering
{
public:
    ParallelRendering(const Renderer &renderer, const IndexedText &text, Language language)
        : m_renderer(renderer)
        , m_text(text)
        , m_recipe{language}
        , m_parts(cutIntoParts(text, language))
    {
    }

    void analyseWhilePrerendering(const std::function<Analysis()> &analyse);
    void run(const std::function<bool(QByteArrayView)> &write);

private:
    std::unique_ptr<Colouring> colouringFrom(const Part &part) const;
    void render(Part &part, Colouring &colouring) const;
    void start(std::span<Part> unwritten);
    void finish(Part &part);

    const Renderer &m_renderer;
    const IndexedText &m_text;
    StringSource m_source{m_text};
    Colouring::Recipe m_recipe;
    std::vector<Part> m_parts;
    /// Set where a cut turned out to lie within a string or a comment, to go on from the last good one.
    std::unique_ptr<Colouring> m_onward;
};

/// The threads besides the calling one. They outlive a text, because each takes a while to load its definitions.
QThreadPool *helpers()
{
    static QThreadPool *const pool = [] {
        auto *made = new QThreadPool(QCoreApplication::instance());
        made->setMaxThreadCount(std::max(1, QThread::idealThreadCount() - 1));
        return made;
    }();
    return pool;
}

void ParallelRendering::analyseWhilePrerendering(const std::function<Analysis()> &analyse)
{
    constexpr qsizetype MostPrerendered = 64LL * 1024 * 1024;
    std::atomic<bool> isTooLate = false;
    std::atomic<qsizetype> prerendered = 0;
    const std::vector likelyLanguages{Language::Python, Language::Cuda};
    const auto prerender = [&](Part &part) {
        if (prerendered >= MostPrerendered || isTooLate)
            return;
        part.early = Prerendering(m_renderer, m_text, part.lines, isTooLate);
        prerendered += part.early.size();
        if (&part == &m_parts.back() && !isTooLate)
            Lexer::forThisThread().load(likelyLanguages);
    };
    QFuture<void> prerendering;
    if (m_parts.size() > 1) {
        Lexer::prepare(likelyLanguages);
        prerendering = QtConcurrent::map(helpers(), m_parts, prerender);
    }
    const auto stop = qScopeGuard([&] {
        isTooLate = true;
        prerendering.waitForFinished();
    });
    m_recipe.analysis = std::make_shared<Analysis>(analyse());
}

std::unique_ptr<Colouring> ParallelRendering::colouringFrom(const Part &part) const
{
    auto colouring = std::make_unique<Colouring>(m_source, m_recipe);
    colouring->hostLines().startAt(part.lines.first);
    return colouring;
}

void ParallelRendering::render(Part &part, Colouring &colouring) const
{
    const auto rangeOf = [this](LineRange lines) {
        return Range{m_text.lineStart(lines.first), m_text.lineRange(lines.end - 1).end};
    };
    LineColours &host = colouring.hostLines();
    const auto isAtRest = [&host](int line) {
        return host.advanceTo(line, QDeadlineTimer::Forever) && host.isAtRest(line);
    };
    int line = part.lines.first;
    const auto renderUpTo = [&](int end) {
        for (; line < end; ++line)
            m_renderer.appendLine(part.output, colouring, line);
    };
    part.output.truncate(0);
    part.output.reserve(4 * qsizetype(rangeOf(part.lines).length()));
    for (const Prerendering::Statement &statement : part.early.statements()) {
        renderUpTo(statement.lines.first);
        if (m_recipe.analysis->regionsIn(rangeOf(statement.lines)).empty() && isAtRest(line)) {
            part.output.append(part.early.outputOf(statement));
            line = statement.lines.end;
            host.startAt(line);
        }
    }
    renderUpTo(part.lines.end);
    part.endsAtRest = line == m_text.lineCount() || isAtRest(line);
}

/// Gives the last of the parts to the helpers, or renders it here if they have enough to do.
void ParallelRendering::start(std::span<Part> unwritten)
{
    Part &part = unwritten.back();
    const auto renderAlone = [this, &part] { render(part, *colouringFrom(part)); };
    const auto busy = std::ranges::count_if(unwritten, [](const Part &each) { return !each.job.isFinished(); });
    if (&part != &m_parts.back() && busy < 3LL * helpers()->maxThreadCount())
        part.job = QtConcurrent::run(helpers(), renderAlone);
    else
        renderAlone();
}

void ParallelRendering::finish(Part &part)
{
    part.job.waitForFinished();
    if (m_onward)
        render(part, *m_onward);
    if (part.endsAtRest)
        m_onward.reset();
    else if (!m_onward)
        m_onward = colouringFrom(part);
}

void ParallelRendering::run(const std::function<bool(QByteArrayView)> &write)
{
    constexpr std::size_t MostUnwritten = 64;
    const auto waitForHelpers = qScopeGuard([this] {
        for (Part &part : m_parts)
            part.job.waitForFinished();
    });
    for (std::size_t written = 0, started = 0; written < m_parts.size();) {
        Part &next = m_parts[written];
        const bool isReady = written < started && next.job.isFinished();
        if (!isReady && started < std::min(m_parts.size(), written + MostUnwritten)) {
            start(std::span(m_parts).first(++started).subspan(written));
            continue;
        }
        finish(next);
        if (!write(next.output.bytes()))
            return;
        next = {};
        ++written;
    }
}

} // namespace

void renderInParallel(const Renderer &renderer, const IndexedText &text, Language language,
                      const std::function<Analysis()> &analyse, const std::function<bool(QByteArrayView)> &write)
{
    ParallelRendering rendering(renderer, text, language);
    if (holdsKernels(language))
        rendering.analyseWhilePrerendering(analyse);
    rendering.run(write);
}

} // namespace kernelpad

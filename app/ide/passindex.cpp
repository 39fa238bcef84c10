#include "ide/passindex.h"

#include "ir/dumpscanner.h"

namespace kernelpad {
namespace {

Position positionOfByte(const Buffer &text, ByteOffset offset)
{
    Measure before;
    for (const SharedChunk &chunk : text.chunks()) {
        if (ByteOffset{before.bytes + chunk->measure().bytes} > offset)
            break;
        before += chunk->measure();
    }
    return before.length + QString::fromUtf8(text.bytes()->read({ByteOffset{before.bytes}, offset})).size();
}

/// Where the line starts that a byte is in. It does not read through a giant line to tell.
ByteOffset lineStartAt(const Buffer &text, ByteOffset offset)
{
    ByteOffset start{};
    ByteOffset afterBreaks{};
    for (const SharedChunk &chunk : text.chunks()) {
        if (start >= offset)
            break;
        start = start + chunk->measure().bytes;
        if (chunk->measure().lineBreaks > 0)
            afterBreaks = std::min(start, offset);
    }
    return text.bytes()->lineStart(afterBreaks);
}

/// Where the first line that may be a banner starts. A file without one is spared the holding of its giant lines.
ByteOffset firstCandidateIn(const ByteSource &bytes, ByteRange range, const Progress &progress)
{
    for (ByteOffset at = range.begin; at < range.end && !progress.isCancelled(); at = at + SupplyStep) {
        const QByteArray block = bytes.read({at, std::min(range.end, at + SupplyStep + ir::Banner::Keyword.size())});
        if (const qsizetype found = block.indexOf(ir::Banner::Keyword); found >= 0)
            return bytes.lineStart(at + found);
    }
    return range.end;
}

/// The range consists of whole lines.
std::optional<Error> feed(ir::LogScanner &scanner, const ByteSource &bytes, ByteRange range, const Progress &progress)
{
    if (!scanner.hasMetBanner()) {
        range.begin = firstCandidateIn(bytes, range, progress);
        if (range.size() > 0)
            scanner.setLinesPassed(bytes.countLineBreaks({{}, range.begin}));
    }
    LineReader reader(bytes, range);
    while (const auto line = progress.isCancelled() ? std::nullopt : reader.next())
        scanner.read(*line);
    return reader.fault() ? reader.fault() : bytes.fault();
}

} // namespace

struct PassIndex::Reading {
    ir::LogScanner scanner;
    ByteOffset reached{}; ///< The start of a line.
};

PassIndex &PassIndex::of(TextModel &model)
{
    auto *index = model.findChild<PassIndex *>(QString(), Qt::FindDirectChildrenOnly);
    return index ? *index : *new PassIndex(model);
}

PassIndex::PassIndex(TextModel &model)
    : QObject(&model)
    , m_model(model)
    , m_job([this](Listing listing) { take(std::move(listing)); })
{
    constexpr int PauseMs = 150;
    m_pause.setSingleShot(true);
    m_pause.setInterval(PauseMs);
    connect(&m_pause, &QTimer::timeout, this, &PassIndex::readOn);
    connect(&model, &TextModel::firstShown, this, &PassIndex::readOn);
    connect(&model, &TextModel::edited, this, &PassIndex::followEdit);
    connect(&model, &TextModel::restyled, this, [this] {
        if (m_isScript != holdsKernels(m_model.language()))
            readStart();
    });
    readStart();
}

void PassIndex::readStart()
{
    constexpr qint64 ForFirstScreen = 128LL * 1024;
    m_job.cancel();
    m_isScript = holdsKernels(m_model.language());
    m_finishedLines = m_model.text().lineCount() - 1;
    m_limit = ByteOffset{ForFirstScreen};
    take(list({m_isScript ? Buffer() : m_model.text(), m_model.revision()}, m_limit, m_model.isLoading(), {}));
}

PassIndex::Listing PassIndex::list(Listing listing, ByteOffset limit, bool isLoading, const Progress &progress)
{
    if (!listing.reading)
        listing.reading = std::make_shared<Reading>();
    Reading &reading = *listing.reading;
    const SharedBytes bytes = listing.text.bytes();
    const ByteOffset stop = std::max(reading.reached, lineStartAt(listing.text, std::min(limit, bytes->end())));
    listing.fault = feed(reading.scanner, *bytes, {std::exchange(reading.reached, stop), stop}, progress);

    // The last line has no line break, so it may yet grow, and a reading that goes on must not take it in.
    const bool isAtEnd = limit >= bytes->end() && !isLoading;
    const bool mayGoOn = !isAtEnd || listing.hasBeenWhole;
    ir::LogScanner finished = mayGoOn ? ir::LogScanner(reading.scanner) : std::move(reading.scanner);
    if (isAtEnd && !listing.fault)
        listing.fault = feed(finished, *bytes, {stop, bytes->end()}, progress);
    listing.dump = std::make_shared<const ir::PassDump>(ir::PassDump::of(std::move(finished)));
    listing.isWhole = isAtEnd || listing.fault;
    listing.hasBeenWhole = listing.hasBeenWhole || listing.isWhole;
    if (listing.fault || !mayGoOn)
        listing.reading.reset();
    return listing;
}

void PassIndex::readOn()
{
    constexpr qint64 SmallestStep = 4 * Megabyte;
    m_pause.stop();
    if (m_job.isBusy() || covers(m_model.revision()))
        return;
    if (m_isScript)
        return readStart();
    // Each step links all the passes anew, so the steps double. A list that is there is not replaced by a part of one.
    const qint64 size = m_model.text().measure().bytes;
    const qint64 next = m_listing.reading ? std::max(SmallestStep, 2 * (m_limit - ByteOffset{})) : size;
    m_limit = ByteOffset{std::min(size, next)};
    m_finishedLines = m_model.text().lineCount() - 1;
    Listing start{.text = m_model.text(),
                  .revision = m_model.revision(),
                  .reading = std::move(m_listing.reading),
                  .hasBeenWhole = m_listing.hasBeenWhole};
    m_job.start([start = std::move(start), limit = m_limit, isLoading = m_model.isLoading()](Progress &progress) {
        return list(start, limit, isLoading, progress);
    });
}

void PassIndex::take(Listing listing)
{
    m_listing = std::move(listing);
    m_edits.forgetUpTo(m_listing.revision);
    if (m_model.hasBeenShown() && !covers(m_model.revision())) {
        if (m_limit < bytes()->end())
            readOn();
        else
            m_pause.start();
    }
    Q_EMIT updated();
}

/// Spares a large file that is no dump from being read again after each edit.
bool PassIndex::staysWithoutPasses(const TextChange &change) const
{
    constexpr Position LongestRead = 256LL * 1024;
    if (!covers(m_model.revision() - 1) || !passes().empty() || fault())
        return false;
    const Buffer &text = m_model.text();
    const Extent edited = change.shifts.hullAfter();
    const Extent lines{text.lineStart(change.firstLine), text.lineExtent(text.lineAt(edited.end)).end};
    const Extent near = lines.clampedTo({edited.begin - ir::Banner::Longest, edited.end + ir::Banner::Longest});
    return m_isScript
           || (near.length() <= LongestRead && !text.slice(near).contains(QLatin1StringView(ir::Banner::Keyword)));
}

void PassIndex::followEdit(const TextChange &change)
{
    m_wasEdited = m_wasEdited || !change.isLoading;
    if (change.firstLine < m_finishedLines) {
        m_job.cancel();
        m_listing.reading.reset();
        m_finishedLines = 0;
    }
    if (staysWithoutPasses(change)) {
        m_listing.text = m_model.text();
        m_listing.revision = m_model.revision();
        return;
    }
    m_edits.add(m_model.revision(), change.shifts);
    if (m_model.hasBeenShown() && !(change.isLoading && m_pause.isActive()))
        m_pause.start();
}

std::optional<int> PassIndex::percent() const
{
    if (m_model.isLoading() || m_listing.isWhole || passes().empty())
        return std::nullopt;
    const qint64 read = passes().back().whole.end - ByteOffset{};
    return static_cast<int>(100 * read / std::max(read, m_model.text().measure().bytes));
}

void PassIndex::whenComplete(QObject *context, const std::function<void()> &action)
{
    m_model.whenSettled(context, [this, context, action] { whenReached(m_model.revision(), context, action); });
}

void PassIndex::whenReached(int revision, QObject *context, const std::function<void()> &action)
{
    readOn();
    if (covers(revision))
        return action();
    connect(
        this, &PassIndex::updated, context, [=, this] { whenReached(revision, context, action); },
        Qt::SingleShotConnection);
}

Position PassIndex::placeOf(const ir::Pass &pass) const
{
    return std::min(m_edits.toPresent(positionOfByte(m_listing.text, pass.whole.begin)), m_model.text().length());
}

std::optional<int> PassIndex::passAfter(Position place, bool isBackward) const
{
    return neighbourOf(passes(), place, isBackward, [this](const ir::Pass &pass) { return placeOf(pass); });
}

} // namespace kernelpad

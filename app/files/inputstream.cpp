#include "files/inputstream.h"

#include "files/dumptree.h"
#include "files/jsontree.h"
#include "text/translation.h"

#include <QFileInfo>
#include <QTemporaryFile>

namespace kernelpad {
namespace {

constexpr qint64 GzipMagicSize = 2;

Error readErrorOf(const QFile &file)
{
    return Error{tr("cannot be read: %1").arg(file.errorString())};
}

QByteArray magicOf(const QString &path)
{
    QFile file(path);
    return QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly) ? file.read(MlirBytecodeMagic.size())
                                                                      : QByteArray();
}

} // namespace

Result<InputStream> InputStream::openRaw(const QString &path)
{
    InputStream stream;
    if (const QStringList dumps = QFileInfo(path).isDir() ? filesOfDumpTree(path) : QStringList(); !dumps.empty()) {
        stream.m_supply = supplyOfDumps(dumps);
        return stream;
    }
    // Qt takes a name that starts with a colon for one of its resources.
    const auto file = std::make_shared<QFile>(path.startsWith(u':') && !path.startsWith(u":/") ? u"./"_s + path : path);
    const auto mode = QIODevice::ReadOnly | QIODevice::Unbuffered;
    if (!(path == u"-" ? file->open(stdin, mode) : file->open(mode)))
        return QFileInfo(path).isDir() ? Error{tr("is a folder")} : readErrorOf(*file);
    stream.m_path = file->fileName();
    stream.m_isRegularFile = path != u"-" && !file->isSequential();
    stream.m_storedSize = file->size();
    stream.m_supply = [file]() -> Result<QByteArray> {
        QByteArray part(SupplyStep, Qt::Uninitialized);
        const qint64 count = file->read(part.data(), part.size());
        if (count < 0)
            return readErrorOf(*file);
        part.truncate(count);
        return part;
    };
    return stream;
}

Result<InputStream> InputStream::open(const QString &path, qint64 startSize)
{
    auto stream = openRaw(path);
    auto read = stream ? stream->readUpTo(GzipMagicSize) : stream.error();
    if (read && startsLikeGzip(stream->m_start)) {
        stream->m_supply = inflated(startingWith(std::exchange(stream->m_start, {}), stream->m_supply));
        stream->m_isCompressed = true;
        stream->m_isWhole = false;
        stream->m_storedSize = 0;
    }
    read = read ? stream->readUpTo(startSize) : read;
    return read ? stream : read.error();
}

Result<> InputStream::readUpTo(qint64 size)
{
    m_start.reserve(std::min(size + SupplyStep, m_storedSize) + JsonNode::Padding);
    while (!m_isWhole && m_start.size() <= size) {
        const auto more = m_supply();
        if (!more)
            return more.error();
        // A device may have no end, and so many zeros are enough to be refused as binary.
        m_isWhole = more->isEmpty() || (m_start.isEmpty() && more->front() == '\0' && more->count('\0') >= SupplyStep);
        m_start += *more;
    }
    return {};
}

Result<QByteArray> InputStream::readAll(qint64 limit)
{
    if (const auto read = m_storedSize > limit ? Result<>() : readUpTo(limit); !read)
        return read.error();
    if (!m_isWhole || m_start.size() > limit)
        return Error{
            (m_isCompressed ? tr("inflates to more than the limit of %1 MB") : tr("is larger than the limit of %1 MB"))
                .arg(limit / Megabyte)};
    return std::exchange(m_start, {});
}

Result<DecodedText> InputStream::sample() const
{
    return decodeText(m_start.left(SupplyStep));
}

bool InputStream::isPlainFile() const
{
    const auto first = sample();
    return m_isRegularFile && !m_isCompressed && first && first->format.encoding == TextFormat().encoding
           && first->commonestEnding != LineEnding::Cr;
}

LineReader InputStream::lines()
{
    const auto first = sample();
    ByteSupply all = supply();
    if (first && first->format.encoding != TextFormat().encoding)
        all = recodedAsUtf8(std::move(all), first->format.encoding);
    return LineReader(std::move(all));
}

Result<SharedBytes> InputStream::seekable()
{
    if (isPlainFile())
        return ByteSource::open(m_path);
    QTemporaryFile copy;
    bool isWritten = copy.open();
    LineReader reader = lines();
    while (const auto line = isWritten ? reader.next() : std::nullopt) {
        if (line->range.end > ByteOffset{LargestTemporaryCopy})
            return Error{tr("holds more than the limit of %1 MB for a temporary copy; give it as a plain UTF-8 file")
                             .arg(LargestTemporaryCopy / Megabyte)};
        const bool hasBreak = line->range.size() > line->text.size();
        isWritten = copy.write(line->text.data(), line->text.size()) >= 0 && (!hasBreak || copy.putChar('\n'));
    }
    if (const auto &fault = reader.fault())
        return *fault;
    if (!isWritten || !copy.flush())
        return Error{tr("cannot be kept in a temporary file: %1").arg(copy.errorString())};
    return ByteSource::open(copy.fileName());
}

bool isGzipFile(const QString &path)
{
    return startsLikeGzip(magicOf(path));
}

bool isMlirBytecodeFile(const QString &path)
{
    return magicOf(path) == MlirBytecodeMagic;
}

QString withoutGzipSuffix(const QString &path)
{
    constexpr QStringView Suffix = u".gz";
    return path.endsWith(Suffix, Qt::CaseInsensitive) ? path.chopped(Suffix.size()) : path;
}

} // namespace kernelpad

#include "files/textfile.h"

#include "text/translation.h"

#include <QDir>
#include <QFile>

namespace kernelpad {

Result<InputStream> InputStream::open(const QString &path, qint64 startSize)
{
    // Qt takes a name that starts with a colon for one of its resources.
    const auto file = std::make_shared<QFile>(path.startsWith(u':') && !path.startsWith(u":/") ? u"./"_s + path : path);
    const auto mode = QIODevice::ReadOnly | QIODevice::Unbuffered;
    if (!(path == u"-" ? file->open(stdin, mode) : file->open(mode)))
        return Error{QFileInfo(path).isDir() ? tr("is a folder") : tr("cannot be read: %1").arg(file->errorString())};
    InputStream stream{.path = path, .file = file, .isRegularFile = path != u"-" && !file->isSequential()};
    const auto read = stream.readUpTo(startSize);
    return read ? Result<InputStream>(stream) : read.error();
}

Result<> InputStream::readUpTo(qint64 size)
{
    // A pipe or a device has no size, and may have no end.
    constexpr qint64 Chunk = 64LL * 1024;
    while (!isWhole && start.size() <= size) {
        const QByteArray more =
            file->read(std::clamp(file->size() - start.size(), Chunk, std::max(Chunk, size - start.size())));
        isWhole = more.isEmpty() || (start.isEmpty() && more.count('\0') >= Chunk); // Enough to be refused as binary.
        start += more;
    }
    return file->error() == QFile::NoError ? Result<>() : Error{tr("cannot be read: %1").arg(file->errorString())};
}

Result<> InputStream::readAll(qint64 limit)
{
    auto read = file->size() > limit ? Result<>() : readUpTo(limit);
    return read && (!isWhole || start.size() > limit)
               ? Error{tr("is larger than the limit of %1 MB").arg(limit / Megabyte)}
               : read;
}

LineReader InputStream::lines()
{
    return LineReader([file = file](char *buffer, qint64 count) { return file->read(buffer, count); },
                      std::move(start));
}

QString InputStream::tooLongLine(const QString &path)
{
    return tr("%1 has a line that is longer than the limit of %2 MB").arg(path).arg(LineReader::LongestLine / Megabyte);
}

Result<QByteArray> readBytes(const QString &path, qint64 limit)
{
    auto stream = InputStream::open(path, -1);
    const auto read = stream ? stream->readAll(limit) : stream.error();
    return read ? Result<QByteArray>(stream->start) : read.error();
}

bool mayBePython(const QString &path)
{
    const Language language = languageOfFileName(path);
    return language == Language::Python || !QFileInfo(path).fileName().contains(u'.');
}

Result<DecodedText> decodeFile(const QString &path, const QByteArray &bytes, const QByteArray &encoding)
{
    return decodeText(bytes, encoding.isEmpty() && mayBePython(path) ? declaredEncoding(bytes) : encoding);
}

Result<DecodedText> readTextFile(const QString &path, qint64 limit)
{
    const auto bytes = readBytes(path, limit);
    return bytes ? decodeFile(path, *bytes) : bytes.error();
}

QString pathFromScript(const QString &script, const QString &path)
{
    return QFileInfo(script).absoluteDir().absoluteFilePath(path);
}

Surroundings surroundingsOf(const QString &path)
{
    if (path.isEmpty() || path == u"-")
        return {};
    const QString script = QFileInfo(path).absoluteFilePath();
    return {script, [script](const QString &named) -> std::optional<QString> {
                // Files under /proc are regular but have no size: they are not source, and may hold secrets.
                const QFileInfo file(pathFromScript(script, named));
                if (!file.isFile())
                    return std::nullopt;
                const auto read = readTextFile(file.filePath(), std::min(file.size(), LargestIncludedFile));
                if (!read || read->firstBadLine)
                    return std::nullopt;
                // As open() does: line ends are translated, and a byte order mark is kept.
                return read->format.hasByteOrderMark ? QChar(QChar::ByteOrderMark) + read->text : read->text;
            }};
}

} // namespace kernelpad

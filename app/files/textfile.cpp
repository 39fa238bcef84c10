#include "files/textfile.h"

#include <QCoreApplication>
#include <QDir>
#include <QFile>

namespace kernelpad {
namespace {

QString tr(const char *text)
{
    return QCoreApplication::translate("TextFile", text);
}

} // namespace

Result<QByteArray> readBytes(const QString &path, qint64 limit)
{
    // Qt takes a name that starts with a colon for one of its resources.
    const bool isResource = path.startsWith(u":/");
    QFile file(path.startsWith(u':') && !isResource ? u"./"_s + path : path);
    const auto mode = QIODevice::ReadOnly | QIODevice::Unbuffered;
    if (!(path == u"-" ? file.open(stdin, mode) : file.open(mode)))
        return Error{QFileInfo(path).isDir() ? tr("is a folder") : tr("cannot be read: %1").arg(file.errorString())};

    const Error tooLarge{tr("is larger than the limit of %1 MB").arg(limit / Megabyte)};
    if (file.size() > limit)
        return tooLarge;
    // A pipe or a device has no size, and may have no end.
    QByteArray bytes = file.read(file.size());
    constexpr qint64 Chunk = 64LL * 1024;
    for (QByteArray more = file.read(Chunk); !more.isEmpty(); more = file.read(Chunk)) {
        bytes += more;
        if (bytes.size() > limit)
            return tooLarge;
        if (bytes.size() == Chunk && more.count('\0') == Chunk)
            break; // Enough to be refused as binary.
    }
    if (file.error() != QFile::NoError)
        return Error{tr("cannot be read: %1").arg(file.errorString())};
    return bytes;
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

#include "files/textfile.h"

#include <QDir>
#include <QFile>

namespace kernelpad {

Result<QByteArray> readBytes(const QString &path, qint64 limit)
{
    auto stream = InputStream::openRaw(path);
    return stream ? stream->readAll(limit) : stream.error();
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
    auto stream = InputStream::open(path, 0);
    const auto bytes = stream ? stream->readAll(limit) : stream.error();
    return bytes ? decodeFile(withoutGzipSuffix(path), *bytes) : bytes.error();
}

QString pathFromScript(const QString &script, const QString &path)
{
    return QFileInfo(script).absoluteDir().absoluteFilePath(path);
}

Surroundings surroundingsOf(const QString &path, Language language)
{
    if (path.isEmpty() || path == u"-")
        return {.language = language};
    const QString script = QFileInfo(path).absoluteFilePath();
    return {script,
            [script](const QString &named) -> std::optional<QString> {
                // Files under /proc are regular but have no size: they are not source, and may hold secrets.
                const QFileInfo file(pathFromScript(script, named));
                if (!file.isFile())
                    return std::nullopt;
                const auto bytes = readBytes(file.filePath(), std::min(file.size(), LargestIncludedFile));
                const auto read = bytes ? decodeFile(file.filePath(), *bytes) : bytes.error();
                if (!read || read->firstBadLine)
                    return std::nullopt;
                // As open() does: line ends are translated, and a byte order mark is kept.
                return read->format.hasByteOrderMark ? QChar(QChar::ByteOrderMark) + read->text : read->text;
            },
            language};
}

} // namespace kernelpad

#include "files/textformat.h"

#include "text/characters.h"
#include "text/indexedtext.h"
#include "text/translation.h"

#include <QRegularExpression>
#include <QStringConverter>

namespace kernelpad {
namespace {

int lineAtEndOf(QString text)
{
    normaliseLineEndings(text);
    return static_cast<int>(text.count(u'\n')) + 1;
}

int lineOfFirstDifference(const QByteArray &bytes, const QByteArray &other, const Codec &codec)
{
    const auto same = std::mismatch(bytes.begin(), bytes.end(), other.begin(), other.end()).first - bytes.begin();
    return lineAtEndOf(codec.decode(QByteArrayView(bytes).first(same)).text);
}

/// Half a surrogate pair is no character, and UTF-8 cannot hold it.
void replaceLoneSurrogates(QString &text)
{
    for (qsizetype at = 0; at < text.size(); ++at) {
        if (text.at(at).isHighSurrogate() && at + 1 < text.size() && text.at(at + 1).isLowSurrogate())
            ++at;
        else if (text.at(at).isSurrogate())
            text[at] = QChar::ReplacementCharacter;
    }
}

LineEnding commonestOf(const LineEndings &endings)
{
    return std::ranges::max({LineEnding::Lf, LineEnding::CrLf, LineEnding::Cr}, {},
                            [&endings](LineEnding ending) { return std::ranges::count(endings, ending); });
}

} // namespace

QString DecodedText::describeBadLine() const
{
    return tr("line %1 is not valid %2").arg(firstBadLine.value_or(0)).arg(QString::fromLatin1(format.encoding));
}

QByteArray declaredEncoding(QByteArrayView source)
{
    constexpr qsizetype LongestHeader = 1024;
    const QString header = QString::fromLatin1(source.first(std::min(source.size(), LongestHeader)));
    if (!header.contains(u"coding"))
        return {};
    static const QRegularExpression declaration(
        uR"(\A(?:[ \t\f]*(?:#[^\r\n]*?)?(?:\r\n|\r|\n))??[ \t\f]*#[^\r\n]*?coding[:=][ \t]*([-\w.]+))"_s);
    const QByteArray name = declaration.match(header).captured(1).toLatin1();
    // Python allows these a suffix, as in Emacs's utf-8-unix.
    const QByteArray spelling = name.toLower().replace('_', '-') + '-';
    if (spelling.startsWith("utf-8-"))
        return "UTF-8"_ba;
    const bool isLatin1 =
        spelling.startsWith("latin-1-") || spelling.startsWith("iso-8859-1-") || spelling.startsWith("iso-latin-1-");
    return isLatin1 && !pythonCodecNamed(name) ? "latin-1"_ba : name;
}

LineEndings normaliseLineEndings(QString &text)
{
    LineEndings endings;
    if (!text.contains(u'\r'))
        return endings;
    QChar *const begin = text.data();
    QChar *output = begin;
    for (const QChar *input = begin, *end = begin + text.size(); input != end; ++input) {
        const bool isReturn = *input == u'\r';
        const bool isPair = isReturn && input + 1 != end && input[1] == u'\n';
        if (isReturn || *input == u'\n')
            endings.push_back(isPair ? LineEnding::CrLf : isReturn ? LineEnding::Cr : LineEnding::Lf);
        *output++ = isReturn ? u'\n' : *input;
        input += isPair ? 1 : 0;
    }
    text.truncate(output - begin);
    return endings;
}

Result<TextFormat> formatOf(QByteArrayView start, const QByteArray &encoding)
{
    constexpr qsizetype SampleLength = 8192;
    constexpr qsizetype SampleSize = 4 * SampleLength;
    if (start.startsWith("ML\xEFR"))
        return Error{tr("is MLIR bytecode, not text; mlir-opt prints it as text")};
    if (start.startsWith(MlirBytecodeMagic))
        return Error{tr("is MLIR bytecode, not text")};
    TextFormat format;
    if (const auto marked = QStringConverter::encodingForData(start))
        format = {QStringConverter::nameForEncoding(*marked), true};
    else if (!encoding.isEmpty())
        format.encoding = encoding;
    const auto codec = Codec::named(format.encoding);
    if (!codec)
        return Error{tr("names the unknown encoding “%1”, or one that cannot be read as Python reads it")
                         .arg(QString::fromLatin1(format.encoding))};
    const QString sample = codec->decode(start.first(std::min(start.size(), SampleSize))).text;
    if (QStringView(sample).left(SampleLength).contains(QChar()))
        return Error{tr("is a binary file, not text")};
    return format;
}

Result<DecodedText> decodePart(const QByteArray &bytes, const TextFormat &format, const Codec &codec, int line)
{
    auto [text, isValid] = codec.decode(bytes);
    if (const qsizetype place = codec.firstUnmatchedIn(text); place >= 0)
        return Error{tr("has a character on line %1 that cannot be read as Python reads %2")
                         .arg(line - 1 + lineAtEndOf(text.first(place)))
                         .arg(QString::fromLatin1(format.encoding))};
    DecodedText result{std::move(text), format};
    if (!codec.isUtf8())
        replaceLoneSurrogates(result.text);
    // Valid UTF-8 always comes back the same; other encodings have characters with two spellings.
    if (!isValid || !codec.isUtf8()) {
        if (const QByteArray again = codec.encode(result.text); again != bytes)
            result.firstBadLine = line - 1 + lineOfFirstDifference(bytes, again, codec);
    }
    return result;
}

Result<DecodedText> decodeText(const QByteArray &bytes, const QByteArray &encoding)
{
    const auto format = formatOf(bytes, encoding);
    auto result = format ? decodePart(bytes, *format, *Codec::named(format->encoding), 1) : format.error();
    if (!result)
        return result;
    if (format->hasByteOrderMark)
        result->text.remove(0, 1);
    result->commonestEnding = commonestOf(normaliseLineEndings(result->text));
    return result;
}

Result<QByteArray> encodePart(const QString &text, const TextFormat &format, const Codec &codec, Location start)
{
    const QByteArray bytes = codec.encode(text);
    const QString readBack = codec.decode(bytes).text;
    const qsizetype unmatched = codec.firstUnmatchedIn(text);
    if (unmatched < 0 && readBack == text)
        return bytes;

    const Offset place = unmatched >= 0 ? static_cast<Offset>(unmatched) : difference(text, readBack).range.begin;
    QString before = text.first(place);
    normaliseLineEndings(before);
    const Location within = IndexedText(before).locationOf(lengthOf(before));
    const int column = within.line == 1 ? start.column + within.column - 1 : within.column;
    const QString character = text.mid(place, characterAt(text, place).isHighSurrogate() ? 2 : 1);
    return Error{tr("%1 cannot hold the character “%2” at line %3, column %4")
                     .arg(QString::fromLatin1(format.encoding), character,
                          QString::number(start.line + within.line - 1), QString::number(column))};
}

} // namespace kernelpad

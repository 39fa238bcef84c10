#pragma once

#include "files/codec.h"
#include "text/range.h"
#include "text/result.h"

#include <QByteArray>

#include <optional>
#include <vector>

namespace kernelpad {

constexpr QByteArrayView MlirBytecodeMagic = "ML\xefR";

enum class LineEnding : quint8 { Lf, CrLf, Cr };
using LineEndings = std::vector<LineEnding>;

/// How the characters of a text are stored.
struct TextFormat {
    QByteArray encoding = "UTF-8";
    bool hasByteOrderMark = false;
};

struct DecodedText {
    QString text; ///< With \n for every line ending, and no byte order mark.
    TextFormat format;
    /// Set, from 1, if the text would not turn back into the same bytes.
    std::optional<int> firstBadLine;
    LineEnding commonestEnding = LineEnding::Lf;

    QString describeBadLine() const;
};

/// The encoding named in the first two lines of Python source, as in "# coding: latin-1".
QByteArray declaredEncoding(QByteArrayView source);

/// Encodings go by Python's names.
/// A byte order mark comes before the given encoding; without either, the text is UTF-8. Binary data is refused.
Result<DecodedText> decodeText(const QByteArray &bytes, const QByteArray &encoding = {});
/// The encoding and the byte order mark by the same rules, from the first bytes.
Result<TextFormat> formatOf(QByteArrayView start, const QByteArray &encoding);
/// For whole characters that start on that line. Their line endings, and any byte order mark, stay in the text.
Result<DecodedText> decodePart(const QByteArray &bytes, const TextFormat &format, const Codec &codec, int line);
/// The reverse, for text that starts there. It fails, naming the place, if the encoding cannot hold a character.
Result<QByteArray> encodePart(const QString &text, const TextFormat &format, const Codec &codec, Location start);

/// Turns CRLF and CR into \n, and returns what each line break was; nothing if all were \n already.
LineEndings normaliseLineEndings(QString &text);

} // namespace kernelpad

#pragma once

#include "text/range.h"

#include <QSet>

#include <optional>
#include <span>
#include <vector>

namespace kernelpad {

enum class Origin : quint8 {
    Literal,     ///< Copied from a string literal, character for character.
    Escape,      ///< What an escape such as \n or {{ in a literal stands for.
    Computed,    ///< Known, but spelled nowhere: a number, or the result of upper().
    Placeholder, ///< Cannot be known without running the program.
    Generated,   ///< Added by the library that compiles the text.
    File,        ///< Read from another file.
};

/// The operations that a literal's text went through, each of which new text must be escaped for.
struct Rewrites {
    quint8 formats = 0;   ///< str.format(), which halves doubled braces.
    quint8 percents = 0;  ///< The % operator.
    quint8 templates = 0; ///< string.Template, which halves $$.
    quint8 margin = 0;    ///< Characters that textwrap.dedent() took from each line.

    quint8 others = 0; ///< strip(), replace(), slices and the like, which no escape protects from.

    friend bool operator==(Rewrites, Rewrites) = default;
};

/// A stretch of evaluated text that has one origin.
struct Piece {
    Range range;  ///< In the evaluated text.
    Range source; ///< In the Python source: the characters themselves, or the expression behind them.
    Origin origin = Origin::Literal;
    Rewrites rewrites;
    quint16 lineInFile = 0; ///< With Origin::File, where it starts.
    int index = -1;         ///< Which literal, or with Origin::File which file.

    bool isWritten() const { return origin == Origin::Literal || origin == Origin::Escape; }
    /// The source of part of this piece: only copied text can be told apart within a piece.
    Range sourceOf(Range part) const
    {
        return origin == Origin::Literal ? part.shifted(source.begin - range.begin) : source;
    }
};

/// Evaluated text that knows where each of its characters came from.
/// The pieces tile the text in order; an empty literal leaves an empty piece.
class MappedText
{
public:
    /// Stands for a placeholder during evaluation, so that no string operation can see into it.
    static constexpr QChar PlaceholderMark = QChar::ObjectReplacementCharacter;

    MappedText() = default;
    MappedText(QStringView text, Origin origin, Range source, int index = -1) { append(text, origin, source, index); }
    static MappedText placeholder(Range source) { return {{&PlaceholderMark, 1}, Origin::Placeholder, source}; }

    const QString &string() const { return m_string; }
    Offset length() const { return lengthOf(m_string); }
    const std::vector<Piece> &pieces() const { return m_pieces; }
    bool has(Origin origin) const;

    void reserve(qsizetype length) { m_string.reserve(length); }
    void append(QStringView text, Origin origin, Range source, int index = -1);
    void append(const MappedText &other);
    void append(const MappedText &other, Range range);
    /// Appends an empty piece for that place of the other, if it is in a literal.
    void appendPlace(const MappedText &other, Offset offset);
    /// Appends one character for two of other's, as str.format() makes { of {{.
    void appendHalved(const MappedText &other, Offset pair);
    MappedText sliced(Range range) const;
    /// Notes one more operation that all of the text goes through.
    void addRewrite(quint8 Rewrites::*kind, int amount = 1);
    /// Makes what these literals contribute count as computed.
    void disown(const QSet<int> &literals);

    /// For what becomes of the pieces' origins. Their ranges must stay.
    std::span<Piece> editablePieces() { return m_pieces; }

    /// A copy in which each placeholder reads {expression}, taken from the Python source.
    MappedText withPlaceholdersSpelled(QStringView source) const;

    std::span<const Piece> piecesIn(Range range) const;
    /// The piece that holds the character at offset; the last piece at the end of the text.
    const Piece *pieceAt(Offset offset) const;
    /// Where in the source a cursor at offset belongs.
    Offset toSource(Offset offset) const;
    /// The source of the range, as far as it runs on within one literal.
    Range toSource(Range range) const;
    /// Where in this text a cursor in the source belongs, if it touches any piece.
    std::optional<Offset> fromSource(Offset offset) const;

private:
    void appendPiece(QStringView text, Piece piece);
    /// For a piece whose text has been appended.
    void addPiece(const Piece &piece);

    QString m_string;
    std::vector<Piece> m_pieces;
};

} // namespace kernelpad

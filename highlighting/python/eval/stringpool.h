#pragma once

#include "python/syntax/syntaxtree.h"

#include <QHash>

#include <deque>
#include <functional>
#include <memory_resource>

namespace kernelpad::python {

/// Gives the text of the file at a path, with \n line ends, or nothing.
using FileReader = std::function<std::optional<QString>(const QString &path)>;

/// An immutable Python string. Most are never looked into, so the text is made on demand.
struct Str {
    enum class Form : quint8 {
        Literal,       ///< Part of a literal that is still to be decoded.
        Concatenation, ///< Its operands, one after the other.
        Computed,      ///< Its spelling, which is in no literal.
        Placeholder,   ///< Not known.
        Derived,       ///< Made from its operands by some other operation.
        File,          ///< The content of the file that its operand names.
    };

    Form form = Form::Derived;
    bool isConsumed = false;   ///< An operand of another string.
    bool isExpression = false; ///< The whole value of a literal, or of adjacent literals.
    bool isSuperseded = false; ///< Its variable was extended later.
    bool isBytes = false;
    int literal = -1;
    int run = 0;
    Range source;
    qint64 weight = 0; ///< About the characters that its text takes, with their origins.
    QStringView name;  ///< What it was first assigned to or passed as.
    QStringView spelling;
    std::span<Str *const> operands;
    Str *alternative = nullptr;       ///< What it is instead if an unknown condition goes the other way.
    const MappedText *text = nullptr; ///< Once it has been asked for.
};

/// Owns every string of one evaluation and bounds the memory that they take.
class StringPool
{
public:
    /// The most characters in one evaluated string, unless the source itself is larger.
    static constexpr qint64 MaxLength = 16'000'000;
    /// What a piece takes, in characters.
    static constexpr int PieceWeight = sizeof(Piece) / sizeof(QChar);

    StringPool(const SyntaxTree &tree, FileReader readFile);

    Str *literal(int index, Range part);
    Str *computed(QStringView text, Range source);
    Str *placeholder(Range source);
    Str *derived(MappedText text, const std::vector<Str *> &operands, Range source);
    Str *concatenated(const std::vector<Str *> &operands, Range source);
    Str *either(Str *chosen, Str *alternative);
    Str *fileContent(Str *path, Range source);

    /// Whether one more string of this weight is within the limits.
    bool allows(qint64 weight) const { return weight <= std::min(m_maxWeight, m_remaining); }
    /// A string beyond the limits, or a file that cannot be read, is one placeholder.
    const MappedText &text(Str *string);
    /// Counts a copy of the string's text against the limits; false if there is no room for one.
    bool take(Str *string);
    /// How often a text or a copy was refused for lack of room.
    int refusals() const { return m_refusals; }
    /// The text, unless part of it is unknown.
    std::optional<QString> knownText(Str *string);
    /// The same without a copy; it lives as long as the pool.
    std::optional<QStringView> knownView(Str *string);

    const SyntaxTree &tree() const { return m_tree; }
    std::pmr::deque<Str> &all() { return m_strings; }
    /// The files that were read, by the index in their pieces.
    const QStringList &files() const { return m_files; }
    /// Tags the strings made from now on.
    void setRun(int run) { m_run = run; }

private:
    Str *add(const Str &string);
    /// A copy that lives as long as the pool.
    template <typename T>
    std::span<const T> keep(std::span<const T> items);
    /// Counts a new string against the limits, if it is within them.
    bool charge(qint64 weight);
    MappedText makeText(Str *string);
    MappedText read(Str *file);
    MappedText flatten(Str *concatenation);

    const SyntaxTree &m_tree;
    FileReader m_readFile;
    std::pmr::monotonic_buffer_resource m_arena;
    std::pmr::deque<Str> m_strings{&m_arena};
    std::pmr::deque<MappedText> m_texts{&m_arena};
    QStringList m_files;
    qint64 m_maxWeight;
    qint64 m_remaining;
    int m_run = 0;
    int m_openFiles = 0;
    int m_refusals = 0;
};

} // namespace kernelpad::python

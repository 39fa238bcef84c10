#pragma once

#include "checks/lints/sourceunit.h"

#include <memory_resource>
#include <unordered_map>

namespace kernelpad {

/// The tokens of a unit that are compiled whatever the preprocessor decides: none of a directive or under an #if.
class ActiveCode
{
public:
    explicit ActiveCode(const SourceUnit &unit);

    int size() const { return countOf(m_tokens); }
    /// Empty outside the code.
    QStringView operator[](int token) const;
    Range rangeOf(int token) const { return m_tokens[token]; }
    /// Whether the tokens from there on are these.
    bool reads(int token, std::initializer_list<QStringView> words) const;
    std::span<const int> placesOf(QStringView word) const;
    bool isMacro(QStringView word) const { return m_macros.contains(word); }
    /// The tokens of the function that one is in; empty if it is in none.
    Range functionAround(int token) const;
    const CppFunction *declarationAround(int token) const;

    /// The token that closes a bracket; size() if none does.
    int closerOf(int opener) const;
    /// What lies between the commas of these tokens that are in no bracket.
    std::vector<Range> itemsIn(Range tokens) const;
    /// The arguments between the angle brackets that open at a token; nothing if they do not close soon.
    std::optional<std::vector<Range>> templateArgumentsAt(int opener) const;
    /// From the first token to the last, as written.
    QStringView textOf(Range tokens) const;
    /// The value of a sum or a product of numbers, macros and variables that are given a value once.
    std::optional<qint64> valueOf(Range tokens) const;
    /// The tokens of the value that the variable at a token was declared with, if nothing else assigns to it.
    std::optional<Range> initialiserOf(int token) const;

private:
    class Calculation;

    void readDirective(const std::vector<Range> &line, int &depth);

    const SourceUnit &m_unit;
    std::vector<Range> m_tokens;
    std::vector<int> m_closers;
    std::pmr::monotonic_buffer_resource m_arena;
    std::pmr::unordered_map<std::u16string_view, std::pmr::vector<int>> m_places{&m_arena};
    /// The tokens of each macro's value; none if it has parameters, is conditional or is defined twice.
    QHash<QStringView, std::vector<Range>> m_macros;
};

/// Of the common numbers and vectors.
std::optional<qint64> bytesOfType(QStringView type);

} // namespace kernelpad

#pragma once

#include "kernels/analysis.h"

#include <map>

namespace kernelpad {

/// What the names in the Python of a file stand for, as far as their spelling tells. It refers to the analysis.
class PythonNames
{
public:
    struct Use {
        enum class Kind : quint8 {
            Plain,
            Keyword,        ///< As in f(name=1).
            Member,         ///< Of an object that could be anything.
            ImportedMember, ///< As in torch.name.
            BuiltMember,    ///< Of what a host call built, or looked up in that by a string.
        };

        Range range;
        Kind kind = Kind::Plain;
        QSet<int> calls = {}; ///< For a BuiltMember, the host calls that may have built its object.
    };

    explicit PythonNames(const Analysis &analysis);

    /// In order. Those in the fields of f-strings are included.
    std::vector<Use> usesOf(QStringView name) const;
    /// Those within the ranges that are no members.
    QSet<QString> plainNamesIn(const std::vector<Range> &ranges) const;
    /// The host calls that may have built the object before a dot.
    QSet<int> callsBefore(Offset dot) const;

private:
    /// A statement that hands on what a host call built.
    struct Holding {
        QSet<int> calls;
        Range reach; ///< The tokens that cannot be reached without it; none unless it assigns to a plain variable.
    };

    QStringView textOf(int token) const;
    python::TokenKind kindOf(int token) const;
    void noteDeclarations();
    bool noteHolders();
    int endOfExpression(int token) const;
    int nameEndingAt(int token) const;
    int rootOf(int token) const;
    QSet<int> callsBehind(int last) const;
    QSet<int> callsHeldAt(int name) const;
    int nextStatement(int token, int indent) const;
    Use useAt(int token) const;
    QSet<int> callsLookedInto(int string) const;

    const Analysis &m_analysis;
    std::vector<python::Token> m_tokens;
    int m_endOfStatements = 0; ///< The tokens of f-strings' fields follow.
    QSet<QStringView> m_imports;
    QSet<QStringView> m_globals; ///< Those that a function may assign to at any time.
    QMultiHash<Offset, int> m_callsByEnd;
    /// The variables and attributes that hold what a host call built, and the functions that return it, each
    /// with its statements by their first tokens.
    QHash<QStringView, std::map<int, Holding>> m_holders;
};

} // namespace kernelpad

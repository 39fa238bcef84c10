#pragma once

#include "document/textmodel.h"
#include "ide/symbollist.h"

namespace kernelpad {

/// What one version of a text defines. Immutable, and safe to share.
struct SymbolTable {
    SymbolList symbols;
    std::vector<Symbol> repeats; ///< The same definitions again, in further kernels that are made of their text.
    std::vector<Symbol> declarations;
    std::vector<Range> locationTables; ///< The runs of `#loc = loc(...)` lines.
    SharedAnalysis analysis;
    /// What was not looked at, and why, in a sentence.
    std::optional<Error> gap;

    /// Where the function of that name is defined; from its definition, where it is declared.
    /// The kernels that are built with the one at `from` come first.
    std::optional<Target> definitionOf(QStringView name, Target from) const;
    /// The indices of the symbols whose names match some typed letters, the best first. In a dump, equally good
    /// ones are listed from the pass of the cursor on.
    std::vector<int> bestMatches(QStringView typed, int most, Position cursor) const;
    /// Its kind or, in a dump, the pass that printed it.
    QString describe(int index) const;
};

using SharedSymbols = std::shared_ptr<const SymbolTable>;

/// The classes and functions of a Python text, and the functions of its kernels.
SymbolTable symbolsOf(const SharedAnalysis &analysis);

/// Adds those symbols that the table does not have, and nests all by their places in the text.
void addSymbols(SymbolTable &table, const std::vector<Symbol> &more, const TextSource &text);

/// The start of the next or previous kernel that is written in the source, wrapping around at the ends.
std::optional<Target> kernelAfter(const Analysis &analysis, Position cursor, bool isBackward);

} // namespace kernelpad

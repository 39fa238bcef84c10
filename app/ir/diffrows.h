#pragma once

#include "text/range.h"

#include <functional>
#include <optional>
#include <vector>

namespace kernelpad::ir {

struct DiffLine {
    int number = 0; ///< From 1.
    QString text;
    std::vector<Range> changedWords = {};
    std::size_t origin = 0; ///< Equal for operations of one source location; 0 if that is not known.
};

/// One row of a side-by-side diff.
struct DiffRow {
    std::optional<DiffLine> before;
    std::optional<DiffLine> after;
    bool isChanged = false;
    bool staysInSight = false; ///< Even if nothing near it has changed.
};

/// Every line of both sides.
using DiffRows = std::vector<DiffRow>;

/// The runs of rows that are changed, or no further than so many rows from one that is.
std::vector<Range> hunksOf(const DiffRows &rows, int context);

/// The lines that came and went, as "+12 −3".
QString countsOf(const DiffRows &rows);

/// A line of a unified diff.
struct SignedLine {
    QChar sign;
    const DiffLine *line;
};

/// Of each run of changed rows, first what went and then what came.
std::vector<SignedLine> unified(const DiffRows &rows, Range part);

/// Gives what each word of a line is compared by.
using WordKeys =
    std::function<std::vector<std::size_t>(const DiffLine &line, const std::vector<Range> &words, bool isNew)>;
/// Marks nothing if the lines have little in common.
void markChangedWords(DiffLine &old, DiffLine &now, const WordKeys &keysOf);

} // namespace kernelpad::ir

#pragma once

#include "editing/search.h"
#include "files/fingerprint.h"

namespace kernelpad {

/// A match that outlives its search, with enough text to replace it.
struct KeptMatch {
    std::vector<Extent> groups;
    QString text; ///< From the first group to the last.
    Position textStart = 0;

    static KeptMatch of(const Found &found);
    Found found() const { return {groups, text, textStart}; }
    Extent extent() const { return groups.front(); }
};

/// Part of a line as a list shows it.
struct Snippet {
    QString text; ///< Line breaks and tabs have stand-ins.
    std::vector<Range> marked;
};

/// A line with matches. A very long one is given in several parts, so that each match can be seen.
struct MatchingLine {
    Location location; ///< Of the first match.
    std::vector<KeptMatch> matches;
    /// The text before each match, and after the last.
    QStringList around;
    QString name = {};      ///< Its number, with its cell if it has one.
    bool isEditable = true; ///< The output of a cell is not.

    Snippet snippet() const;
    /// With the edits that take the place of the matches.
    Snippet snippetAfter(const std::vector<Edit> &edits) const;
};

std::vector<MatchingLine> linesOf(const Buffer &text, std::vector<KeptMatch> matches);

/// Of the text alone, whatever its encoding and its line endings are.
Result<Fingerprint> fingerprintOfText(const Buffer &text, const std::function<bool()> &isWanted);

} // namespace kernelpad

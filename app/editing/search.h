#pragma once

#include "text/result.h"
#include "text/textedit.h"

#include <QRegularExpression>

#include <optional>
#include <vector>

namespace kernelpad {

struct SearchQuery {
    QString text;
    bool isRegex = false;
    bool matchesCase = false;
    bool isWholeWord = false;

    friend bool operator==(const SearchQuery &, const SearchQuery &) = default;
};

/// A compiled query. It is a value, so a background job can have its own.
class Search
{
public:
    /// The error says what is wrong with a regular expression.
    static Result<Search> compile(const SearchQuery &query);

    /// With scopes, which are in order, only the matches that lie inside one of them.
    std::vector<Range> findAll(const QString &text, const std::optional<std::vector<Range>> &scopes = {}) const;
    /// For a regular expression, \1 or $1 in the replacement is a group; \n and \t are a line break and a tab.
    std::vector<TextEdit> replacements(const QString &text, std::span<const Range> matches,
                                       const QString &replacement) const;

private:
    QRegularExpression m_pattern;
    bool m_isRegex = false;
};

/// The index of the match to go to from a selection, wrapping around at the ends.
std::optional<int> nextMatch(const std::vector<Range> &matches, Range selection, bool isBackward);

} // namespace kernelpad

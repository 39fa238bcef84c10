#pragma once

#include "text/textedit.h"

#include <QSet>

#include <optional>
#include <vector>

namespace kernelpad {

enum class Severity : quint8 { Note, Warning, Error };

constexpr QStringView nameOf(Severity severity)
{
    return severity == Severity::Error ? u"error" : severity == Severity::Warning ? u"warning" : u"note";
}

struct Fix {
    QString label;
    std::vector<TextEdit> edits;
};

/// Something wrong, at its place in the file that the user wrote.
struct Problem {
    Range range;
    Severity severity = Severity::Error;
    QString code;
    QString message;
    std::optional<Fix> fix;
    /// For an error inside a header, the message without the header's line: one mistake fails many of them.
    QString gist = {};
    bool isLive = false;           ///< It comes from a language server, as the user types.
    bool isShownElsewhere = false; ///< A view of its own tells of it, so the list of problems need not open.
};

using Problems = std::vector<Problem>;

inline std::ptrdiff_t errorCountOf(const Problems &problems)
{
    return std::ranges::count(problems, Severity::Error, &Problem::severity);
}

/// Puts them in the order of the source, and drops repeats: several calls may share one string.
inline void tidy(Problems &problems)
{
    std::ranges::stable_sort(problems, {}, [](const Problem &problem) { return problem.range.begin; });
    Problems kept;
    QSet<QString> messagesHere;
    QSet<QString> gistsHere;
    for (Problem &problem : problems) {
        if (!kept.empty() && kept.back().range.begin != problem.range.begin) {
            messagesHere.clear();
            gistsHere.clear();
        }
        if (problem.gist.isEmpty() ? messagesHere.contains(problem.message) : gistsHere.contains(problem.gist))
            continue;
        messagesHere.insert(problem.message);
        gistsHere.insert(problem.gist);
        kept.push_back(std::move(problem));
    }
    problems = std::move(kept);
}

} // namespace kernelpad

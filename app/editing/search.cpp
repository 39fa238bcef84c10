#include "editing/search.h"

#include "text/characters.h"

namespace kernelpad {
namespace {

QString expanded(const QString &replacement, const QRegularExpressionMatch &match)
{
    QString result;
    for (Offset at = 0; at < replacement.size(); ++at) {
        const QChar c = replacement[at];
        const QChar next = characterAt(replacement, at + 1);
        const qsizetype escape = c == u'\\' ? QStringView(u"nt\\$").indexOf(next) : -1;
        const bool isGroup = (c == u'\\' || c == u'$') && isDigit(next);
        if (isGroup)
            result += match.capturedView(next.digitValue());
        else
            result += escape >= 0 ? QStringView(u"\n\t\\$")[escape] : c;
        at += isGroup || escape >= 0 ? 1 : 0;
    }
    return result;
}

} // namespace

Result<Search> Search::compile(const SearchQuery &query)
{
    Search search;
    search.m_isRegex = query.isRegex;
    search.m_pattern.setPattern(query.isRegex ? query.text : QRegularExpression::escape(query.text));
    if (!search.m_pattern.isValid())
        return Error{search.m_pattern.errorString()};
    if (query.isWholeWord)
        search.m_pattern.setPattern(uR"((?<!\w)(?:%1)(?!\w))"_s.arg(search.m_pattern.pattern()));
    auto options = QRegularExpression::MultilineOption | QRegularExpression::UseUnicodePropertiesOption;
    search.m_pattern.setPatternOptions(options.setFlag(QRegularExpression::CaseInsensitiveOption, !query.matchesCase));
    return search;
}

std::vector<Range> Search::findAll(const QString &text, const std::optional<std::vector<Range>> &scopes) const
{
    std::vector<Range> matches;
    std::size_t scope = 0;
    for (auto all = m_pattern.globalMatch(text); all.hasNext();) {
        const QRegularExpressionMatch match = all.next();
        const Range range{static_cast<Offset>(match.capturedStart()), static_cast<Offset>(match.capturedEnd())};
        while (scopes && scope < scopes->size() && (*scopes)[scope].end < range.end)
            ++scope;
        if (!scopes || (scope < scopes->size() && (*scopes)[scope].contains(range)))
            matches.push_back(range);
    }
    return matches;
}

std::vector<TextEdit> Search::replacements(const QString &text, std::span<const Range> matches,
                                           const QString &replacement) const
{
    const bool isConstant = !m_isRegex || !(replacement.contains(u'\\') || replacement.contains(u'$'));
    // The text was checked when the matches were found; checking it for each would be quadratic.
    const auto options =
        QRegularExpression::AnchorAtOffsetMatchOption | QRegularExpression::DontCheckSubjectStringMatchOption;
    std::vector<TextEdit> edits;
    edits.reserve(matches.size());
    for (const Range range : matches)
        edits.push_back(
            {range, isConstant ? replacement
                               : expanded(replacement, m_pattern.match(text, range.begin,
                                                                       QRegularExpression::NormalMatch, options))});
    return edits;
}

std::optional<int> nextMatch(const std::vector<Range> &matches, Range selection, bool isBackward)
{
    if (matches.empty())
        return std::nullopt;
    const auto first = std::ranges::lower_bound(matches, selection.begin, {}, &Range::begin);
    const int index = static_cast<int>(first - matches.begin());
    const int step = isBackward ? -1 : (first != matches.end() && *first == selection ? 1 : 0);
    return (index + step + countOf(matches)) % countOf(matches);
}

} // namespace kernelpad

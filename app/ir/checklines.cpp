#include "ir/checklines.h"

#include "ir/lineforms.h"
#include "text/characters.h"

#include <QRegularExpression>

namespace kernelpad::ir {
namespace {

QRegularExpressionMatch directiveIn(QStringView line)
{
    static const QRegularExpression directive(
        uR"(^\s*//+\s*(?!(?:RUN|COM|TODO|FIXME|NOTE|NB|XXX|HACK|BUG|WARNING|IMPORTANT):)([A-Z][\w-]*?))"
        uR"((?:-(?:NEXT|SAME|NOT|DAG|LABEL|EMPTY|COUNT-\d+))?(?:\{LITERAL\})?(?<![a-z]):)"_s);
    return line.trimmed().startsWith(u"//") ? directive.match(line.left(HeadLength).toString())
                                            : QRegularExpressionMatch();
}

} // namespace

std::optional<Offset> patternStartIn(QStringView line)
{
    const auto match = directiveIn(line);
    return match.hasMatch() ? std::optional(static_cast<Offset>(match.capturedEnd())) : std::nullopt;
}

std::optional<Range> captureAt(QStringView text, Offset cursor)
{
    static const QRegularExpression capture(uR"([%@#!^]?\[\[(?:#(?:%[^,\]]*,)?\s*)?(\$?[A-Za-z_]\w*)(?:\]\])?)"_s);
    const Range line = lineAround(text, cursor);
    if (!Range{line.begin, cursor}.of(text).contains(u"//"))
        return std::nullopt;
    for (const auto &match : capture.globalMatch(line.of(text).toString())) {
        const auto rangeOf = [&](int group) {
            return narrowed(Extent{match.capturedStart(group), match.capturedEnd(group)}).shifted(line.begin);
        };
        if (rangeOf(0).touches(cursor))
            return rangeOf(1);
    }
    return std::nullopt;
}

std::optional<Offset> captureDefinitionOf(QStringView text, Range name)
{
    const QRegularExpression definition(
        uR"(\[\[(?:#[^\]:]*?)?(?<![\w$])(%1)\s*:)"_s.arg(QRegularExpression::escape(name.of(text))));
    const auto prefixAt = [text](Offset at) { return directiveIn(lineAround(text, at).of(text)).captured(1); };
    const QString prefix = prefixAt(name.begin);
    std::optional<Offset> last;
    std::optional<Offset> lastOfPrefix;
    for (const auto &match : definition.globalMatch(text.left(name.end + 1).toString())) {
        last = static_cast<Offset>(match.capturedStart(1));
        if (prefixAt(*last) == prefix)
            lastOfPrefix = last;
    }
    return lastOfPrefix ? lastOfPrefix : last;
}

} // namespace kernelpad::ir

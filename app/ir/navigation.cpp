#include "ir/navigation.h"

#include "ir/lineforms.h"
#include "text/characters.h"

#include <QRegularExpression>

namespace kernelpad::ir {
namespace {

/// From the nearest boundary line at or above the offset, up to the next one.
template <typename IsBoundary>
Range scopeAround(QStringView text, Offset offset, IsBoundary isBoundary)
{
    Range first = lineAround(text, offset);
    while (first.begin > 0 && !isBoundary(first.of(text)))
        first = lineAround(text, first.begin - 1);
    Offset end = findOrEnd(text, u'\n', offset);
    while (end < text.size() && !isBoundary(Range{end + 1, findOrEnd(text, u'\n', end + 1)}.of(text)))
        end = findOrEnd(text, u'\n', end + 1);
    return {first.begin, end};
}

} // namespace

Range functionAround(QStringView text, Offset offset)
{
    const Range whole =
        scopeAround(text, offset, [](QStringView line) { return separatesInputs(line) || isIsolated(line); });
    std::optional<qsizetype> outermost;
    for (const QStringView line : whole.of(text).tokenize(u'\n')) {
        if (const auto header = startsFunction(line) ? headerOf(line) : std::nullopt; header && !header->isModule()) {
            outermost = indentationOf(line).size();
            break;
        }
    }
    const auto isBoundary = [outermost](QStringView line) {
        return indentationOf(line).size() <= outermost && startsFunction(line);
    };
    return scopeAround(whole.of(text), offset - whole.begin, isBoundary).shifted(whole.begin);
}

namespace {

struct Mention {
    Range range;
    Range line;
    bool isDefinition;
};

/// Some forms tell a definition from a use only by what else there is.
void settleDefinitions(QStringView text, std::vector<Mention> &mentions)
{
    if (mentions.empty())
        return;
    Mention &first = mentions.front();
    // An argument on a later line of its function's header, as in "%a : i32,".
    if (text[first.range.begin] == u'%' && std::ranges::none_of(mentions, &Mention::isDefinition))
        first.isDefinition = Range{first.range.end, first.line.end}.of(text).trimmed().startsWith(u':');
    if (text[first.range.begin] != u'@')
        return;
    // "x.put @channel[] (%a)" starts as "x.channel @channel" does.
    const auto isCertain = [text](const Mention &mention) {
        const QStringView line = mention.line.of(text);
        return mention.isDefinition && (!line.contains(u'%') || startsFunction(line));
    };
    if (std::ranges::any_of(mentions, isCertain)) {
        for (Mention &mention : mentions)
            mention.isDefinition = isCertain(mention);
    }
}

std::vector<Mention> mentionsOf(QStringView text, Range name)
{
    const QStringView word = name.of(text);
    std::vector<Mention> mentions;
    if (!isReference(word))
        return mentions;
    const Range scope =
        isLocal(word) ? functionAround(text, name.begin) : scopeAround(text, name.begin, separatesInputs);
    const QStringView searched = text.first(scope.end);
    Range line;
    Offset comment = 0;
    for (Offset at = findOrEnd(searched, word, scope.begin); at < scope.end;
         at = findOrEnd(searched, word, at + lengthOf(word))) {
        if (!line.contains(at)) {
            line = lineAround(text, at);
            comment = line.begin + findOrEnd(line.of(text), u"// ", 0);
        }
        const Range found = Range::at(at, lengthOf(word));
        if (at < comment && mlirNameAt(text.first(std::min(lengthOf(text), found.end + 2)), at + 1) == found)
            mentions.push_back({found, line, defines(line.of(text), found.shifted(-line.begin))});
    }
    settleDefinitions(text, mentions);
    return mentions;
}

/// Modules may each have a symbol of one name: the one after the qualifier, or else the one beside or above the use.
const Mention *symbolFor(QStringView text, const std::vector<Mention> &mentions, Offset use)
{
    const auto first = std::ranges::find_if(mentions, &Mention::isDefinition);
    if (std::ranges::count_if(mentions, &Mention::isDefinition) < 2)
        return first == mentions.end() ? nullptr : &*first;
    const bool isQualified = text.first(use).endsWith(u"::");
    const auto module = isQualified ? definitionOf(text, mlirNameAt(text, use - 2)) : std::nullopt;
    const auto isInReach = [&](const Mention &definition) {
        if (module)
            return definition.range.begin > module->begin;
        const qsizetype depth = indentationOf(definition.line.of(text)).size();
        const Range between{std::min(definition.line.begin, lineAround(text, use).begin),
                            std::max(definition.line.end, use)};
        return std::ranges::none_of(between.of(text).split(u'\n'), [depth](QStringView line) {
            return indentationOf(line).size() < depth && line.contains(u'}');
        });
    };
    const Mention *best = nullptr;
    for (const Mention &mention : mentions) {
        const bool isDeeper =
            !best
            || (!module && indentationOf(mention.line.of(text)).size() > indentationOf(best->line.of(text)).size());
        if (mention.isDefinition && (mention.range.begin == use || (isDeeper && isInReach(mention))))
            best = &mention;
    }
    return best ? best : &*first;
}

/// Sibling regions reuse names. A value is the last defined before its use; a block is the one in the same region.
const Mention *definitionFor(QStringView text, const std::vector<Mention> &mentions, Offset use)
{
    if (characterAt(text, use) == u'@')
        return symbolFor(text, mentions, use);
    const Mention *before = nullptr;
    const Mention *after = nullptr;
    for (const Mention &mention : mentions) {
        if (mention.isDefinition && mention.range.begin <= use)
            before = &mention;
        else if (mention.isDefinition && !after)
            after = &mention;
    }
    if (before && after && text[before->range.begin] == u'^') {
        const QStringView between = Range{before->line.end, std::max(before->line.end, use)}.of(text);
        if (between.count(u'}') > between.count(u'{')
            || between.contains(u'\n' + indentationOf(before->line.of(text)).toString() + u'}'))
            return after;
    }
    return before ? before : after;
}

} // namespace

const QRegularExpression &aliasPattern()
{
    static const QRegularExpression alias(uR"([#!][A-Za-z_][\w$-]*(?![\w.<]))"_s);
    return alias;
}

std::optional<Range> definitionOf(QStringView text, Range name)
{
    const auto mentions = mentionsOf(text, name);
    if (const Mention *definition = definitionFor(text, mentions, name.begin))
        return definition->range;
    if (!name.of(text).startsWith(u'@'))
        return std::nullopt;
    const Range scope = scopeAround(text, name.begin, separatesInputs);
    const QString generic = genericDefinitionOf(name.of(text));
    const Offset found = findOrEnd(text.first(scope.end), generic, scope.begin);
    return found < scope.end ? std::optional(Range::at(found, lengthOf(generic))) : std::nullopt;
}

std::vector<Range> usesOf(QStringView text, Range name, Range within)
{
    const auto mentions = mentionsOf(text, name);
    std::vector<Mention> definitions;
    std::ranges::copy_if(mentions, std::back_inserter(definitions), &Mention::isDefinition);
    const Mention *definition = definitionFor(text, definitions, name.begin);
    std::vector<Range> uses;
    for (const Mention &mention : mentions) {
        if (within.overlaps(mention.range) && definitionFor(text, definitions, mention.range.begin) == definition)
            uses.push_back(mention.range);
    }
    return uses;
}

QString descriptionOf(QStringView text, Range name)
{
    const auto definition = definitionOf(text, name);
    if (!definition)
        return {};
    const Range line = lineAround(text, definition->begin);
    QString description = line.of(text).trimmed().left(LongestDescription + 1).toString();
    qsizetype from = name.length();
    for (int round = 0; isAlias(name.of(text)) && round < MostExpansions && description.size() <= LongestDescription;
         ++round) {
        const auto match = aliasPattern().match(description, from);
        if (!match.hasMatch())
            break;
        const Range scope = scopeAround(text, name.begin, separatesInputs);
        const QString start = u'\n' + match.captured() + u" = "_s;
        const Offset at = scope.of(text).startsWith(start.sliced(1))
                              ? scope.begin - 1
                              : findOrEnd(text.first(scope.end), start, scope.begin);
        const Offset value = at + lengthOf(start);
        from = at < scope.end ? match.capturedStart() : match.capturedEnd();
        if (at < scope.end)
            description.replace(
                from, match.capturedLength(),
                Range{value, findOrEnd(text, u'\n', value)}.of(text).left(LongestDescription).toString());
    }
    return description.size() > LongestDescription ? description.first(LongestDescription) + u'…' : description;
}

} // namespace kernelpad::ir

#include "checks/lints/lints.h"

#include "checks/lints/slips.h"
#include "text/characters.h"
#include "text/translation.h"

#include <QSet>

namespace kernelpad {
namespace {

std::span<const Range> unboundNamesIn(const Analysis &analysis, Range range)
{
    const auto &names = analysis.unboundNames;
    return {std::ranges::lower_bound(names, range.begin, {}, &Range::begin),
            std::ranges::lower_bound(names, range.end, {}, &Range::begin)};
}

/// The words of an f-string that lie outside its fields.
QSet<QStringView> wordsPassedOn(QStringView source, const python::StringLiteral &literal)
{
    QSet<QStringView> words;
    auto field = literal.fields.begin();
    for (Offset at = literal.content.begin; at < literal.content.end;) {
        const Range word{at, skipWhile(source, at, isWordCharacter)};
        if (field != literal.fields.end() && at >= field->range.begin) {
            at = (field++)->range.end;
        } else {
            words.insert(word.of(source));
            at = std::max(word.end, at + 1);
        }
    }
    return words;
}

/// Whether a field that Python can parse was still meant for C++: `int a[2] = {0};` or `torch::empty({n, m})`.
bool isMeantForCpp(const Analysis &analysis, const python::Field &field,
                   const std::function<bool(QStringView)> &isCppWord)
{
    constexpr int Nearby = 16;
    const QStringView source = analysis.source;
    const QStringView expression = field.expression.of(source).trimmed();
    const QStringView before = source.first(field.range.begin).right(Nearby).trimmed();
    const bool initialisesArray = before.endsWith(u'=') && before.chopped(1).trimmed().endsWith(u']');
    if (isDigit(expression.front())) {
        const bool isNumbers =
            std::ranges::all_of(expression, [](QChar c) { return isDigit(c) || isOneOf(c, u" ,.-f"); });
        return isNumbers
               && (expression.endsWith(u'f') || initialisesArray
                   || (expression.contains(u',') && field.spec.isEmpty() && before.endsWith(u'(')));
    }
    const auto unbound = unboundNamesIn(analysis, field.expression);
    const Offset first = skipWhile(source, field.expression.begin, [](QChar c) { return c.isSpace(); });
    if (unbound.empty() || unbound.front().begin != first)
        return false;
    // A name that Python lacks is more often misspelt, so the braces must also look like C++.
    const bool isList =
        expression.left(findOrEnd(expression, u'(', 0)).left(findOrEnd(expression, u'[', 0)).contains(u',');
    const bool isBlock = field.spec.of(source).contains(u';');
    const bool mayBeList =
        initialisesArray || before.endsWith(u'(') || before.endsWith(u',') || before.endsWith(u"return");
    return isList || isBlock
           || (mayBeList && std::ranges::all_of(unbound, [&](Range name) { return isCppWord(name.of(source)); }));
}

Fix doubledBraces(QStringView source, const std::vector<Offset> &braces)
{
    Fix fix{tr("Double the braces")};
    for (const Offset brace : braces)
        fix.edits.push_back({Range::at(brace), QString(source[brace])});
    return fix;
}

Problem undefinedName(QStringView source, Range name)
{
    return {name, Severity::Error, u"undefined-name"_s,
            tr("Python has no variable named %1 here").arg(name.of(source))};
}

/// Returns whether any brace seems meant for C++.
bool lintFields(const Analysis &analysis, const python::StringLiteral &literal, Problems &problems)
{
    const QStringView source = analysis.source;
    bool hasSingleBrace = !literal.strayBraces.empty() && literal.isClosed;
    if (hasSingleBrace) {
        // Next to a doubled brace it is not certain which one is single.
        const QStringView content = literal.content.of(source);
        const bool isCertain = !content.contains(u"}}") || content.contains(u"{{");
        problems.push_back({Range::at(literal.strayBraces.front(), 1), Severity::Error, u"single-brace"_s,
                            tr("A single brace in an f-string is Python's; write it twice to pass it on"),
                            isCertain ? std::optional(doubledBraces(source, literal.strayBraces)) : std::nullopt});
    }
    std::optional<QSet<QStringView>> words;
    const auto isCppWord = [&](QStringView name) {
        if (!words)
            words = wordsPassedOn(source, literal);
        return words->contains(name);
    };
    for (const python::Field &field : literal.fields) {
        if (isMeantForCpp(analysis, field, isCppWord)) {
            hasSingleBrace = true;
            problems.push_back(
                {field.range, Severity::Error, u"single-brace"_s,
                 tr("Python takes these braces for a field of the f-string; write them twice to pass them on"),
                 doubledBraces(source, {field.range.begin, field.range.end - 1})});
            continue;
        }
        for (const Range name : unboundNamesIn(analysis, field.range))
            problems.push_back(undefinedName(source, name));
    }
    return hasSingleBrace;
}

/// A name that nothing binds is given to a host, and a string of code that no host gets has nearly that name.
void lintMisspeltSources(const Analysis &analysis, const HostCall &call, Problems &problems)
{
    for (const Range name : unboundNamesIn(analysis, call.source)) {
        const auto isMeant = [&, typed = name.of(analysis.source).toString()](const Region &region) {
            return analysis.kernels[region.kernel].call < 0 && region.name != typed && isSlipFor(typed, region.name);
        };
        const auto meant = std::ranges::find_if(analysis.regions, isMeant);
        if (meant == analysis.regions.end() || analysis.regionAt(name.begin))
            continue;
        problems.push_back(undefinedName(analysis.source, name));
        problems.back().fix = {tr("Write %1").arg(meant->name), {{name, meant->name}}};
    }
}

} // namespace

void lintPython(const Analysis &analysis, Problems &problems)
{
    std::optional<python::SyntaxError> error = analysis.syntaxError;
    for (const Region &region : analysis.regions) {
        const python::StringLiteral &literal = analysis.literals[region.literal];
        // The braces explain the error, and have a fix.
        if (lintFields(analysis, literal, problems) && error && literal.content.contains(error->range))
            error.reset();
    }
    for (const HostCall &call : analysis.calls)
        lintMisspeltSources(analysis, call, problems);
    if (error)
        problems.push_back({error->range, Severity::Error, u"syntax-error"_s, error->message});
    for (const python::SyntaxError &other : analysis.otherSyntaxErrors)
        problems.push_back({other.range, Severity::Error, u"syntax-error"_s, other.message});
}

} // namespace kernelpad

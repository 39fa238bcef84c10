#include "checks/lints.h"

#include "text/characters.h"
#include "text/translation.h"

namespace kernelpad {
namespace {

using Kind = python::Snapshot::Kind;

/// The keyword before an argument's value, if it is spelled out there and does not come from a **dict.
std::optional<Range> keywordOf(const CallArgument &argument, QStringView source)
{
    const Offset end =
        skipBackWhile(source, argument.source.begin, [](QChar c) { return c.isSpace() || c == u'=' || c == u'('; });
    const Range word = wordAt(source, end);
    return word.of(source) == argument.name ? std::optional(word) : std::nullopt;
}

void lintMissingParameter(const HostCall &call, QStringView wrong, QStringView right, QStringView source,
                          Problems &problems)
{
    const CallArgument *argument = call.argument(wrong);
    if (!argument)
        return;
    const auto keyword = keywordOf(*argument, source);
    Problem problem{keyword.value_or(argument->source), Severity::Error, u"unknown-argument"_s,
                    tr("PyTorch's load_inline has no %1; on ROCm too, use %2").arg(wrong, right)};
    if (keyword && !call.argument(right) && !call.hasUnknownArguments)
        problem.fix = {tr("Rename it to %1").arg(right), {{*keyword, right.toString()}}};
    problems.push_back(problem);
}

void lintTuple(const HostCall &call, const CallArgument &argument, QStringView source, Problems &problems)
{
    const bool isSources =
        argument.name == u"cpp_sources" || argument.name == u"cuda_sources" || argument.name == u"sycl_sources";
    if (argument.isGuess || (!isSources && argument.name != u"functions"))
        return;
    // It is inserting the implicit headers that needs a list.
    const bool needsList = !isSources || call.flag(u"no_implicit_headers", false) == false;
    const QStringView text = argument.source.of(source);
    const bool isIgnored = argument.items.empty() && isSources && argument.name != u"cpp_sources";
    if (argument.kind == Kind::Tuple && needsList && !isIgnored) {
        Problem problem{argument.source, Severity::Error, u"not-a-list"_s,
                        tr("%1 must be a list or a string; a tuple fails").arg(argument.name)};
        const auto isWithin = [&](const CallArgument::Item &item) { return argument.source.contains(item.source); };
        if (text.startsWith(u'(') && text.endsWith(u')')
            && (isSources || std::ranges::all_of(argument.items, isWithin)))
            problem.fix = {
                tr("Make it a list"),
                {{Range::at(argument.source.begin, 1), u"["_s}, {Range::at(argument.source.end - 1, 1), u"]"_s}}};
        problems.push_back(problem);
    } else if (argument.kind == Kind::None && argument.name == u"cpp_sources" && text == u"None") {
        problems.push_back({argument.source, Severity::Error, u"not-a-list"_s,
                            tr("cpp_sources must be a list or a string; None fails"),
                            Fix{tr("Pass an empty list"), {{argument.source, u"[]"_s}}}});
    }
}

void lintPositionalFunctions(const HostCall &call, QStringView source, Problems &problems)
{
    constexpr int ChangedPosition = 3;
    if (countOf(call.arguments) <= ChangedPosition)
        return;
    const CallArgument &fourth = call.arguments[ChangedPosition];
    if (!fourth.isPositional || fourth.name != u"functions" || fourth.kind == Kind::Unknown)
        return;
    std::optional fix = Fix{tr("Name the argument")};
    for (const CallArgument &argument : std::span(call.arguments).subspan(ChangedPosition)) {
        const QStringView before = source.first(argument.source.begin).trimmed();
        if (argument.isPositional
            && (!before.endsWith(u',') || source[argument.source.begin] == u'*' || argument.name.isEmpty()))
            fix.reset();
        else if (argument.isPositional && fix)
            fix->edits.push_back({Range::at(argument.source.begin), argument.name + u'='});
    }
    problems.push_back({fourth.source, Severity::Warning, u"positional-functions"_s,
                        tr("Since PyTorch 2.7 the fourth argument is sycl_sources; write functions="), fix});
}

} // namespace

void lintArguments(const Analysis &analysis, const HostCall &call, Problems &problems)
{
    lintMissingParameter(call, u"hip_sources", u"cuda_sources", analysis.source, problems);
    lintMissingParameter(call, u"with_rocm", u"with_cuda", analysis.source, problems);
    for (const CallArgument &argument : call.arguments)
        lintTuple(call, argument, analysis.source, problems);
    lintPositionalFunctions(call, analysis.source, problems);
}

} // namespace kernelpad

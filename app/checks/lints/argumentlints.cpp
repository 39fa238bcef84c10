#include "checks/lints/lints.h"

#include "python/syntax/syntaxtree.h"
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

void lintKeyword(const HostCall &call, const CallArgument &argument, QStringView source, Problems &problems)
{
    if (argument.isPositional || call.host->recipe->signature.split(u' ').contains(argument.name))
        return;
    const auto keyword = keywordOf(argument, source);
    Problem problem{keyword.value_or(argument.source), Severity::Error, u"unknown-argument"_s,
                    tr("PyTorch's load_inline has no %1").arg(argument.name)};
    static const QHash<QString, QString> cudaNames{{u"hip_sources"_s, u"cuda_sources"_s},
                                                   {u"with_rocm"_s, u"with_cuda"_s},
                                                   {u"with_hip"_s, u"with_cuda"_s},
                                                   {u"extra_hip_cflags"_s, u"extra_cuda_cflags"_s}};
    if (const QString right = cudaNames.value(argument.name); !right.isEmpty()) {
        problem.message = tr("PyTorch's load_inline has no %1; on ROCm too, use %2").arg(argument.name, right);
        if (keyword && !call.argument(right) && !call.hasUnknownArguments)
            problem.fix = {tr("Rename it to %1").arg(right), {{*keyword, right}}};
    } else if (!keyword || !call.callee.startsWith(u"torch.")) {
        return; // The dict may lose that key first, or the function may be a wrapper with more parameters.
    }
    problems.push_back(problem);
}

/// What an argument is, where that is certain and may be wrong.
enum class Shape : quint8 { Other, None, Number, String, Tuple, Set, Dict, Generator };

/// The range of a comprehension leaves out its brackets.
Range writtenRangeOf(const CallArgument &argument, QStringView source)
{
    if (argument.kind == Kind::String || !argument.source.of(source).contains(u"for"))
        return argument.source;
    const auto isSpace = [](QChar c) { return c.isSpace(); };
    const Range wider{skipBackWhile(source, argument.source.begin, isSpace) - 1,
                      skipWhile(source, argument.source.end, isSpace) + 1};
    const bool isBracketed =
        isOneOf(characterAt(source, wider.begin), u"({") && isOneOf(characterAt(source, wider.end - 1), u")}");
    return isBracketed ? wider : argument.source;
}

/// A set or a generator that is written in the call shows by its syntax, even if its items are not known.
Shape writtenShapeOf(QStringView text)
{
    using python::NodeKind;
    if (!text.startsWith(u'{') && !text.startsWith(u'('))
        return Shape::Other;
    const python::SyntaxTree tree = python::parse(text.toString());
    const auto statements = tree.children(tree.root());
    if (statements.size() != 1)
        return Shape::Other;
    const python::Node &node = tree[statements.front()];
    if (node.kind != NodeKind::Comprehension)
        return node.kind == NodeKind::Set ? Shape::Set : Shape::Other;
    if (node.op == python::TokenKind::OpenBrace)
        return tree[tree.children(statements.front()).front()].kind == NodeKind::Pair ? Shape::Dict : Shape::Set;
    return node.op == python::TokenKind::OpenParen ? Shape::Generator : Shape::Other;
}

Shape shapeOf(const CallArgument &argument, QStringView text)
{
    if (const Shape written = argument.kind == Kind::String ? Shape::Other : writtenShapeOf(text);
        written != Shape::Other)
        return written;
    if (argument.isGuess)
        return Shape::Other;
    switch (argument.kind) {
    case Kind::None: return text == u"None" ? Shape::None : Shape::Other; // A variable may be set from elsewhere.
    case Kind::Number: return Shape::Number;
    case Kind::String: return Shape::String;
    case Kind::Tuple: return Shape::Tuple;
    case Kind::Set: return Shape::Set;
    case Kind::Dict: return Shape::Dict;
    default: return Shape::Other;
    }
}

QString descriptionOf(Shape shape)
{
    switch (shape) {
    case Shape::None: return tr("None");
    case Shape::Number: return tr("a number or a bool");
    case Shape::String: return tr("a string");
    case Shape::Tuple: return tr("a tuple");
    case Shape::Set: return tr("a set");
    case Shape::Dict: return tr("a dict");
    case Shape::Generator: return tr("a generator");
    case Shape::Other: break;
    }
    Q_UNREACHABLE();
}

/// Whether Python's `or` certainly keeps the argument.
bool isTruthy(const CallArgument &argument, Shape shape, QStringView text)
{
    if (shape == Shape::String)
        return !argument.items.front().text.value_or(QString()).isEmpty();
    const bool isSetDisplay = shape == Shape::Set && !text.contains(u"for");
    return argument.isTrue || !argument.items.empty() || isSetDisplay || shape == Shape::Generator;
}

/// Follows what load_inline does with each argument.
bool isRejected(const HostCall &call, const CallArgument &argument, Shape shape, QStringView text)
{
    if (shape == Shape::Other)
        return false;
    if (argument.name == u"functions")
        return shape != Shape::None && shape != Shape::String && shape != Shape::Dict;
    // Headers are inserted into sources, and the bindings are added to cpp_sources. Else any iterable will do.
    const bool getsHeaders = call.flag(u"no_implicit_headers", false) == false;
    if (argument.name == u"cpp_sources") {
        const CallArgument *functions = call.argument(u"functions");
        const bool getsBindings =
            functions && !functions->isGuess && functions->kind != Kind::None && functions->kind != Kind::Unknown;
        return shape != Shape::String
               && (getsHeaders || getsBindings || shape == Shape::None || shape == Shape::Number);
    }
    if (!isTruthy(argument, shape, text))
        return false;
    if (isOneOf(argument.name, {u"cuda_sources", u"sycl_sources"}))
        return shape != Shape::String && (getsHeaders || shape == Shape::Number);
    if (argument.name == u"extra_ldflags") // PyTorch's own libraries are appended.
        return true;
    // Each character of a string becomes a flag.
    const CallArgument *cuda = call.argument(u"cuda_sources");
    const bool isUsed =
        argument.name == u"extra_cflags" || (argument.name == u"extra_cuda_cflags" && cuda && !cuda->items.empty());
    return isUsed && (shape == Shape::String || shape == Shape::Number);
}

std::optional<Fix> listFixOf(const CallArgument &argument, Shape shape, Range source, QStringView text)
{
    if (shape == Shape::None)
        return Fix{tr("Pass an empty list"), {{source, u"[]"_s}}};
    if (shape == Shape::String && !argument.items.front().text->contains(u' ')
        && (text.endsWith(u'"') || text.endsWith(u'\'')))
        return Fix{tr("Make it a list"), {{Range::at(source.begin), u"["_s}, {Range::at(source.end), u"]"_s}}};
    // The brackets of ("a",) + ("b",) or of (names) are not those of the tuple.
    const python::SyntaxTree tree = python::parse(text.toString());
    const auto statements = tree.children(tree.root());
    const bool isDisplay = statements.size() == 1 && tree[statements.front()].kind == python::NodeKind::Tuple
                           && text.startsWith(u'(') && tree.text(statements.front()) == text;
    if (!isDisplay && writtenShapeOf(text) != Shape::Set && shape != Shape::Generator)
        return std::nullopt;
    return Fix{tr("Make it a list"), {{Range::at(source.begin, 1), u"["_s}, {Range::at(source.end - 1, 1), u"]"_s}}};
}

void lintShape(const HostCall &call, const CallArgument &argument, QStringView source, Problems &problems)
{
    const Range range = writtenRangeOf(argument, source);
    const QStringView text = range.of(source);
    const Shape shape = shapeOf(argument, text);
    if (!isRejected(call, argument, shape, text))
        return;
    const QString message = argument.name.endsWith(u"flags") ? tr("%1 must be a list; %2 fails")
                                                             : tr("%1 must be a list or a string; %2 fails");
    problems.push_back({range, Severity::Error, u"not-a-list"_s, message.arg(argument.name, descriptionOf(shape)),
                        listFixOf(argument, shape, range, text)});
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
    for (const CallArgument &argument : call.arguments) {
        lintKeyword(call, argument, analysis.source, problems);
        lintShape(call, argument, analysis.source, problems);
        if (argument.name.endsWith(u"_sources") && std::ranges::any_of(argument.items, &CallArgument::Item::isFunction))
            problems.push_back({argument.source, Severity::Error, u"not-a-string"_s,
                                tr("%1 holds a function where a string must be; call it").arg(argument.name)});
    }
    lintPositionalFunctions(call, analysis.source, problems);
}

} // namespace kernelpad

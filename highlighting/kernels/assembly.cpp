#include "kernels/assembly.h"

#include "text/characters.h"

namespace kernelpad {
namespace {

using python::ObservedCall;
using python::Snapshot;
using python::Str;
using python::StringPool;

constexpr QStringView HeaderCode = u"header_code";

bool isIdentifier(const CallArgument::Item &item)
{
    return item.text && !item.text->isEmpty() && std::ranges::all_of(*item.text, isWordCharacter);
}

/// Kernel Tuner takes the name of a file in the place of code.
bool namesSourceFile(const CallArgument::Item &item)
{
    const auto isOfPath = [](QChar c) { return isWordCharacter(c) || isOneOf(c, u"./-"); };
    return item.text && std::ranges::all_of(*item.text, isOfPath) && isCFamily(languageOfFileName(*item.text));
}

CallArgument describe(const python::ObservedArgument &observed, StringPool &strings)
{
    const Snapshot &value = observed.value;
    CallArgument argument{observed.keyword, value.kind,   observed.keyword.isEmpty(),
                          value.isGuess,    value.isTrue, observed.source};
    const auto addItem = [&](const Snapshot &item) {
        constexpr int LongestOption = 4096; // Names and flags are wanted here, not a second copy of the code.
        if (!item.string || item.string->weight > LongestOption)
            return argument.items.push_back({.source = observed.source, .isFunction = item.isFunction});
        const MappedText &text = strings.text(item.string);
        argument.items.push_back({.text = strings.knownText(item.string),
                                  .source = text.toSource(Range{0, text.length()}),
                                  .knownStart = text.string().section(MappedText::PlaceholderMark, 0, 0),
                                  .isGuess = item.isGuess});
    };
    if (value.kind == Snapshot::Kind::String)
        addItem(value);
    std::ranges::for_each(value.kind == Snapshot::Kind::Dict ? value.keys : value.items, addItem);
    for (std::size_t index = 0; index < value.keys.size(); ++index) {
        if (Str *text = value.items[index].string)
            argument.items[index].value = strings.text(text).string();
    }
    return argument;
}

HostCall describe(const ObservedCall &observed, StringPool &strings)
{
    HostCall call{.callee = observed.callee,
                  .source = observed.source,
                  .caller = observed.caller,
                  .hasUnknownArguments = observed.hasUnknownArguments,
                  .isUnreachable = observed.isUnreachable};
    for (const python::ObservedArgument &argument : observed.arguments)
        call.arguments.push_back(describe(argument, strings));
    return call;
}

/// PyTorch 2.7 put sycl_sources where functions had been. What is passed there tells which order is meant.
QList<QStringView> torchParameters(const HostCall &call)
{
    QList<QStringView> names = call.host->recipe->signature.split(u' ');
    const auto positional = [&call](int position) {
        const bool isGiven = position < countOf(call.arguments) && call.arguments[position].isPositional;
        return isGiven ? &call.arguments[position] : nullptr;
    };
    const auto holdsNames = [](const CallArgument *given) {
        return given && std::ranges::any_of(given->items, isIdentifier);
    };
    constexpr int SyclPosition = 3;
    const CallArgument *fourth = positional(SyclPosition);
    const CallArgument *fifth = positional(SyclPosition + 1);
    if (!fourth || call.argument(u"functions") || (!holdsNames(fourth) && holdsNames(fifth)))
        return names;
    const bool fifthHoldsFlags = fifth && !fifth->items.empty() && fifth->items.front().text;
    const bool isOld = holdsNames(fourth) || fourth->kind == Snapshot::Kind::Unknown || fifthHoldsFlags
                       || (!fifth && fourth->kind != Snapshot::Kind::None && fourth->items.empty());
    if (isOld)
        names.removeIf([](QStringView name) { return name.contains(u"sycl"); });
    return names;
}

QList<QStringView> parametersInOrder(const HostCall &call)
{
    if (call.host->kind == Host::Kind::TorchExtension)
        return torchParameters(call);
    QList<QStringView> names = call.host->recipe ? call.host->recipe->signature.split(u' ') : QList<QStringView>();
    // PyTorch 2.10 has a list of folders where 2.8 had header_code.
    const auto header = std::ranges::find(call.host->parameters, HeaderCode, &CodeParameter::name);
    if (header != call.host->parameters.end() && header->position < countOf(call.arguments)
        && call.arguments[header->position].kind == Snapshot::Kind::String)
        names.insert(header->position, HeaderCode);
    return names;
}

void namePositionalArguments(HostCall &call)
{
    const QList<QStringView> names = parametersInOrder(call);
    for (int position = 0; position < countOf(call.arguments) && call.arguments[position].isPositional; ++position) {
        const auto code = std::ranges::find(call.host->parameters, position, &CodeParameter::position);
        if (position < names.size())
            call.arguments[position].name = names[position].toString();
        else if (code != call.host->parameters.end())
            call.arguments[position].name = code->name.toString();
    }
}

/// Adds the line that binds each function, or a placeholder for one whose name is not known.
template <typename LineOf>
void appendFunctions(MappedText &text, const CallArgument &functions, LineOf lineOf)
{
    QSet<QString> bound;
    for (const CallArgument::Item &item : functions.kind == Snapshot::Kind::Unknown
                                              ? std::vector{CallArgument::Item{{}, functions.source}}
                                              : functions.items) {
        if (!item.text) {
            text.append(u"\n", Origin::Generated, item.source);
            text.append(MappedText::placeholder(item.source));
        } else if (!bound.contains(*item.text)) {
            bound.insert(*item.text);
            text.append(QString(u'\n' + lineOf(*item.text, item.value)), Origin::Generated, item.source);
        }
    }
}

MappedText torchBindings(const HostCall &call, bool startsFile)
{
    const CallArgument *functions = call.argument(u"functions");
    if (!functions || functions->kind == Snapshot::Kind::None)
        return {};
    const bool wraps = call.flag(u"with_pytorch_error_handling", true).value_or(true);
    constexpr QStringView Heading = u"\nPYBIND11_MODULE(TORCH_EXTENSION_NAME, m) {";
    MappedText text(Heading.sliced(startsFile ? 1 : 0), Origin::Generated, functions->source);
    appendFunctions(text, *functions, [&](const QString &name, const QString &doc) {
        const QString target = wraps ? u"torch::wrap_pybind_function(%1)"_s.arg(name) : name;
        return u"m.def(\"%1\", %2, \"%3\");"_s.arg(name, target, functions->kind == Snapshot::Kind::Dict ? doc : name);
    });
    text.append(u"\n}", Origin::Generated, functions->source);
    return text;
}

QString escapedForCpp(QString text)
{
    return text.replace(u'\\', u"\\\\"_s)
        .replace(u'"', u"\\\""_s)
        .replace(u'\n', u"\\n"_s)
        .replace(u'\r', u"\\r"_s)
        .replace(u'\t', u"\\t"_s);
}

/// The exports go into main.cpp if there is one, and else into cuda.cu.
MappedText tvmExports(const HostCall &call, bool isMain)
{
    const CallArgument *cpp = call.argument(u"cpp_sources");
    const CallArgument *functions = call.argument(u"functions");
    const bool hasMain = cpp && (cpp->kind == Snapshot::Kind::Unknown || !cpp->items.empty());
    MappedText text;
    if (functions && isMain == hasMain) {
        appendFunctions(text, *functions, [](const QString &name, const QString &doc) {
            const QString line = u"TVM_FFI_DLL_EXPORT_TYPED_FUNC(%1, %1);"_s.arg(name);
            return doc.isEmpty()
                       ? line
                       : u"%1\nTVM_FFI_DLL_EXPORT_TYPED_FUNC_DOC(%2, \"%3\");"_s.arg(line, name, escapedForCpp(doc));
        });
    }
    text.append(u"\n", Origin::Generated, call.source);
    return text;
}

/// Joins the strings of an argument by newlines.
MappedText joinedSources(const python::ObservedArgument &argument, StringPool &strings, std::vector<Str *> &used)
{
    const Snapshot &value = argument.value;
    const bool isSequence = value.kind == Snapshot::Kind::List || value.kind == Snapshot::Kind::Tuple;
    MappedText text;
    bool isFirst = true;
    for (const Snapshot &item : isSequence ? std::span<const Snapshot>(value.items) : std::span(&value, 1)) {
        if (!std::exchange(isFirst, false))
            text.append(u"\n", Origin::Generated, argument.source);
        if (!item.string || !strings.take(item.string)) {
            text.append(MappedText::placeholder(argument.source));
            continue;
        }
        text.append(strings.text(item.string));
        used.push_back(item.string);
    }
    return text;
}

AssembledKernel assembleKernel(const HostCall &call, const CodeParameter &parameter,
                               const python::ObservedArgument &argument, StringPool &strings, QStringView source)
{
    AssembledKernel result;
    Kernel &kernel = result.kernel;
    const MappedText body = joinedSources(argument, strings, result.strings).withPlaceholdersSpelled(source);
    const bool hasItems = !body.pieces().empty() || argument.value.kind == Snapshot::Kind::String;
    const bool isTorch = call.host->kind == Host::Kind::TorchExtension;
    const bool isTvm = call.host->kind == Host::Kind::TvmExtension;
    const bool isPyCuda = call.host->kind == Host::Kind::PyCudaModule;
    const bool isMain = parameter.name == u"cpp_sources";
    const bool hasPrelude = !parameter.prelude.isEmpty()
                            && !call.flag(isPyCuda ? u"no_extern_c" : u"no_implicit_headers", false).value_or(false);

    MappedText text;
    if (hasPrelude) {
        text.reserve(parameter.prelude.size() + 1 + body.length());
        text.append(parameter.prelude.toString() + (hasItems ? u"\n"_s : QString()), Origin::Generated, call.source);
    }
    kernel.body = Range::at(text.length(), body.length());
    text.append(body);
    if (isTorch && isMain) {
        text.append(torchBindings(call, !hasPrelude && !hasItems).withPlaceholdersSpelled(source));
    } else if (isTvm) {
        text.append(tvmExports(call, isMain).withPlaceholdersSpelled(source));
    } else if (isPyCuda && hasPrelude) {
        text.append(u"\n}\n", Origin::Generated, call.source);
    }
    kernel.text = std::move(text);
    kernel.title = parameter.fileName.toString();
    kernel.language = parameter.language;
    kernel.parameter = &parameter;
    kernel.isGuess = argument.value.isGuess;
    kernel.isExact = !body.has(Origin::Placeholder);
    kernel.isCompiled = (isTorch && isMain) || body.length() > 0
                        || (hasItems && (isTvm || argument.value.kind != Snapshot::Kind::String));
    return result;
}

/// The header is no file of its own: the host puts it in front of the source.
void prependHeader(Kernel &header, Kernel &kernel)
{
    if (!std::exchange(header.isCompiled, false))
        return;
    MappedText text = header.text;
    text.append(u"\n", Origin::Generated, Range::at(header.text.toSource(header.text.length())));
    kernel.body = kernel.body.shifted(text.length());
    text.append(kernel.text);
    kernel.text = std::move(text);
    kernel.isGuess |= header.isGuess;
    kernel.isExact &= header.isExact;
}

} // namespace

std::optional<AssembledCall> assemble(const ObservedCall &observed, StringPool &strings, QStringView source)
{
    const Host *host = hostNamed(observed.callee);
    if (!host)
        return std::nullopt;

    AssembledCall result{describe(observed, strings)};
    HostCall &call = result.call;
    call.host = host;
    const bool takesBinaries = host->parameters.front().language == Language::OpenCl && host->functions == u"Program"
                               && call.arguments.size() > 2;
    if (takesBinaries)
        return std::nullopt;
    namePositionalArguments(call);
    for (const QStringView parameter : {QStringView(u"name"), QStringView(u"kernel_name")}) {
        if (const CallArgument *name = call.argument(parameter); name && name->kind == Snapshot::Kind::String)
            call.name = name->items.front().text.value_or(QString());
    }

    for (const CodeParameter &parameter : host->parameters) {
        const CallArgument *given = call.argument(parameter.name);
        if (!given || given->kind == Snapshot::Kind::None || given->kind == Snapshot::Kind::Number)
            continue;
        if (host->takesFileNames() && given->kind == Snapshot::Kind::String && namesSourceFile(given->items.front()))
            continue;
        const python::ObservedArgument &argument = observed.arguments[given - call.arguments.data()];
        Kernel &kernel = result.kernels.emplace_back(assembleKernel(call, parameter, argument, strings, source)).kernel;
        kernel.isGuess |= observed.isGuess;
        kernel.isExact &= !kernel.isGuess;
        if (parameter.name == u"kernel_source" && !call.name.isEmpty())
            kernel.title = call.name + u".cu"_s;
        if (parameter.name == HeaderCode && result.kernels.size() > 1)
            prependHeader(kernel, result.kernels.front().kernel);
    }
    return result;
}

std::optional<std::vector<HostCall>> callsTo(QStringView function, const QString &source, const python::Script &script)
{
    const python::SyntaxTree tree = python::parse(source, script);
    StringPool strings(tree, {});
    const python::EvaluationOptions options{
        .watchedEndings = {function},
        .isWatched = [function](QStringView name) { return name.endsWith(function); },
        .addsToList = [](QStringView, int, QStringView) { return false; },
        .isWanted = [](const python::StringLiteral &) { return false; }};
    const python::Evaluation evaluation = python::evaluate(tree, strings, options);
    if (!evaluation.hiddenCalls.empty() || std::ranges::any_of(evaluation.calls, &ObservedCall::isGuess))
        return std::nullopt;
    std::vector<HostCall> calls;
    calls.reserve(evaluation.calls.size());
    for (const ObservedCall &observed : evaluation.calls)
        calls.push_back(describe(observed, strings));
    return calls;
}

} // namespace kernelpad

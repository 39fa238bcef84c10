#include "ide/clangdqueries.h"

#include "checks/clangd/unknownparts.h"
#include "cpp/cpplexer.h"
#include "cpp/declarations.h"
#include "text/characters.h"
#include "text/translation.h"

#include <QDir>
#include <QRegularExpression>

namespace kernelpad {
namespace {

using Answer = ClangdSession::Answer;

/// Hands over what `read` makes of a reply.
template <typename T, typename Read>
void askAndRead(const ClangdCursor &cursor, const QString &method, const std::function<void(T)> &receive, Read read)
{
    cursor.session.ask(cursor.model, cursor.position, u"textDocument/"_s + method, {}, cursor.context,
                       [receive, read](const Answer &answer) { receive(answer.reply ? read(answer) : T()); });
}

Suggestion::Kind suggestionKindOf(int kind)
{
    // The protocol's numbers.
    enum : int { Text = 1, Method, Function, Constructor, Field, Variable, Class, Interface, Module, Property };
    enum : int { Enum = 13, Keyword, Snippet, File = 17, Reference, Folder, EnumMember, Constant, Struct };
    enum : int { TypeParameter = 25 };
    switch (kind) {
    case Method:
    case Function:
    case Constructor: return Suggestion::Kind::Function;
    case Field:
    case Property: return Suggestion::Kind::Field;
    case Variable: return Suggestion::Kind::Variable;
    case Class:
    case Interface:
    case Enum:
    case Reference:
    case Struct:
    case TypeParameter: return Suggestion::Kind::Type;
    case Module:
    case File:
    case Folder: return Suggestion::Kind::Module;
    case Keyword:
    case Snippet: return Suggestion::Kind::Keyword;
    case EnumMember:
    case Constant: return Suggestion::Kind::Constant;
    case Text: return Suggestion::Kind::Macro;
    default: return Suggestion::Kind::Word;
    }
}

/// Breaks long lines at spaces, and cuts off what would not fit on a screen.
QString fittedToTip(QString text)
{
    constexpr int MostLines = 24;
    static const QRegularExpression longLine(uR"((?=.{101})(.{1,100}) )"_s);
    static const QRegularExpression emptyLines(uR"(\n\s*\n)"_s);
    const QStringList lines = text.replace(emptyLines, u"\n"_s).replace(longLine, u"\\1\n"_s).split(u'\n');
    return lines.mid(0, MostLines).join(u'\n') + (lines.size() > MostLines ? u"\n…"_s : QString());
}

QSet<QString> namesIn(QStringView text)
{
    QSet<QString> names;
    CppLexer lexer(text);
    for (CppToken token = lexer.next(); token.kind != CppToken::Kind::End; token = lexer.next()) {
        if (token.kind == CppToken::Kind::Word)
            names.insert(token.range.of(text).toString());
    }
    return names;
}

Suggestions suggestionsIn(const Answer &answer)
{
    static const QRegularExpression harmless(uR"(^[\w./+-]+)"_s, QRegularExpression::UseUnicodePropertiesOption);
    const QJsonValue &result = *answer.reply;
    std::multimap<QString, Suggestion> sorted;
    for (const auto &value : result[u"items"].toArray()) {
        const QJsonValue item = value;
        const QString inserted = item[u"textEdit"][u"newText"].toString(item[u"insertText"].toString());
        const QString name = item[u"filterText"].toString(inserted);
        const QString text = harmless.match(name).captured();
        // clangd 15 and later give the signature apart from the name.
        const QString label = item[u"label"].toString().trimmed();
        const QString signature = item[u"labelDetails"][u"detail"].toString(label.section(name, 1));
        const Suggestion::Kind kind = suggestionKindOf(item[u"kind"].toInt());
        if (text.isEmpty() || text == u"operator" || text.startsWith(u"__fetch_builtin_"))
            continue;
        sorted.emplace(item[u"sortText"].toString(),
                       Suggestion{text, kind, kind == Suggestion::Kind::Keyword ? QString() : signature,
                                  item[u"detail"].toString(), fittedToTip(lsp::textOf(item[u"documentation"]))});
    }
    Suggestions suggestions{.isPartial = result[u"isIncomplete"].toBool()};
    for (auto &[order, suggestion] : sorted) {
        const bool isRepeat = std::ranges::any_of(suggestions.items, [&, &each = suggestion](const Suggestion &other) {
            return other.text == each.text && other.signature == each.signature;
        });
        if (!isRepeat)
            suggestions.items.push_back(std::move(suggestion));
    }
    const Range typed = wordAt(answer.unit->kernel, answer.cursor);
    if (characterAt(answer.unit->kernel, typed.begin) == u'_') {
        for (const auto &[name, intrinsic] : *answer.unit->intrinsics) {
            if (!name.startsWith(u"__nv_") && std::ranges::count(suggestions.items, name, &Suggestion::text) == 0)
                suggestions.items.push_back({name, Suggestion::Kind::Function, intrinsic.parameters, intrinsic.result});
        }
        suggestions.wantsWords = true;
    }
    // clangd cannot tell which of a tensor's thousand methods are used most.
    static const QSet<QString> usual = namesIn(
        u"size sizes stride numel dim data_ptr contiguous is_contiguous is_cuda scalar_type dtype device options "
        u"Tensor "
        u"empty empty_like zeros zeros_like kFloat32 TORCH_CHECK threadIdx blockIdx blockDim gridDim __syncthreads "
        u"__global__ __device__ __shared__ atomicAdd");
    const QSet<QString> used = namesIn(QString(answer.unit->kernel).remove(typed.begin, typed.length()));
    std::ranges::stable_partition(suggestions.items, [&used](const Suggestion &each) {
        return used.contains(each.text) || usual.contains(each.text);
    });
    return suggestions;
}

/// clangd has none for the inside of <<<...>>>.
std::optional<CallSignature> launchSignatureAt(const ClangdCursor &cursor)
{
    constexpr Position Reach = 500;
    const QString before = cursor.model.text().slice({std::max<Position>(0, cursor.position - Reach), cursor.position});
    const qsizetype start = before.lastIndexOf(u"<<<");
    const QStringView inside = QStringView(before).sliced(std::max<qsizetype>(0, start));
    if (start < 0 || inside.contains(u">>>") || inside.contains(u';'))
        return std::nullopt;
    int depth = 0;
    int argument = 0;
    for (const QChar c : inside) {
        depth += int(isOneOf(c, u"({[")) - int(isOneOf(c, u")}]"));
        argument += int(depth == 0 && c == u',');
    }
    if (depth != 0)
        return std::nullopt;
    const bool isHip = cursor.model.colouring().languageAt(cursor.position) == Language::Hip;
    const QStringList parameters{u"dim3 grid"_s, u"dim3 block"_s, u"size_t sharedBytes = 0"_s,
                                 isHip ? u"hipStream_t stream = 0"_s : u"cudaStream_t stream = 0"_s};
    const QString text = u"<<<%1>>>"_s.arg(parameters.join(u", "_s));
    const QString present = parameters.value(argument);
    return CallSignature{text, Range::at(findOrEnd(text, present, 0), lengthOf(present))};
}

CallSignature signatureIn(const Answer &answer)
{
    const QJsonValue &result = *answer.reply;
    const QJsonArray all = result[u"signatures"].toArray();
    const QJsonValue chosen = all.at(std::max(0, result[u"activeSignature"].toInt()));
    const QJsonValue bounds = chosen[u"parameters"][result[u"activeParameter"].toInt()][u"label"];
    const QString text = chosen[u"label"].toString();
    return {text, Range{bounds[0].toInt(), bounds[1].toInt()}.clampedTo({0, lengthOf(text)}), countOf(all) - 1};
}

QString descriptionIn(const Answer &answer)
{
    const QJsonValue &result = *answer.reply;
    const Range range = lsp::rangeOf(answer.unit->text, result[u"range"]);
    const auto isUnder = [range](Range standIn) { return standIn.overlaps(range); };
    if (!answer.isCurrent || std::ranges::any_of(answer.unit->standIns, isUnder))
        return {};
    QString text = lsp::textOf(result[u"contents"]).trimmed();
    // clangd ends with the declaration, after a list of its parts.
    const qsizetype macro = text.indexOf(u"\n#define ");
    const QString declaration = text.sliced(std::max<qsizetype>(0, macro >= 0 ? macro : text.lastIndexOf(u"\n\n")));
    static const QRegularExpression parts(uR"(\A.*|^→ .*|^Parameters:\s*(?:^- .*\s*)+|^provided by .*)"_s,
                                          QRegularExpression::MultilineOption);
    const bool isBuiltIn = text.contains(u"_builtin_");
    text.chop(declaration.size());
    text.remove(parts);
    // What clangd shows would be of the stand-in.
    if (Dependence(answer.unit->text.string(), answer.unit->standIns).reaches(range.begin)) {
        static const QRegularExpression value(uR"(^Value = .*\n?)"_s, QRegularExpression::MultilineOption);
        text = tr("This may depend on a value that is known only when the program runs.\n\n") + text.remove(value);
    }
    // Clang's own declarations of these say nothing of use.
    static const QHash<QString, const char *> builtIns{
        {u"threadIdx"_s, QT_TR_NOOP("uint3 threadIdx\n\nThis thread's place in its block.")},
        {u"blockIdx"_s, QT_TR_NOOP("uint3 blockIdx\n\nThis block's place in the grid.")},
        {u"blockDim"_s, QT_TR_NOOP("dim3 blockDim\n\nHow many threads a block has along each axis.")},
        {u"gridDim"_s, QT_TR_NOOP("dim3 gridDim\n\nHow many blocks the grid has along each axis.")}};
    if (const char *about = builtIns.value(answer.unit->text.slice(range).toString()); about && isBuiltIn)
        return tr(about);
    return (fittedToTip(declaration.trimmed()) + u"\n\n"_s + fittedToTip(text.trimmed())).trimmed();
}

FoundDefinition definitionIn(const Answer &answer)
{
    const QJsonValue place = (*answer.reply)[0];
    if (!answer.isCurrent || !place.isObject() || Clangd::isOfOtherKernel(place[u"uri"]))
        return {};
    if (place[u"uri"].toString() != Clangd::OwnUri)
        return HeaderPlace{QDir::cleanPath(lsp::pathOf(place[u"uri"])), lsp::locationOf(place[u"range"][u"start"])};
    const Range name = answer.unit->kernelRangeOf(place[u"range"]);
    if (answer.analysis->literals.empty())
        return Target{name.begin};
    const MappedText &text = answer.analysis->kernels[answer.kernel].text;
    const std::vector<CppFunction> functions = scanDeclarations(text.string()).functions;
    const auto function = std::ranges::find(functions, name, &CppFunction::nameRange);
    if (function != functions.end() && (!function->isDefinition || name.touches(answer.cursor)))
        return {};
    return Target{text.toSource(name.begin), answer.kernel, name.begin};
}

} // namespace

void askCompletions(const ClangdCursor &cursor, const std::function<void(Suggestions)> &receive)
{
    cursor.session.ask(cursor.model, cursor.position, u"textDocument/completion"_s, {}, cursor.context,
                       [receive](const Answer &answer) {
                           receive(answer.reply ? suggestionsIn(answer) : Suggestions{.wantsWords = true});
                       });
}

void askSignature(const ClangdCursor &cursor, const std::function<void(CallSignature)> &receive)
{
    if (const auto launch = launchSignatureAt(cursor))
        receive(*launch);
    else
        askAndRead(cursor, u"signatureHelp"_s, receive, signatureIn);
}

void askDescription(const ClangdCursor &cursor, const std::function<void(QString)> &receive)
{
    askAndRead(cursor, u"hover"_s, receive, descriptionIn);
}

void askDefinition(const ClangdCursor &cursor, const std::function<void(FoundDefinition)> &receive)
{
    askAndRead(cursor, u"definition"_s, receive, definitionIn);
}

void askObjectionToName(const ClangdCursor &cursor, const QString &name, const std::function<void(QString)> &receive)
{
    cursor.session.ask(cursor.model, cursor.position, u"textDocument/rename"_s, {{u"newName"_s, name}}, cursor.context,
                       [receive](const Answer &answer) {
                           // It also refuses what it cannot rename itself, such as a macro.
                           const QString said = answer.reply ? QString() : answer.reply.error().message;
                           receive(said.section(u"invalid name: "_s, 1).section(u" in /"_s, 0, 0));
                       });
}

} // namespace kernelpad

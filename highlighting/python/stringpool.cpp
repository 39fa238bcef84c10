#include "python/stringpool.h"

#include <QScopedValueRollback>

namespace kernelpad::python {
namespace {

qint64 weightOf(const MappedText &text)
{
    return text.length() + qint64(StringPool::PieceWeight) * (countOf(text.pieces()) + 1);
}

} // namespace

StringPool::StringPool(const SyntaxTree &tree, FileReader readFile)
    : m_tree(tree)
    , m_readFile(std::move(readFile))
    , m_maxWeight(MaxLength + 2 * tree.source().size())
    , m_remaining(3 * MaxLength + 12 * tree.source().size())
{
}

Str *StringPool::add(Str string)
{
    string.run = m_run;
    string.isBytes |= !string.operands.empty() && string.operands.front()->isBytes;
    for (Str *operand : string.operands)
        operand->isConsumed = true;
    return &m_strings.emplace_back(std::move(string));
}

Str *StringPool::literal(int index, Range part)
{
    return add({.form = Str::Form::Literal,
                .isBytes = m_tree.lexemes().literals[index].isBytes,
                .literal = index,
                .source = part,
                .weight = part.length() + PieceWeight});
}

Str *StringPool::computed(QStringView text, Range source)
{
    return derived({text, Origin::Computed, source}, {}, source);
}

Str *StringPool::placeholder(Range source)
{
    return add({.isReady = true, .source = source, .weight = PieceWeight, .text = MappedText::placeholder(source)});
}

Str *StringPool::derived(MappedText text, std::vector<Str *> operands, Range source)
{
    const qint64 weight = weightOf(text);
    if (!allows(weight))
        return placeholder(source);
    m_remaining -= weight;
    return add({.isReady = true,
                .source = source,
                .weight = weight,
                .operands = std::move(operands),
                .text = std::move(text)});
}

Str *StringPool::concatenated(std::vector<Str *> operands, Range source)
{
    qint64 weight = 1; // Even a link counts, or doubling an empty string would be free.
    for (const Str *operand : operands)
        weight += operand->weight;
    if (weight > m_maxWeight)
        return placeholder(source);
    return add({.form = Str::Form::Concatenation, .source = source, .weight = weight, .operands = std::move(operands)});
}

Str *StringPool::either(Str *chosen, Str *alternative)
{
    Str *result = concatenated({chosen}, chosen->source);
    result->alternative = alternative;
    result->name = chosen->name;
    return result;
}

Str *StringPool::fileContent(Str *path, Range source)
{
    return add({.form = Str::Form::File, .source = source, .weight = PieceWeight, .operands = {path}});
}

MappedText StringPool::read(Str *file)
{
    constexpr int MostNested = 4; // A path that is read from a file, whose path is read from a file...
    const QScopedValueRollback nested(m_openFiles, m_openFiles + 1);
    const bool mayRead = m_readFile && m_openFiles <= MostNested && m_remaining > 0;
    const auto path = mayRead ? knownText(file->operands.front()) : std::nullopt;
    const auto content = path ? m_readFile(*path) : std::nullopt;
    if (!content)
        return MappedText::placeholder(file->source);
    m_files.append(*path);
    return {*content, Origin::File, file->source, countOf(m_files) - 1};
}

MappedText StringPool::flatten(Str *concatenation)
{
    MappedText result;
    if (!allows(concatenation->weight))
        return MappedText::placeholder(concatenation->source);
    for (std::vector<Str *> pending{concatenation}; !pending.empty();) {
        Str *next = pending.back();
        pending.pop_back();
        if (next->form == Str::Form::Concatenation && !next->isReady) {
            pending.insert(pending.end(), next->operands.rbegin(), next->operands.rend());
            continue;
        }
        result.append(text(next));
        if (!allows(weightOf(result))) { // Escapes and files weigh more than was known before.
            m_remaining -= weightOf(result);
            return MappedText::placeholder(concatenation->source);
        }
    }
    m_remaining -= std::max<qint64>(0, concatenation->weight - weightOf(result));
    return result;
}

const MappedText &StringPool::text(Str *string)
{
    if (string->isReady)
        return string->text;
    if (string->form == Str::Form::Literal) {
        const StringLiteral &literal = m_tree.lexemes().literals[string->literal];
        string->text = decodeLiteral(m_tree.source(), literal, string->literal, string->source);
    } else {
        string->text = string->form == Str::Form::File ? read(string) : flatten(string);
        m_remaining -= weightOf(string->text);
    }
    string->isReady = true;
    return string->text;
}

bool StringPool::take(Str *string)
{
    const qint64 weight = weightOf(text(string));
    if (weight > m_remaining)
        return false;
    m_remaining -= weight;
    return true;
}

std::optional<QString> StringPool::knownText(Str *string)
{
    const MappedText &mapped = text(string);
    return mapped.has(Origin::Placeholder) ? std::nullopt : std::optional(mapped.string());
}

} // namespace kernelpad::python

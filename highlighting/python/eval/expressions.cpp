#include "python/eval/interpreter.h"

#include "python/eval/containers.h"
#include "python/eval/formatting.h"
#include "python/eval/knownnames.h"
#include "python/eval/operators.h"

namespace kernelpad::python {

Value Interpreter::evaluate(NodeId node)
{
    const Value value = evaluateForUse(node);
    m_store.postpone(value);
    return value;
}

Value Interpreter::evaluateForUse(NodeId node)
{
    m_nodes[node].wasWalked = true;
    m_store.spend(1);
    const QScopedValueRollback nested(m_depth, m_depth + 1);
    const Value value = evaluateKnownKind(node);
    if (auto *container = value.get<Container>())
        ++container->readCount;
    return value.is<Undefined>() ? Value{} : value;
}

Value Interpreter::evaluateKnownKind(NodeId node)
{
    const auto children = m_tree.children(node);
    switch (m_tree[node].kind) {
    case NodeKind::Name: return evaluateName(node);
    case NodeKind::Number: return parseNumber(m_tree.text(node));
    case NodeKind::Constant:
        return m_tree[node].op == TokenKind::None ? Value{NoneValue{}} : Value{m_tree[node].op == TokenKind::True};
    case NodeKind::Strings: return evaluateStrings(node);
    case NodeKind::Attribute: return evaluateAttribute(node);
    case NodeKind::Call: return evaluateCall(node);
    case NodeKind::Subscript: return evaluateSubscript(node);
    case NodeKind::Chain: return evaluateChain(node);
    case NodeKind::Unary: return unaryOperation(m_store, m_tree[node].op, evaluate(children[0]));
    case NodeKind::Conditional: return evaluateConditional(node);
    case NodeKind::List:
    case NodeKind::Tuple:
    case NodeKind::Set: return evaluateSequence(node);
    case NodeKind::Dict: return evaluateDict(node);
    case NodeKind::Comprehension: return evaluateComprehension(node);
    case NodeKind::Lambda: return defineFunction(node);
    case NodeKind::Assign: {
        // Unpacking uses its value at once.
        const bool isUnpacked = children.size() == 2 && m_tree[children[0]].kind == NodeKind::Tuple;
        const Value value = isUnpacked ? evaluateForUse(children.back()) : evaluate(children.back());
        const QScopedValueRollback scope(m_frame.scope);
        while (m_frame.scope->kind == Scope::Kind::Comprehension) // := assigns outside of it.
            m_frame.scope = m_frame.scope->parent;
        for (const NodeId target : children.first(children.size() - 1))
            assign(target, value);
        return value;
    }
    case NodeKind::Yield: m_store.escape(evaluate(children[0])); return {};
    default:
        for (const NodeId child : children)
            evaluatePerhaps(child);
        return {};
    }
}

Value Interpreter::evaluateAttribute(NodeId node)
{
    if (reachesAnywhere(m_tree, node))
        m_store.distrustAll();
    return attribute(operand(m_tree.children(node)[0]), m_tree.name(node));
}

Value Interpreter::trialValueOf(const QString &name, Range source)
{
    const QString text = m_options.trials.value(name);
    m_options.noteTried(name);
    bool isNumber = false;
    if (const qint64 integer = text.toLongLong(&isNumber); isNumber)
        return {integer};
    if (text == u"True" || text == u"False")
        return {text == u"True"};
    return {m_strings.computed(text, source)};
}

Value Interpreter::evaluateName(NodeId node)
{
    const QStringView name = m_tree.name(node);
    if (!m_options.trials.empty() && m_options.trials.contains(name.toString()))
        return trialValueOf(name.toString(), m_tree[node].range);
    if (const Cell *cell = m_frame.scope->find(name)) {
        // A function that is walked last may really have been called before its variable changed.
        const bool mayHaveChanged =
            cell->sharing == Cell::Sharing::Written || (m_run > 0 && cell->sharing == Cell::Sharing::ChangedSinceRead);
        const bool isOuter = cell->scope == m_module || cell->scope != m_frame.scope;
        const bool mayBeMangled = (m_frame.owner || m_frame.scope->kind == Scope::Kind::Class) && name.startsWith(u"__")
                                  && !isSpecialName(name);
        const bool mayDiffer =
            mayHaveChanged || mayBeMangled || (isOuter && m_store.distrusts(Store::Realm::Variables));
        if (!mayDiffer)
            return cell->value;
        // What an outside name gives is unknown anyway, unless the library models it.
        const DottedName *outside = dottedNameOf(cell->value);
        const bool isModelled = outside
                                && (belongsToLibrary(*outside) || !outside->parent || outside->product >= 0
                                    || outside->array.element != Element::Unknown);
        return cell->value.guessedIf(!cell->value.is<Unknown>() || isModelled);
    }
    if (reachesAnywhere(m_tree, node))
        m_store.distrustAll();
    if (name == u"__file__" && !m_options.path.isEmpty())
        return {m_strings.computed(m_options.path, m_tree[node].range)};
    return m_store.named(nullptr, name);
}

Value Interpreter::evaluateStrings(NodeId node)
{
    if (Str *constant = m_nodes[node].constant)
        return {constant};
    std::vector<Str *> parts;
    bool isGuess = false;
    bool isConstant = true;
    for (const NodeId child : m_tree.children(node)) {
        const StringLiteral &literal = m_tree.lexemes().literals[m_tree[child].literal];
        appendLiteral(child, parts, isGuess);
        isGuess |= !literal.isClosed || !literal.strayBraces.empty() || literal.isTemplate;
        isConstant &= literal.fields.empty();
    }
    m_store.spend(countOf(parts));
    Str *string = parts.size() == 1 && isConstant ? parts.front() : m_strings.concatenated(parts, m_tree[node].range);
    string->isExpression = true;
    if (isConstant && !isGuess)
        m_nodes[node].constant = string;
    return {string, isGuess};
}

void Interpreter::appendLiteral(NodeId literalNode, std::vector<Str *> &parts, bool &isGuess)
{
    const int index = m_tree[literalNode].literal;
    const StringLiteral &literal = m_tree.lexemes().literals[index];
    auto expressions = m_tree.children(literalNode);
    Offset copied = literal.content.begin;
    for (const Field &field : literal.fields) {
        if (field.range.begin > copied)
            parts.push_back(m_strings.literal(index, {copied, field.range.begin}));
        if (!field.label.isEmpty())
            parts.push_back(m_strings.computed(field.label.of(m_tree.source()), field.range));
        const Value value = evaluateField(field, expressions);
        parts.push_back(value.get<Str>());
        // Python drops comments from a label.
        isGuess |= value.isGuess || field.label.of(m_tree.source()).contains(u'#');
        copied = field.range.end;
    }
    if (copied < literal.content.end || literal.fields.empty())
        parts.push_back(m_strings.literal(index, {copied, literal.content.end}));
}

Value Interpreter::evaluateField(const Field &field, std::span<const NodeId> &expressions)
{
    Value value = evaluate(expressions.front());
    expressions = expressions.subspan(1);
    std::optional<QString> spec = QString();
    Offset copied = field.spec.begin;
    for (const Field &nested : field.specFields) {
        const Value part = evaluateField(nested, expressions);
        const auto text = textOf(m_store, part);
        spec = spec && text
                   ? std::optional(*spec + Range{copied, nested.range.begin}.of(m_tree.source()).toString() + *text)
                   : std::nullopt;
        value.isGuess |= part.isGuess;
        copied = nested.range.end;
    }
    if (spec)
        *spec += Range{copied, field.spec.end}.of(m_tree.source());
    const bool showsRepr = !field.label.isEmpty() && field.conversion.isNull() && !field.hasSpec;
    return formattedField(m_store, {{}, value, field.range}, showsRepr ? u'r' : field.conversion, spec);
}

Value Interpreter::evaluateChain(NodeId node)
{
    const auto operands = m_tree.children(node);
    const TokenKind firstOp = m_tree[operands[1]].joiner;
    if (firstOp == TokenKind::And || firstOp == TokenKind::Or)
        return evaluateLogical(operands, firstOp == TokenKind::Or);
    Argument result = operand(operands.front());
    const bool isChainedComparison = operands.size() > 2 && isComparison(firstOp);
    for (const NodeId next : operands.subspan(1)) {
        const bool mayBeSkipped = isChainedComparison && next != operands[1];
        const Argument right{{}, mayBeSkipped ? evaluatePerhaps(next) : evaluate(next), m_tree[next].range};
        result.value = binaryOperation(m_store, m_tree[next].joiner, result, right);
        result.source.end = right.source.end;
    }
    return isChainedComparison ? Value{} : result.value;
}

Value Interpreter::evaluateLogical(std::span<const NodeId> operands, bool stopsAt)
{
    Value result{Undefined{}};
    bool isSettled = false;
    for (const NodeId node : operands) {
        if (isSettled) {
            walkUnreachable(node);
            continue;
        }
        const Value value = result.is<Undefined>() ? evaluate(node) : evaluatePerhaps(node);
        const auto truth = truthOf(m_store, value);
        isSettled = truth == stopsAt;
        if (truth != !stopsAt || node == operands.back())
            result = m_store.either(result, value);
    }
    return result;
}

bool Interpreter::isProbablyFalse(NodeId node, const Value &condition) const
{
    if (m_tree[node].kind != NodeKind::Chain || !condition.isGuess)
        return false;
    const TokenKind op = m_tree[m_tree.children(node)[1]].joiner;
    return op != TokenKind::And && op != TokenKind::Or && !condition.as<bool>().value_or(true);
}

Value Interpreter::evaluateConditional(NodeId node)
{
    const auto children = m_tree.children(node);
    const Value condition = evaluate(children[1]);
    if (const auto truth = truthOf(m_store, condition)) {
        if (const NodeId other = children[*truth ? 2 : 0]; !m_nodes[other].wasWalked) {
            const QScopedValueRollback unreachable(m_isUnreachable, true);
            m_store.tentatively([&] { evaluate(other); });
        }
        return evaluate(children[*truth ? 0 : 2]);
    }
    Value first;
    Value second;
    m_store.commitOneOf({m_store.tentatively([&] { first = evaluate(children[0]); }),
                         m_store.tentatively([&] { second = evaluate(children[2]); })});
    return isProbablyFalse(children[1], condition) ? m_store.either(second, first) : m_store.either(first, second);
}

Value Interpreter::evaluateSubscript(NodeId node)
{
    const auto children = m_tree.children(node);
    const Argument sequence{{}, evaluateForUse(children[0]), m_tree[node].range};
    if (m_tree[children[1]].kind != NodeKind::Slice)
        return itemOf(m_store, sequence.value, evaluate(children[1]));
    const auto bounds = m_tree.children(children[1]);
    const auto bound = [this](NodeId part) { return part ? evaluate(part) : Value{Undefined{}}; };
    const Value lower = bound(bounds[0]);
    const Value upper = bound(bounds[1]);
    const Value slice = bound(bounds[2]).is<Undefined>() ? sliceOf(m_store, sequence, lower, upper) : Value{};
    if (slice.is<Unknown>() || slice.isGuess)
        m_store.escapeItems(sequence.value);
    return slice;
}

Value Interpreter::evaluateSequence(NodeId node)
{
    Items items;
    items.values.reserve(m_tree[node].childCount);
    bool isGuess = false;
    for (const NodeId child : m_tree.children(node)) {
        if (m_tree[child].kind != NodeKind::Unpack) {
            items.values.push_back(evaluate(child));
            continue;
        }
        const auto elements = elementsOf(m_store, evaluateForUse(m_tree.children(child)[0]));
        isGuess |= !elements || std::ranges::any_of(*elements, &Value::isGuess);
        for (const Value &element : elements.value_or(std::vector{Value{}}))
            items.values.push_back(element);
    }
    const NodeKind kind = m_tree[node].kind;
    return m_store.newContainer(kind == NodeKind::List  ? Container::Kind::List
                                : kind == NodeKind::Set ? Container::Kind::Set
                                                        : Container::Kind::Tuple,
                                std::move(items), isGuess);
}

Value Interpreter::evaluateDict(NodeId node)
{
    const Value dict = m_store.newContainer(Container::Kind::Dict, {});
    for (const NodeId child : m_tree.children(node)) {
        const auto parts = m_tree.children(child);
        if (m_tree[child].kind != NodeKind::Pair) {
            const bool isUnpack = m_tree[child].kind == NodeKind::Unpack;
            m_library.callMethod({{}, dict}, u"update",
                                 {{{{}, evaluateForUse(isUnpack ? parts[0] : child), m_tree[child].range}}});
            continue;
        }
        const Value key = evaluate(parts[0]);
        const Value value = evaluate(parts[1]);
        if (auto *name = key.get<Str>(); name && name->form == Str::Form::Literal)
            label(value, name->source.of(m_tree.source()));
        setItem(m_store, dict, key, value);
    }
    return dict;
}

} // namespace kernelpad::python

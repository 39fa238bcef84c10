#include "python/eval/interpreter.h"

#include "python/eval/knownnames.h"
#include "python/eval/operators.h"

namespace kernelpad::python {
namespace {

QString spell(const DottedName &name)
{
    constexpr int MostParts = 8;
    QStringList parts;
    for (const DottedName *part = &name; part && parts.size() < MostParts; part = part->parent) {
        if (part != &Something && part != &OwnPackage)
            parts.prepend(part->last.toString());
    }
    return parts.join(u'.');
}

Snapshot::Kind snapshotKindOf(const Value &value)
{
    using Kind = Snapshot::Kind;
    const auto *container = value.get<Container>();
    if (!container)
        return Kind::Unknown;
    switch (container->kind) {
    case Container::Kind::List: return Kind::List;
    case Container::Kind::Tuple: return Kind::Tuple;
    case Container::Kind::Dict: return Kind::Dict;
    case Container::Kind::Set: return value.isGuess || container->isGuess() ? Kind::Unknown : Kind::Set;
    default: return Kind::Unknown;
    }
}

/// Whether more steps could not have told more about it.
bool isSpelledOut(const Snapshot &value)
{
    return !value.isGuess && value.kind != Snapshot::Kind::Unknown
           && (!value.string || value.string->form == Str::Form::Literal)
           && std::ranges::all_of(value.items, isSpelledOut);
}

/// The strings go with their pool.
void dropStrings(Snapshot &value)
{
    value.string = nullptr;
    std::ranges::for_each(value.items, dropStrings);
    std::ranges::for_each(value.keys, dropStrings);
}

} // namespace

Snapshot Interpreter::snapshot(const Value &value, int depth)
{
    using Kind = Snapshot::Kind;
    constexpr int Deepest = 2;
    Snapshot result{.isGuess = value.isGuess, .string = value.get<Str>()};
    const auto *container = value.get<Container>();
    if (result.string) {
        result.kind = Kind::String;
    } else if (const auto number = numberOf(value)) {
        result.kind = Kind::Number;
        result.isTrue = *number != 0;
        result.isFloat = value.is<double>();
        result.integer = value.as<qint64>();
    } else if (const DottedName *name = dottedNameOf(value)) {
        result.array = name->array;
    } else if (value.is<const Callable *>()) {
        result.isFunction = !value.isGuess;
    } else if (value.is<NoneValue>()) {
        result.kind = Kind::None;
    } else if (const Kind kind = snapshotKindOf(value);
               kind != Kind::Unknown && depth < Deepest
               && m_store.spend(cost::StepsPerNewItem * qint64(container->items().values.size()))) {
        result.kind = kind;
        result.isGuess |= container->isGuess();
        for (const Value &key : container->items().keys)
            result.keys.push_back(snapshot(key, depth + 1));
        for (const Value &item : container->items().values) {
            result.items.push_back(snapshot(item, depth + 1));
            result.isGuess |= result.items.back().isGuess;
        }
    }
    return result;
}

bool Interpreter::observe(const DottedName &callee, NodeId spelled, const Arguments &arguments)
{
    if (!m_options.watchedEndings.contains(callee.last))
        return false;
    QString name = spell(callee);
    if (!m_options.isWatched(name)) // An object that cannot be traced may still be named after what it is.
        name = m_tree.text(spelled).right(LongestSpelling).toString();
    if (!m_options.isWatched(name))
        return false;
    ObservedCall call{.callee = name,
                      .source = arguments.call,
                      .caller = m_caller.value_or(arguments.call),
                      .hasUnknownArguments = arguments.areIncomplete,
                      .isUnreachable = m_isUnreachable,
                      .run = m_run};
    payForObserving(call);
    for (const Argument &argument : arguments.given)
        call.arguments.push_back({argument.keyword.toString(), snapshot(argument.value, 0), argument.source});
    if (m_store.allowance() <= 0
        && (call.hasUnknownArguments || !std::ranges::all_of(call.arguments, isSpelledOut, &ObservedArgument::value)))
        noteCut(arguments, SyntaxTree::MissingNode);
    for (const NodeId function : m_callStack)
        m_nodes[function].leadsToWatched = true;
    m_calls.push_back(std::move(call));
    doubtExtendedLists(name, arguments);
    return true;
}

int Interpreter::productFor(const Product &product)
{
    const std::pair key(product.made, product.selector);
    if (!m_productNumbers.contains(key)) {
        m_productNumbers.insert(key, countOf(m_products));
        m_products.push_back(product);
    }
    return m_productNumbers.value(key);
}

std::optional<int> Interpreter::observeUse(const Value &callee, const Arguments &arguments)
{
    const DottedName *name = dottedNameOf(callee);
    const DottedName *owner = name && name->product < 0 ? name->parent : name;
    if (!owner || owner->product < 0)
        return std::nullopt;
    Product product = m_products[owner->product];
    const QStringView member = owner == name ? QStringView() : name->last;
    const Argument *selector = member == u"get_function" ? arguments.find(0, u"name") : nullptr;
    if (selector) {
        product.selector = selector->value.isGuess ? QString() : textOf(m_store, selector->value).value_or(QString());
        product.selectorSource = selector->source;
        if (product.selector.isEmpty())
            return std::nullopt;
    }
    const int number = productFor(product);
    if (!m_isUnreachable && !m_usedPlaces.contains({arguments.call.end, number})) {
        m_usedPlaces.insert({arguments.call.end, number});
        ObservedUse &use = m_uses.emplace_back(ObservedUse{product.made,
                                                           product.selector,
                                                           product.selectorSource,
                                                           member.toString(),
                                                           arguments.call,
                                                           {},
                                                           arguments.areIncomplete,
                                                           callee.isGuess,
                                                           m_isGuarded});
        for (const Argument &argument : arguments.given) {
            use.arguments.push_back({argument.keyword.toString(), snapshot(argument.value, 0), argument.source});
            dropStrings(use.arguments.back().value);
        }
    }
    return selector ? std::optional(number) : std::nullopt;
}

void Interpreter::payForObserving(const ObservedCall &call)
{
    constexpr int ObservingCost = 100;
    const qsizetype placesBefore = m_observedPlaces.size();
    m_observedPlaces << call.source.begin << call.caller.begin;
    // Only repeats can outgrow the file. A new place brings steps, for the wrapper and the lists of the next one.
    if (m_observedPlaces.size() > placesBefore)
        m_steps += ObservingCost;
    else
        m_store.spend(ObservingCost);
}

void Interpreter::noteCut(const Arguments &arguments, NodeId function)
{
    if (!m_isUnreachable && m_watchesAnything)
        m_cutCalls.push_back({m_caller.value_or(arguments.call), m_run, function});
}

void Interpreter::doubtExtendedLists(QStringView callee, const Arguments &arguments)
{
    for (int position = 0; position < countOf(arguments.given); ++position) {
        const Argument &argument = arguments.given[position];
        auto *list = argument.value.get<Container>();
        // A function that is walked alone is taken to be the first to pass on a list from outside it.
        if (list && list->kind == Container::Kind::List && list->epoch >= m_firstEpochOfRun
            && m_options.addsToList(callee, position, argument.keyword))
            m_store.doubt(&list->content);
    }
}

} // namespace kernelpad::python

#include "python/eval/interpreter.h"

#include "python/eval/knownnames.h"
#include "python/eval/paths.h"

namespace kernelpad::python {
namespace {

constexpr std::size_t MostAncestors = 32;

QStringView lastNameOf(const Value &value)
{
    const DottedName *name = dottedNameOf(value);
    return name ? name->last : QStringView();
}

/// Python's C3 method resolution order. Nothing if there is none, or if it is too long.
std::optional<std::vector<Scope *>> ancestorsOf(const std::vector<Scope *> &bases)
{
    if (bases.size() > MostAncestors)
        return std::nullopt;
    std::vector<std::vector<Scope *>> lines;
    for (Scope *base : bases) {
        lines.push_back({base});
        lines.back().insert(lines.back().end(), base->bases.begin(), base->bases.end());
    }
    if (lines.size() == 1 && lines.front().size() <= MostAncestors)
        return lines.front();
    lines.push_back(bases);
    const auto leadsEverywhere = [&lines](const std::vector<Scope *> &candidate) {
        return std::ranges::none_of(lines, [&](auto &line) {
            return std::find(line.begin() + 1, line.end(), candidate.front()) != line.end();
        });
    };
    std::vector<Scope *> order;
    while (true) {
        std::erase_if(lines, [](auto &line) { return line.empty(); });
        if (lines.empty())
            return order;
        const auto next = std::ranges::find_if(lines, leadsEverywhere);
        if (next == lines.end() || order.size() == MostAncestors)
            return std::nullopt;
        order.push_back(next->front());
        for (auto &line : lines)
            std::erase(line, order.back());
    }
}

struct Member {
    Cell *cell = nullptr;
    bool mayBeOverridden = false; ///< By a class from another file.
    bool isExposed = false;
};

/// Such as the result of property(getter, setter).
bool mayBeForeignDescriptor(const Cell *cell)
{
    return cell->scope->kind == Scope::Kind::Class && cell->value.is<Unknown>();
}

Member findMember(const Scope *object, QStringView name)
{
    Member member;
    const auto isIn = [&](const Scope *scope) {
        member.mayBeOverridden |= scope->kind == Scope::Kind::ForeignClass;
        member.isExposed |= scope->isExposed;
        member.cell = scope->cells.value(name);
        return member.cell && !member.cell->value.is<Undefined>();
    };
    return isIn(object) || std::ranges::any_of(object->bases, isIn) ? member : Member{};
}

} // namespace

Value Interpreter::defineClass(NodeId node)
{
    const auto children = m_tree.children(node);
    doubtNamesakes(children[TypeParametersOfDefinition]);
    Scope *type = m_store.newScope(Scope::Kind::Class, m_frame.scope);
    type->hasFields = m_tree[children[0]].childCount > 0;
    bool isEnum = false;
    bool isCustomised = false;
    std::vector<Scope *> bases;
    for (const NodeId child : m_tree.children(children[1])) {
        const bool isKeyword = m_tree[child].kind == NodeKind::Keyword;
        const Value base = evaluate(isKeyword ? m_tree.children(child)[0] : child);
        const QStringView name = lastNameOf(base);
        auto *known = base.get<Scope>();
        if (isKeyword) {
            isCustomised |= name != u"ABCMeta";
            m_store.escape(base);
            continue;
        }
        // A base that was computed may be any class, even one of this file.
        isCustomised |= base.isGuess || (!known && (name.isEmpty() || name == u"()"));
        if ((!known || base.isGuess) && name != u"object" && name != u"ABC")
            bases.push_back(m_store.newScope(Scope::Kind::ForeignClass, nullptr));
        if (known && known->kind == Scope::Kind::Class) {
            bases.push_back(known);
            type->hasFields |= known->hasFields;
        }
        type->hasFields |= name == u"NamedTuple" || name == u"BaseModel";
        isEnum |= name.endsWith(u"Enum") || name.endsWith(u"Flag");
    }
    if (auto ancestors = ancestorsOf(bases))
        type->bases = std::move(*ancestors);
    else
        isCustomised = true;
    m_store.spend(qint64(bases.size()) * countOf(type->bases));
    {
        const QScopedValueRollback frame(m_frame, Frame{type});
        execute(children[2]);
    }
    isCustomised |= std::ranges::any_of(type->cells, isHook, &CellTable::Entry::name);
    if (isCustomised || isEnum)
        m_store.escape({type});
    if (!std::exchange(m_nodes[node].wasDefined, true))
        m_definitions.push_back({type});
    // An enum's members are not the values that it was given.
    return isEnum ? Value{} : decorate({type}, children[0]).guessedIf(isCustomised);
}

Scope *Interpreter::newInstance(Scope *type)
{
    Scope *instance = m_store.newScope(Scope::Kind::Instance, nullptr);
    instance->bases = type->bases;
    instance->bases.insert(instance->bases.begin(), type);
    instance->isExposed = type->isExposed;
    return instance;
}

Value Interpreter::instantiate(Scope *type, const Arguments &arguments)
{
    Scope *instance = newInstance(type);
    if (!type->firstInstance && !m_isUnreachable)
        type->firstInstance = instance;
    // A dataclass gets a constructor of its own, whatever it inherits.
    if (const Cell *constructor = findMember(type, u"__init__").cell;
        constructor && (!type->hasFields || constructor->scope == type || constructor->scope->hasFields)) {
        call(attribute({{}, {instance}}, u"__init__"), SyntaxTree::MissingNode, arguments);
        return {instance};
    }
    escape(arguments);
    for (const Argument &argument : arguments.given) {
        if (!argument.keyword.isEmpty() && type->hasFields)
            setAttribute({instance}, argument.keyword, argument.value);
    }
    // Which fields the other arguments set is not worked out.
    instance->isExposed |=
        arguments.positionalCount() > 0 || arguments.areIncomplete || (!type->hasFields && !arguments.given.empty());
    if (findMember(type, u"__post_init__").cell)
        call(attribute({{}, {instance}}, u"__post_init__"), SyntaxTree::MissingNode, {.call = arguments.call});
    return {instance};
}

Value Interpreter::superOf(const Arguments &arguments)
{
    const bool isImplicit = arguments.given.empty();
    const Scope *owner = isImplicit ? m_frame.owner : arguments.value(0).get<Scope>();
    Scope *self = isImplicit ? m_frame.self : arguments.value(1).get<Scope>();
    if (!owner || !self)
        return {};
    Scope *proxy = m_store.newScope(Scope::Kind::Super, self);
    const auto position = std::ranges::find(self->bases, owner);
    proxy->bases = position == self->bases.end() ? owner->bases : std::vector(position + 1, self->bases.end());
    return {proxy, arguments.value(1).isGuess};
}

Value Interpreter::attribute(const Argument &object, QStringView name)
{
    if (const auto unknown = object.value.as<Unknown>()) {
        if (name == u"__dict__" || name == u"__setattr__")
            m_store.notePatched(object.value);
        return m_store.named(unknown->name ? unknown->name : &Something, name).guessedIf(object.value.isGuess);
    }
    if (object.value.is<PathValue>())
        return pathAttribute(m_store, object, name)
            .guessedIf(object.value.isGuess || m_store.distrusts(Store::Realm::Library));
    auto *scope = object.value.get<Scope>();
    if (const Cell *global = scope && scope->kind == Scope::Kind::Module ? scope->find(name) : nullptr)
        return global->value.guessedIf(object.value.isGuess || scope->isExposed);
    Scope *self = scope && scope->kind == Scope::Kind::Super ? scope->parent : scope;
    const bool isInstance = self && self->kind == Scope::Kind::Instance;
    if (isInstance && name == u"__class__")
        return {self->bases.front(), object.value.isGuess};
    const Member member = scope ? findMember(scope, name) : Member{};
    if (!member.cell) {
        // A list's append method, an object's __dict__ or an inherited method is as good as the thing itself.
        // A constructor from another file is trusted to leave a subclass's attributes alone.
        if (!scope || (name != u"__init__" && name != u"__name__"))
            m_store.escape(self ? Value{self} : object.value);
        return m_store.named(&Something, name);
    }
    // Python keeps __x apart for each class, which is not worked out.
    const bool mayBeAnothers =
        name.startsWith(u"__") && !isSpecialName(name)
        && std::ranges::count(self->bases, Scope::Kind::Class, &Scope::kind) > (isInstance ? 1 : 0);
    const Value value = member.cell->value.guessedIf(object.value.isGuess || member.mayBeOverridden || mayBeAnothers
                                                     || member.isExposed);
    const auto *method = value.get<const Callable>();
    if (!method) {
        // An object that a class holds may be a descriptor, which is given the instance.
        const Scope *held = member.cell->scope->kind == Scope::Kind::Class ? value.get<Scope>() : nullptr;
        const bool isDescriptor = held && findMember(held, u"__get__").cell;
        if (isDescriptor || mayBeForeignDescriptor(member.cell))
            m_store.escape({self});
        return value.guessedIf(isDescriptor);
    }
    if (member.cell->scope->kind != Scope::Kind::Class || method->binding == Callable::Binding::Static)
        return value;
    if (!method->definition) // Whether a partial function takes the instance depends on Python's version.
        return value.guessedIf(true);

    if (method->binding == Callable::Binding::Class && isInstance)
        self = self->bases.front();
    else if (method->binding != Callable::Binding::Class && !isInstance)
        return value;
    const Value bound = m_store.newCallable({.target = value, .bound = {{{}, {self, object.value.isGuess}}}});
    if (method->binding == Callable::Binding::Property)
        return call(bound, SyntaxTree::MissingNode, {.call = object.source});
    return bound;
}

void Interpreter::setAttribute(const Value &object, QStringView name, const Value &value)
{
    label(value, name);
    auto *scope = object.get<Scope>();
    if (!scope || scope->isExposed)
        m_store.escape(value);
    if (!scope) {
        m_store.notePatched(object);
        return;
    }
    const Cell *inherited = findMember(scope, name).cell;
    const bool isHidden = inherited && inherited->scope != scope;
    const Scope *descriptor = isHidden ? inherited->value.get<Scope>() : nullptr;
    // A property's setter may do anything with the object.
    const bool hasSetter = (descriptor && findMember(descriptor, u"__set__").cell)
                           || (isHidden && mayBeForeignDescriptor(inherited))
                           || (isHidden && inherited->value.is<const Callable *>() && inherited->value.isGuess);
    const bool isMangled = name.startsWith(u'_') && name.indexOf(u"__") > 0;
    if (hasSetter || isSpecialName(name) || isMangled) {
        m_store.escape(value);
        m_store.escape(object);
    }
    Cell *cell = m_store.cell(scope, name);
    // If this is undone, the class's value shows through again, and that may have changed by then.
    if (isHidden) {
        const auto *method = inherited->value.get<const Callable>();
        const bool needsBinding = method && scope->kind == Scope::Kind::Instance;
        m_store.preset(cell, needsBinding ? Value{} : inherited->value.guessedIf(true));
    }
    m_store.write(cell, value.guessedIf(object.isGuess));
}

} // namespace kernelpad::python

#pragma once

#include "python/eval/celltable.h"
#include "python/eval/evaluation.h"

#include <variant>

namespace kernelpad::python {

struct Callable;
struct Container;
struct Items;
struct Scope;

/// How something from outside the file was reached, such as torch.utils.cpp_extension.
struct DottedName {
    const DottedName *parent = nullptr;
    QStringView last;
    int product = -1; ///< For what a watched call gave, its number among those.
    ArrayType array = {};
};

struct Undefined {
};
struct Unknown {
    const DottedName *name = nullptr;
};
struct NoneValue {
};
struct PathValue {
    Str *text;
};
struct FileValue {
    Str *path;
    Container *position; ///< Empty. It is in doubt once anything may have been read.
};
struct TemplateValue {
    Str *text;
};

/// What is known about a Python value. Whatever it points to is owned by the Store or the StringPool.
struct Value {
    // The flag goes into the variant's padding: values are most of an evaluation's memory.
    [[no_unique_address]] std::variant<Unknown, Undefined, NoneValue, bool, qint64, double, Str *, PathValue, FileValue,
                                       TemplateValue, Container *, Items *, const Callable *, Scope *>
        data;
    /// The program may well have another value here.
    bool isGuess = false;

    template <typename T>
    bool is() const
    {
        return std::holds_alternative<T>(data);
    }
    /// The value of that type, if it has it.
    template <typename T>
    std::optional<T> as() const
    {
        return is<T>() ? std::optional(std::get<T>(data)) : std::nullopt;
    }
    /// The object of that type, or null.
    template <typename T>
    T *get() const
    {
        return as<T *>().value_or(nullptr);
    }
    Value guessedIf(bool condition) const { return {data, isGuess || condition}; }
};

/// A place that can be assigned to: a variable, an attribute, or the content of a container.
struct Cell {
    /// What a function that may run at any time has to do with it.
    enum class Sharing : quint8 { Private, Read, ChangedSinceRead, Written };

    Value value{Undefined{}};
    int epoch = 0;               ///< The branch that made it or last saved its value.
    bool wasOverwritten = false; ///< In any branch.
    Sharing sharing = Sharing::Private;
    const Scope *scope = nullptr;
};

struct Items {
    std::vector<Value> values;
    std::vector<Value> keys; ///< Only for a dict.
    int epoch = 0;           ///< The branch that made them.
};

struct Container {
    enum class Kind : quint8 { List, Tuple, Set, Dict, Range, Iterator };

    Kind kind = Kind::List;
    Cell content;
    const Scope *mirrors = nullptr; ///< Set for the dict of globals(), or of locals() in a class.
    int epoch = 0;                  ///< The branch that made it.
    bool isExposed = false;         ///< Code that cannot be followed may change it at any time.
    bool areItemsExposed = false;
    int readCount = 0;   ///< How often an expression gave it.
    int changeCount = 0; ///< In any branch.

    /// What an Iterator still has to look at: other containers, or a generator expression as a Callable.
    std::vector<Value> sources;

    /// Its items were worked out at once, though Python does that only when they are used.
    bool isLazy() const { return kind == Kind::Iterator || mirrors; }
    const Items &items() const { return *content.value.get<Items>(); }
    bool isGuess() const { return content.value.isGuess || isExposed; }
};

/// The names of a module, a running function, a class or an instance.
struct Scope {
    enum class Kind : quint8 { Module, Function, Comprehension, Class, ForeignClass, Instance, Super };

    Kind kind = Kind::Module;
    int epoch = 0;
    Scope *parent = nullptr;    ///< Where names are looked up next; for Super, the instance.
    std::vector<Scope *> bases; ///< Where attributes are looked up next: all ancestors, in order.
    CellTable cells;
    bool hasFields = false; ///< A class whose constructor sets its attributes, like a dataclass.
    mutable bool isDoubted = false;
    mutable bool isPartlyDoubted = false;
    bool isExposed = false; ///< Code that cannot be followed may set its attributes at any time.
    Scope *firstInstance = nullptr;

    /// The variable that a name means here, if there is one yet.
    Cell *find(QStringView name) const
    {
        for (const Scope *scope = this; scope; scope = scope->parent) {
            // A class's names are not visible in its methods.
            if (scope->kind == Kind::Class && scope != this)
                continue;
            Cell *cell = scope->cells.value(name);
            if (cell && (scope->kind == Kind::Function || !cell->value.is<Undefined>()))
                return cell;
        }
        return nullptr;
    }
};

struct Argument {
    QStringView keyword; ///< Empty if positional.
    Value value;
    Range source;
};

struct Arguments {
    std::vector<Argument> given; ///< The positional ones come first.
    bool areIncomplete = false;  ///< An unknown * or ** may add more.
    Range call;

    int positionalCount() const
    {
        return static_cast<int>(std::ranges::count_if(given, [](auto &each) { return each.keyword.isEmpty(); }));
    }
    /// By position or by keyword; pass -1 or an empty keyword for one that has only the other.
    const Argument *find(int position, QStringView keyword = {}) const
    {
        if (position >= 0 && position < countOf(given) && given[position].keyword.isEmpty())
            return &given[position];
        const auto found = std::ranges::find(given, keyword, &Argument::keyword);
        return keyword.isEmpty() || found == given.end() ? nullptr : &*found;
    }
    /// Undefined if it was not given.
    Value value(int position, QStringView keyword = {}) const
    {
        const Argument *argument = find(position, keyword);
        return argument ? argument->value : Value{Undefined{}};
    }
    bool holdGuess() const
    {
        return areIncomplete || std::ranges::any_of(given, [](auto &each) { return each.value.isGuess; });
    }
};

/// A function of this file, or anything callable with some of its arguments bound.
struct Callable {
    enum class Binding : quint8 { Instance, Static, Class, Property };

    NodeId definition = SyntaxTree::MissingNode;
    Scope *closure = nullptr;
    std::vector<Value> defaults; ///< One per parameter.
    Binding binding = Binding::Instance;
    Value target; ///< What is called, if there is no definition.
    std::vector<Argument> bound;
    bool isMemoised = false;
    mutable bool hasEscaped = false;
    mutable std::vector<std::pair<Arguments, Value>> memory; ///< The calls so far, if it is memoised.
};

} // namespace kernelpad::python

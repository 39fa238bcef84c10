#pragma once

#include "python/syntax/syntaxtree.h"

namespace kernelpad::python {

/// The first place where a scope gives a name a value.
struct Binding {
    enum class Kind : quint8 { Variable, Parameter, Function, Class, Import };

    Range name;
    Kind kind = Kind::Variable;
};

/// One for each name that code at an offset can see, those of the nearest scope first.
std::vector<Binding> bindingsVisibleAt(const SyntaxTree &tree, Offset offset);

/// The names that no scope binds, in order: those in the fields of f-strings, and in some more ranges, which are
/// sorted. There are none if the file has a way to bind names that cannot be seen, such as `import *`.
std::vector<Range> unboundNames(const SyntaxTree &tree, std::span<const Range> alsoIn);

} // namespace kernelpad::python

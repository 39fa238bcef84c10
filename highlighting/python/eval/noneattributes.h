#pragma once

#include "python/syntax/syntaxtree.h"

namespace kernelpad::python {

/// An attribute that a class's constructor leaves None, unless it is given something other than a flag's default.
struct NoneAttribute {
    Range inClass;
    Range name;
    Range flag;
};

/// Only those that nothing else in the class sets.
std::vector<NoneAttribute> attributesLeftNone(const SyntaxTree &tree);

} // namespace kernelpad::python

#pragma once

#include "python/evaluation.h"

namespace kernelpad::python {

/// By node: whether a function may have to do with a wanted literal or a
/// watched call, because it holds one or names something that does. The root stands for the whole file.
/// It goes by names alone, so it may decide what is worth walking, but never what is exact.
std::vector<bool> relevantNodes(const SyntaxTree &tree, const EvaluationOptions &options);

} // namespace kernelpad::python

#pragma once

#include "kernels/analysis.h"

namespace kernelpad {

/// Adds the regions, kernels and host calls of an evaluated file to its analysis.
void detect(const python::SyntaxTree &tree, python::StringPool &strings, const python::Evaluation &evaluation,
            Analysis &result);

} // namespace kernelpad

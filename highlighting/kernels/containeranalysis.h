#pragma once

#include "kernels/analysis.h"

namespace kernelpad {

/// The analysis of a notebook or of Markdown. It throws python::Stopped if that is asked for.
Analysis analyseContainer(const QString &source, const Surroundings &surroundings);

} // namespace kernelpad

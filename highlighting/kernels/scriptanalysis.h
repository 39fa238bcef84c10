#pragma once

#include "kernels/analysis.h"

namespace kernelpad {

/// The analysis of the Python in part or all of a text. It throws python::Stopped if that is asked for.
Analysis analyseScript(const QString &source, const python::Script &script, const Surroundings &surroundings);

} // namespace kernelpad

#pragma once

#include "kernels/analysis.h"
#include "text/result.h"

namespace kernelpad {

/// For each name, the values to try in turn.
using Trials = QMap<QString, QStringList>;

/// Splits at the commas that are in no brackets.
QStringList trialValuesIn(QStringView text);
TrialValues firstOf(const Trials &trials);
/// Every way to choose one value for each name, firstOf() first. Refuses more than a person would read.
Result<std::vector<TrialValues>> combinationsOf(const Trials &trials);
/// "TILE=32, dtype=float"
QString describe(const TrialValues &values);

/// What a trial value for a placeholder goes by: tile for {tile * 2}, and self.dtype for {self.dtype}.
QString fieldNameOf(const Kernel &kernel, const Piece &placeholder);
/// Those of all its placeholders, each once.
QStringList fieldNamesIn(const Kernel &kernel);
/// The macros and constants of a kernel that are one number or word, and the Python variables that give it numbers.
TrialValues constantsIn(const Analysis &analysis, const Kernel &kernel);

/// Puts values in for the placeholders and constants that Python's variables have not already settled.
void applyTrials(Analysis &analysis, const TrialValues &values);

} // namespace kernelpad

#pragma once

#include <QString>

namespace kernelpad {

/// By a letter that is wrong, lost, added or in the wrong place, or by its case.
bool isSlipFor(const QString &typed, const QString &meant);

} // namespace kernelpad

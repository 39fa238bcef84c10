#pragma once

#include "ir/diffrows.h"

namespace kernelpad::ir {

enum class Ignoring : quint8 {
    Nothing,
    RegisterNumbers, ///< And those of labels, which one new instruction changes throughout. Reading another value
                     ///< counts.
};

DiffRows diffOfTexts(QStringView before, QStringView after, Ignoring ignoring = Ignoring::Nothing);

} // namespace kernelpad::ir

#pragma once

#include "python/eval/value.h"

namespace kernelpad::python {

/// What a call of NumPy or CuPy gives, where the call itself says: cp.zeros(n), np.int32(n), a.astype(np.float32).
ArrayType arrayTypeFrom(const DottedName &function, const Arguments &arguments);

} // namespace kernelpad::python

#pragma once

#include "text/result.h"

namespace kernelpad {

/// A file's bytes in the last commit. It blocks while git runs, and runs no hook, filter or transport of the
/// repository's. The error's message follows the file's name in a sentence.
Result<QByteArray> committedBytesOf(const QString &path);

} // namespace kernelpad

#pragma once

#include <QByteArray>

namespace kernelpad::ir {

/// Whether the first line of a dump is one that LLVM prints, and not MLIR.
bool startsLlvmDump(QByteArrayView line);

/// A line of LLVM IR or machine IR in the form that NormalLine reads, without what is no change: comments, metadata
/// and the numbers of attribute groups. It may be a view of the storage.
QByteArrayView comparableLlvm(QByteArrayView line, QByteArray &storage);

/// The @symbol of the function that a line starts; empty if it starts none.
QByteArray llvmFunctionIn(QByteArrayView line);

/// Function attributes stand in a comment above their function.
inline bool isLlvmAttributeComment(QByteArrayView line)
{
    return line.startsWith("; Function Attrs:");
}

} // namespace kernelpad::ir

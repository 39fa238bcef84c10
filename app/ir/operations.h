#pragma once

#include "ir/passdump.h"

#include <stop_token>

namespace kernelpad::ir {

/// The operation that a line starts, with its dialect even where the printer leaves that out; empty if there is none.
QByteArray operationOf(QByteArrayView line);
/// What a lowering tends to keep of an operation's name: `load` of memref.load and of llvm.load.
QByteArray verbOf(const QByteArray &operation);

/// Counts the operations of one name in the lines of a dump, in turn. It does not keep them.
class OperationCounter
{
public:
    explicit OperationCounter(const QByteArray &name);

    /// Returns whether the line starts such an operation.
    bool read(QByteArrayView line);
    int count() const { return m_count; }

private:
    QByteArray m_name;
    QByteArray m_ending; ///< It is in every line that counts.
    int m_count = 0;
};

/// How many of them each banner's dump holds. The error's message follows the file's name in a sentence.
Result<std::vector<int>> countsAcrossPasses(const ByteSource &source, const PassDump &dump, const QByteArray &operation,
                                            const std::stop_token &stop = {});

} // namespace kernelpad::ir

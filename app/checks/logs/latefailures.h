#pragma once

#include "checks/logs/buildlog.h"

namespace kernelpad {

/// Reads what goes wrong outside the compiler proper: in the linker, the assembler and the loader, in a failed
/// assertion, and under compute-sanitizer.
class LateFailureReader
{
public:
    /// The error that this line of a log completes, if any.
    std::optional<Diagnostic> read(const QString &line);

private:
    std::optional<Diagnostic> readSanitizer(const QString &line);

    QString m_finding; ///< Of compute-sanitizer, until the line that says where.
};

/// "add(at::Tensor)" for _Z3addN2at6TensorE. Any other text stays as it is.
QString demangled(const QString &symbol);

} // namespace kernelpad

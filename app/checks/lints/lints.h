#pragma once

#include "checks/lints/sourceunit.h"

namespace kernelpad {

class ActiveCode;
class FlagSupplies;

/// The mistakes that show without a compiler. It stays silent wherever something out of sight could explain one.
Problems lint(const Analysis &analysis);

/// Drops those that a "kernelpad: ignore" or "kernelpad: ignore[code, ...]" comment covers: on their line, or
/// alone on the line above.
void dropSilenced(Problems &problems, QStringView source);

// The parts of lint().
void lintEscapes(const Analysis &analysis, const Kernel &kernel, Problems &problems);
void lintPython(const Analysis &analysis, Problems &problems);
void lintArguments(const Analysis &analysis, const HostCall &call, Problems &problems);
void lintBindings(const Analysis &analysis, const HostCall &call, const SourceUnits &units, Problems &problems);
void lintModuleCalls(const HostCall &call, const SourceUnits &units, Problems &problems);
void lintLaunches(const HostCall &call, const SourceUnit &unit, Problems &problems);
void lintGeneratedName(const HostCall &call, Problems &problems);
void lintIncludes(const SourceUnit &unit, const ActiveCode &code, const FlagSupplies &flags, Problems &problems);
void lintRemovedApis(const SourceUnit &unit, const ActiveCode &code, Problems &problems);
void lintHalfArithmetic(const SourceUnit &unit, const ActiveCode &code, Problems &problems);
void lintChevronLaunches(const SourceUnit &unit, const ActiveCode &code, Problems &problems);
void lintSharedMemory(const SourceUnit &unit, const ActiveCode &code, Problems &problems);

// What several of them say.
QString wrongCountMessage(const QString &function, int taken, int given);
std::optional<Problem> tooManyThreads(qint64 threads, Range place);

} // namespace kernelpad

#pragma once

#include "checks/clangd/clangdsetup.h"
#include "checks/clangd/intrinsics.h"
#include "checks/compile/buildplan.h"
#include "text/indexedtext.h"
#include "text/shifts.h"

#include <QJsonValue>

namespace kernelpad {

/// One kernel as clangd gets it. Immutable, and safe to share.
struct ClangdUnit {
    /// So much is given to clangd.
    static constexpr Offset Longest = 2'000'000;
    /// Where a kernel that is no file is said to be. Nothing can exist there, so no header is found by accident.
    static constexpr QStringView NowhereFolder = u"/dev/null/kernelpad/";

    enum class Context : quint8 {
        Whole,
        Header,   ///< Whatever includes it may declare things first.
        Fragment, ///< A string that no known call compiles.
    };

    QString path;   ///< Of a file that is the kernel itself; otherwise empty.
    QString kernel; ///< The kernel's own text.
    IndexedText text;
    Offset headLength = 0; ///< Of the includes at the start of the text, which clangd keeps parsed.
    Shifts fromKernel;
    Shifts toKernel;
    BuildPlan plan;
    std::shared_ptr<const Intrinsics> intrinsics; ///< Those of its toolkit, if it has one.
    Context context = Context::Whole;
    std::vector<Range> standIns;    ///< For the placeholders.
    std::optional<Offset> openFrom; ///< See StandIns.

    Offset placeOf(Offset inKernel) const { return fromKernel.map(inKernel, Shift::Side::After); }
    /// In the kernel, for a range of the protocol's.
    Range kernelRangeOf(const QJsonValue &range) const;
    bool hasSameHead(const ClangdUnit &other) const;
    bool isAlike(const ClangdUnit &other) const { return hasSameHead(other) && text.string() == other.text.string(); }
};

using SharedUnit = std::shared_ptr<const ClangdUnit>;

/// Whether the kernel is one that clangd should check.
bool isForClangd(const Kernel &kernel);
/// Why it cannot be given to clangd all the same; nothing if it can.
std::optional<QString> obstacleToClangd(const Analysis &analysis, const Kernel &kernel);
/// The path is that of the analysed file, and may be empty. The set-up has a clangd.
SharedUnit unitOf(const Analysis &analysis, const Kernel &kernel, const QString &path, const ClangdSetup &setup);

} // namespace kernelpad

#pragma once

#include "ir/diffrows.h"
#include "ir/passdump.h"

namespace kernelpad::ir {

/// The most that one side of a diff may hold.
constexpr qint64 LargestDiffedState = 256 * Megabyte;

/// What a pass changed. Locations and the numbering of values are not changes; a use of another value is.
/// Empty if nothing changed. Given a function's @symbol, it is the part for that function.
Result<DiffRows> diffOf(const ByteSource &source, const PassDump &dump, int pass, const QByteArray &function = {});
/// The same for two texts. Blank lines and the definitions of aliases get no rows.
DiffRows diffOfIr(QStringView before, QStringView after, Language language = Language::Mlir);

} // namespace kernelpad::ir

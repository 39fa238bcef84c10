#pragma once

#include "files/bytesupply.h"

#include <QStringList>

namespace kernelpad {

/// The files that --mlir-print-ir-tree-dir has written into a folder, in the order in which their passes ran. Empty if
/// the folder holds any other file, or none.
QStringList filesOfDumpTree(const QString &folder);
/// One after the other, as one dump.
ByteSupply supplyOfDumps(QStringList files);

} // namespace kernelpad

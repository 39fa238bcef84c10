#pragma once

#include "files/bytesource.h"

#include <functional>

namespace kernelpad {

/// A line of JSON Lines, or an object or a string in JSON, that holds a text which may be code.
struct Record {
    QByteArray json;
    int number = 0;  ///< Its line in JSON Lines; 0 in JSON.
    QString pointer; ///< Where it is in JSON.

    /// Its long strings as cells, below one with its other values. See CellBar.
    Result<QString> text() const;
};

/// By its name alone.
bool isDataSetName(const QString &path);
/// Whether it is also a file whose start holds a kernel.
bool seemsKernelDataSet(const QString &path);

/// Visits the records until the visitor returns false. A line that is no JSON is visited too, and has no text().
/// The error's message follows the file's name in a sentence.
Result<> visitRecords(const QString &path, const std::function<bool(Record)> &visit);

} // namespace kernelpad

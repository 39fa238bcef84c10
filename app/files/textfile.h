#pragma once

#include "files/inputstream.h"
#include "kernels/analysis.h"

namespace kernelpad {

/// The most that is read into memory whole.
constexpr qint64 LargestTextFile = 256 * Megabyte;
/// The most that a script's open(...).read() is followed for.
constexpr qint64 LargestIncludedFile = 8 * Megabyte;

/// Reads all of a file or a pipe, as it is stored. The error's message follows the file's name in a sentence.
Result<QByteArray> readBytes(const QString &path, qint64 limit = LargestTextFile);

/// Decodes a file's content. Unless an encoding is given, a Python file's coding line is honoured.
Result<DecodedText> decodeFile(const QString &path, const QByteArray &bytes, const QByteArray &encoding = {});
/// A gzip file is inflated, and the limit is on what that gives.
Result<DecodedText> readTextFile(const QString &path, qint64 limit = LargestTextFile);
/// Whether a coding line in this file would count.
bool mayBePython(const QString &path);

/// Lets the analysis of the script at the path read the regular files that it names.
Surroundings surroundingsOf(const QString &path, Language language = Language::Python);
/// Where a path that a script names leads: a relative one is taken from the script's folder.
QString pathFromScript(const QString &script, const QString &path);

} // namespace kernelpad

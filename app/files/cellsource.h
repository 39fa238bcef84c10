#pragma once

#include "files/jsontree.h"

namespace kernelpad {

/// How a notebook's writer lays out and escapes what it writes, for new text to look the same.
struct NotebookStyle {
    // The white space before a cell, before each of its members and before each line of its source.
    QByteArray beforeCell = "\n  ";
    QByteArray beforeMember = "\n   ";
    QByteArray beforeLine = "\n    ";
    QByteArray colon = ": ";
    QByteArray comma = ",";
    bool isAscii = false;
};

/// The text of a cell's source, or of an output, as the editor shows it.
QString shownTextOf(const JsonNode &value);

/// Whether all escapes of a source are valid, given its shown text. Only then can it be respelled.
bool isSpelledRightly(const JsonNode &source, const QString &shown);

/// The JSON for a source that has been edited into this text. What has not changed keeps its bytes.
QByteArray respelledSource(const JsonNode &source, const QString &text, const NotebookStyle &style);

} // namespace kernelpad

#pragma once

#include "text/mappedtext.h"

#include <QMultiHash>

namespace kernelpad {

/// Text that Python puts between two parts of one literal: for {name}, %d, or a word that replace() looks for.
struct FilledField {
    Range range; ///< In the kernel.
    Range source;
    const Piece *before; ///< Of the literal that has the field.
};

/// The outermost ones, in order.
std::vector<FilledField> filledFieldsOf(const MappedText &kernel, QStringView source);

/// For lines of a kernel, each trimmed, how their literals spell them: text and fields in turn, starting with text.
/// The list is empty if part of the line comes from elsewhere in another way. A copy of a line keeps its fields by
/// this.
using LineSpellings = QMultiHash<QString, QStringList>;

/// Of the lines that lie within a range of the kernel.
LineSpellings spellingsOf(const MappedText &kernel, QStringView source, std::span<const FilledField> fields,
                          Range within);

/// Whether new text could be a copy of whole lines, unlike what one key types.
bool mayCopyLines(QStringView text);

} // namespace kernelpad

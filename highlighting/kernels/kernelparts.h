#pragma once

#include "kernels/analysis.h"

namespace kernelpad {

/// A literal that some of an evaluated text was written in.
struct KernelPart {
    int literal = -1;
    bool isPasted = false; ///< It fills a field of another literal, or replaces some of its text.
    bool isRepeated = false;
};

/// Each literal once, in the order of the text.
std::vector<KernelPart> partsOf(const MappedText &text);

/// A quick test that keys, names and most messages fail: false if no text is code for holding this literal.
bool mayStartCode(const python::StringLiteral &literal, QStringView source);

/// The literal's value, with a placeholder mark for each field.
QString ownTextOf(const python::StringLiteral &literal, QStringView source);

/// Whether the literal is only a built-in type, such as "const float *".
bool isTypeName(const python::StringLiteral &literal, QStringView source);

/// Whether the literal is all that a variable or a parameter is given.
bool isAssignedAlone(const python::StringLiteral &literal, QStringView source);

/// A name or a separator that goes into a kernel is part of it, but is not worth colouring.
bool isCodeItself(const python::StringLiteral &literal, QStringView source, bool isPasted, Reason reason);

} // namespace kernelpad

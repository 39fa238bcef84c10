#pragma once

#include "python/syntax/tokenizer.h"

namespace kernelpad::python {

/// Finds what IPython takes for itself in a cell, as its tokens are read.
class MagicReader
{
public:
    /// For a %, a ! or a ?. It gives tokens that Python accepts in the magic's place; none if this is no magic.
    Tokens read(QStringView source, Offset at, bool startsLine, const Tokens &earlier);

private:
    std::size_t m_counted = 0;
    int m_openBrackets = 0;
};

} // namespace kernelpad::python

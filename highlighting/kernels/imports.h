#pragma once

#include "kernels/analysis.h"

namespace kernelpad {

/// The files beside a script that it imports, and that may complete its kernels: with a helper that calls a host, or
/// with a string. They are evaluated as if their text followed the script's.
class Imports
{
public:
    /// The analysis is that of the script alone.
    Imports(const python::SyntaxTree &tree, python::Script script, const Analysis &alone,
            const python::FileReader &readFile);

    bool isEmpty() const { return m_modules.empty(); }
    const QString &text() const { return m_text; }
    const python::Script &script() const { return m_script; }
    const std::vector<python::ImportedModule> &modules() const { return m_modules; }

    /// Brings every place in an analysis of text() back into the script. What a module spells counts as read from a
    /// file.
    void confineToScript(Analysis &analysis) const;

private:
    void confine(Kernel &kernel, Range place, int firstFile) const;

    QString m_text;
    Offset m_ownLength;
    python::Script m_script;
    std::vector<python::ImportedModule> m_modules;
    std::vector<Range> m_statements; ///< That import each of them.
};

} // namespace kernelpad

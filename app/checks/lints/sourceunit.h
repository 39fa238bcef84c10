#pragma once

#include "cpp/declarations.h"
#include "kernels/analysis.h"
#include "text/problem.h"

#include <deque>

namespace kernelpad {

/// One source file, without what its host adds to it.
struct SourceUnit {
    const Analysis &analysis;
    int index;
    const Kernel &kernel;
    QString body;
    CppDeclarations declarations;
    /// Nothing that is out of sight can add a declaration to it.
    bool isPlain;
    bool usesNamespace;
    QHash<QString, std::vector<const CppFunction *>> functionsByName;

    SourceUnit(const Analysis &whole, int kernelIndex);
    Q_DISABLE_COPY_MOVE(SourceUnit)
    ~SourceUnit() = default;

    Range sourceOf(Range range) const { return kernel.text.toSource(range.shifted(kernel.body.begin)); }
    std::span<const CppFunction *const> named(const QString &name) const;
    /// Such as "static void".
    QList<QStringView> wordsBeforeName(const CppFunction &function) const;
    /// Whether the name could be declared in a way that the scanner does not read, such as by a macro.
    bool mayHide(const QString &name) const { return !isPlain || declarations.otherNames.contains(name); }
    /// Nothing unless it is certain what the edit of the body takes in the source.
    std::optional<Fix> fixFor(const QString &label, const TextEdit &edit) const;

private:
    mutable int m_fixCount = 0;
};

using SourceUnits = std::deque<SourceUnit>;

} // namespace kernelpad

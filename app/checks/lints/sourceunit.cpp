#include "checks/lints/sourceunit.h"

#include "kernels/editrules.h"
#include "kernels/writeback.h"
#include "text/characters.h"

#include <QRegularExpression>

namespace kernelpad {
namespace {

/// Headers of the standard library, CUDA, HIP and PyTorch neither declare nor define a user's functions.
bool isWellKnown(const QString &include)
{
    static const QStringList prefixes =
        u"torch/ ATen/ c10/ pybind11/ cuda cub thrust/ hip/ cudnn curand cufft cusparse cusolver cooperative_groups "
        u"mma.h math device_ cutlass/ cute/ std limits.h float.h assert.h string.h time.h omp.h immintrin.h"_s.split(
            u' ');
    const QStringView name = QStringView(include).sliced(1).chopped(include.size() > 1 ? 1 : 0);
    const auto starts = [name](const QString &prefix) { return name.startsWith(prefix); };
    return include.startsWith(u'<')
           && (!(name.contains(u'.') || name.contains(u'/')) || std::ranges::any_of(prefixes, starts));
}

} // namespace

SourceUnit::SourceUnit(const Analysis &whole, int kernelIndex)
    : analysis(whole)
    , index(kernelIndex)
    , kernel(whole.kernels[kernelIndex])
    , body(kernel.body.of(kernel.maskedText()).toString())
    , declarations(scanDeclarations(body))
    , isPlain(kernel.isExact && !declarations.endsInBody && std::ranges::all_of(declarations.includes, isWellKnown)
              && !containsByRarest(body, u"##", u'#'))
    , usesNamespace(containsByRarest(body, u"using namespace", u'g'))
{
    for (const CppFunction &function : declarations.functions)
        functionsByName[function.name].push_back(&function);
}

std::span<const CppFunction *const> SourceUnit::named(const QString &name) const
{
    const auto found = functionsByName.constFind(name);
    if (found == functionsByName.cend())
        return {};
    return *found;
}

QList<QStringView> SourceUnit::wordsBeforeName(const CppFunction &function) const
{
    const QStringView head = Range{function.signature.begin, function.nameRange.begin}.of(body);
    static const QRegularExpression separator(uR"([\s:]+)"_s);
    return head.split(separator, Qt::SkipEmptyParts);
}

std::optional<Fix> SourceUnit::fixFor(const QString &label, const TextEdit &edit) const
{
    // Each fix takes a pass over the kernel. Later problems get theirs as the earlier ones are mended.
    constexpr int MostFixes = 100;
    if (++m_fixCount > MostFixes)
        return std::nullopt;
    // Text that Python rewrites would have to be analysed again to be sure of the fix, which is too slow for a lint.
    if (SharedLiterals(analysis, index).areReworked())
        return std::nullopt;
    const KernelEdit inKernel{{edit.range.shifted(kernel.body.begin), edit.text}};
    const auto written = writeBack(analysis, index, {&inKernel, 1});
    return written ? std::optional(Fix{label, written->edits}) : std::nullopt;
}

} // namespace kernelpad

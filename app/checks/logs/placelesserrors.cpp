#include "checks/logs/placelesserrors.h"

#include "cpp/declarations.h"
#include "text/characters.h"

#include <QRegularExpression>

namespace kernelpad {
namespace {

QString withoutVersion(QString name)
{
    static const QRegularExpression version(uR"(_v\d+$)"_s);
    return name.remove(version);
}

/// Those that the error may be about, the likeliest first.
std::vector<const Kernel *> suspectsOf(const Analysis &analysis, const Diagnostic &diagnostic,
                                       std::optional<Offset> printedAt)
{
    const QString module = withoutVersion(diagnostic.module);
    std::vector<const Kernel *> named;
    std::vector<const Kernel *> unnamed;
    for (const Kernel &kernel : analysis.kernels) {
        if (!kernel.isCompiled || (kernel.call < 0 && !kernel.isFile)
            || startOfBuild(analysis, kernel) > printedAt.value_or(lengthOf(analysis.source)))
            continue;
        const QString name = kernel.call < 0 ? QString() : analysis.calls[kernel.call].name;
        if (!module.isEmpty() && (name == module || name == diagnostic.module))
            named.push_back(&kernel);
        else if (module.isEmpty() || name.isEmpty())
            unnamed.push_back(&kernel);
    }
    std::vector<const Kernel *> suspects = named.empty() ? unnamed : named;
    if (printedAt)
        std::ranges::stable_sort(suspects, std::greater<>(),
                                 [&](const Kernel *each) { return startOfBuild(analysis, *each); });
    return suspects;
}

/// A kernel's definition, or the first declaration of another function, or else its first mention.
std::optional<Range> placeOfSymbol(const Kernel &kernel, const QString &symbol)
{
    const QString body = kernel.body.of(kernel.maskedText()).toString();
    // The headers of CUDA's libraries add a version to the name that the user writes.
    const QString pattern = uR"(\b%1(?:_v\d+)?\b)"_s.arg(QRegularExpression::escape(withoutVersion(symbol)));
    const auto mention = QRegularExpression(pattern).match(body);
    if (!mention.hasMatch())
        return std::nullopt;
    Range place = Range::at(static_cast<Offset>(mention.capturedStart()), lengthOf(mention.capturedView()));
    for (const CppFunction &function : scanDeclarations(body).functions) {
        if (function.name == symbol && (function.isDefinition || function.kind != CppFunction::Kind::Kernel)) {
            place = function.nameRange;
            break;
        }
    }
    return kernel.text.toSource(place.shifted(kernel.body.begin));
}

} // namespace

Offset startOfBuild(const Analysis &analysis, const Kernel &kernel)
{
    return kernel.call < 0 ? kernel.text.toSource(0) : analysis.calls[kernel.call].caller.begin;
}

std::optional<Problem> placeWithoutLine(const Analysis &analysis, const Diagnostic &diagnostic,
                                        std::optional<Offset> printedAt)
{
    const std::vector<const Kernel *> suspects = suspectsOf(analysis, diagnostic, printedAt);
    for (const Kernel *kernel : diagnostic.symbol.isEmpty() ? std::vector<const Kernel *>() : suspects) {
        if (const auto place = placeOfSymbol(*kernel, diagnostic.symbol))
            return Problem{*place, Severity::Error, diagnostic.code, diagnostic.message};
    }
    // One that has a line, in a file that is not known, is as likely to be another program's.
    if (suspects.empty() || !diagnostic.place.file.isEmpty())
        return std::nullopt;
    const Offset start = startOfBuild(analysis, *suspects.front());
    const Offset end = skipWhile(analysis.source, start, [](QChar c) { return c != u'(' && c != u'\n'; });
    return Problem{{start, end}, Severity::Error, diagnostic.code, diagnostic.message};
}

} // namespace kernelpad

#include "checks/devicecode.h"

#include "kernels/declarations.h"
#include "text/characters.h"

#include <QRegularExpression>

namespace kernelpad {
namespace {

void blank(QString &text, Range range)
{
    std::replace_if(
        text.begin() + range.begin, text.begin() + range.end, [](QChar c) { return c != u'\n'; }, u' ');
}

} // namespace

std::optional<QString> deviceCodeOf(const QString &source)
{
    static const QRegularExpression torchInclude(uR"(^[ \t]*#[ \t]*include[ \t]*[<"](torch|ATen|c10|pybind11)/.*$)"_s,
                                                 QRegularExpression::MultilineOption);
    static const QRegularExpression torchUse(
        uR"(^(?![ \t]*(#[ \t]*define|//)).*\b((torch|at|c10|py)::|TORCH_|PYBIND11_))"_s,
        QRegularExpression::MultilineOption);
    QString text = source;
    bool hasKernel = false;
    for (const CppFunction &function : scanDeclarations(source).functions) {
        hasKernel |= function.kind == CppFunction::Kind::Kernel;
        // A directive within the function may pair with one outside it.
        const QStringView whole = function.whole.of(source);
        const bool isSelfContained = whole.count(u"#if") == whole.count(u"#endif") && !whole.contains(u"#define");
        if (function.kind == CppFunction::Kind::Host && !function.signature.of(source).contains(u"constexpr")
            && isSelfContained)
            blank(text, function.whole);
    }
    for (const auto &match : torchInclude.globalMatch(source))
        blank(text, Range::at(static_cast<Offset>(match.capturedStart()), static_cast<int>(match.capturedLength())));
    const QString unspliced = QString(text).remove(u"\\\n"_s);
    return hasKernel && !unspliced.contains(torchUse) ? std::optional(text) : std::nullopt;
}

bool mayComeFromOmission(const Diagnostic &error, const QString &source)
{
    static const QRegularExpression undefined(uR"(identifier "(\w+)\" is undefined|undeclared identifier '(\w+)')"_s);
    static const QRegularExpression certain(
        u"^expected|missing closing quote|missing terminating|too (few|many) arguments|must be a modifiable|"
        u"must have (pointer|integral|arithmetic|class)|has already been declared|redefinition|cannot be (assigned|used to)"_s);
    const auto match = undefined.match(error.message);
    if (!match.hasMatch())
        return !error.message.contains(certain);
    // Headers declare types, functions and macros, but no plain lower-case variables.
    const QString name = match.captured(match.hasCaptured(1) ? 1 : 2);
    const QRegularExpression usedAsMore(uR"(\b%1(\s*(\(|::|<<<|[*&]*\s+[A-Za-z_]\w*\s*[=;,)\[])|<\w))"_s.arg(name));
    return !name.front().isLower() || name.endsWith(u"_t") || name.startsWith(u"cuda") || name.startsWith(u"half")
           || name.startsWith(u"nv_") || name == u"std" || name == u"uint" || source.contains(usedAsMore);
}

} // namespace kernelpad

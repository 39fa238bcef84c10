#include "checks/compile/devicecode.h"

#include "cpp/declarations.h"
#include "text/characters.h"

#include <QRegularExpression>

namespace kernelpad {
namespace {

void blank(QString &text, Range range)
{
    std::replace_if(
        text.begin() + range.begin, text.begin() + range.end, [](QChar c) { return c != u'\n'; }, u' ');
}

/// A condition or a definition. It captures what follows the keyword, or the name that is defined.
const QRegularExpression &macroDirective()
{
    static const QRegularExpression directive(uR"(^[ \t]*#[ \t]*(?:(?:el)?if\w*|define[ \t]+\w+)((?:\\\n|.)*))"_s,
                                              QRegularExpression::MultilineOption);
    return directive;
}

const QRegularExpression &torchInclude()
{
    static const QRegularExpression line(
        uR"(^[ \t]*#[ \t]*include[ \t]*[<"](torch|ATen|c10|pybind11)/[^>"\n]*[>"].*$)"_s,
        QRegularExpression::MultilineOption);
    return line;
}

bool isNameOfTorch(const QString &name)
{
    static const QRegularExpression prefix(u"^(C10|AT|TORCH|CAFFE2|CUDA_KERNEL)_"_s);
    return name.contains(prefix);
}

} // namespace

bool includesTorch(const QString &source)
{
    return source.contains(torchInclude());
}

std::optional<QString> deviceCodeOf(const QString &source)
{
    static const QRegularExpression torchUse(
        uR"(^(?![ \t]*(#[ \t]*define|//)).*\b((torch|at|c10|py)::|TORCH_|PYBIND11_))"_s,
        QRegularExpression::MultilineOption);
    QString text = source;
    const auto leaveOut = [&](Range range) {
        // A directive within it may pair with one outside.
        const QStringView whole = range.of(source);
        if (whole.count(u"#if") == whole.count(u"#endif") && !whole.contains(u"#define"))
            blank(text, range);
    };
    const CppDeclarations declarations = scanDeclarations(source);
    bool hasKernel = false;
    for (const CppFunction &function : declarations.functions) {
        hasKernel |= function.kind == CppFunction::Kind::Kernel;
        if (function.kind == CppFunction::Kind::Host && !function.signature.of(source).contains(u"constexpr"))
            leaveOut(function.whole);
    }
    for (const CppDeclarations::MacroCall &call : declarations.macroCalls) {
        if (call.name == u"PYBIND11_MODULE" || call.name.startsWith(u"TORCH_LIBRARY"))
            leaveOut(call.whole);
    }
    for (const auto &match : torchInclude().globalMatch(source))
        blank(text, Range::at(static_cast<Offset>(match.capturedStart()), static_cast<int>(match.capturedLength())));
    const QString unspliced = QString(text).remove(u"\\\n"_s);
    return hasKernel && !unspliced.contains(torchUse) ? std::optional(text) : std::nullopt;
}

Omissions::Omissions(const QString &source, const QString &deviceCode)
    : m_deviceCode(deviceCode)
{
    static const QRegularExpression declared(
        uR"((?:#\s*define|typename|class|struct|using|int|unsigned|long|bool|float|double|auto|\w+_t)\s+(\w+)\b(?!\s+\w+\())"_s);
    static const QRegularExpression defined(uR"(#\s*define\s+(\w+))"_s);
    for (const QRegularExpression *pattern : {&declared, &defined}) {
        for (const auto &match : pattern->globalMatch(deviceCode))
            m_ownNames.insert(match.captured(1));
    }
    m_ownNames.removeIf(isNameOfTorch);
    for (const CppFunction &function : scanDeclarations(source).functions) {
        if (function.nameRange.of(deviceCode).trimmed().isEmpty())
            m_omittedNames.insert(function.name);
    }
    // A condition on an omitted macro changes other lines, and so does each use of a macro that is made of one.
    for (const auto &match : macroDirective().globalMatch(deviceCode)) {
        const auto name = defined.match(match.captured());
        if (!mayUseOmittedMacro(match.capturedView(1)))
            continue;
        if (name.hasMatch())
            m_openMacros.insert(name.captured(1));
        else
            m_hasOpenConditions = true;
    }
}

/// The macros of PyTorch, and of the C library that it brings in, are in capitals or start with underscores.
bool Omissions::mayUseOmittedMacro(QStringView text) const
{
    static const QRegularExpression word(uR"(//.*|\b[A-Za-z_]\w*)"_s);
    static const QRegularExpression macroLike(uR"(^([A-Z][A-Z\d_]+|__(ubsan|attribute)\w*|_[A-Z]\w*)$)"_s);
    for (const auto &match : word.globalMatch(text.toString())) {
        const QString name = match.captured();
        if (m_openMacros.contains(name) || m_omittedNames.contains(name)
            || (name.contains(macroLike) && !m_ownNames.contains(name)))
            return true;
    }
    return false;
}

/// Headers declare types, functions and macros, but no plain lower-case variables.
bool Omissions::mayBeDeclared(const QString &name) const
{
    static const QRegularExpression ofHeaders(
        uR"(^([^a-z]|cuda|half|nv_|(std|at|c10|torch|uint|ushort|ulong|errno)$)|_t$)"_s);
    const QRegularExpression usedAsMore(uR"(\b%1(\s*(\(|::|<<<|[*&]*\s+[A-Za-z_]\w*\s*[=;,)\[])|<\w))"_s.arg(name));
    return name.contains(ofHeaders) || m_deviceCode.string().contains(usedAsMore);
}

bool Omissions::mayExplain(const Diagnostic &error) const
{
    static const QRegularExpression undefined(uR"(identifier "(\w+)\" is undefined|undeclared identifier '(\w+)')"_s);
    static const QRegularExpression certain(
        u"^expected|missing closing quote|missing terminating|too (few|many) arguments|must be a modifiable|"
        u"must have (pointer|integral|arithmetic|class)|has already been declared|redefinition|cannot be (assigned|used to)"_s);
    const int line = error.place.line - 1;
    if (m_hasOpenConditions || line < 0 || line >= m_deviceCode.lineCount())
        return true;
    // The statement may have begun on an earlier line.
    const QString &text = m_deviceCode.string();
    const Offset begin =
        skipBackWhile(text, m_deviceCode.lineStart(line), [](QChar c) { return !QStringView(u";{}").contains(c); });
    if (mayUseOmittedMacro(Range{begin, m_deviceCode.lineRange(line).end}.of(text).toString().remove(macroDirective())))
        return true;
    const auto match = undefined.match(error.message);
    return match.hasMatch() ? mayBeDeclared(match.captured(match.lastCapturedIndex()))
                            : !error.message.contains(certain);
}

} // namespace kernelpad

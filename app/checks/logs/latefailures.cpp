#include "checks/logs/latefailures.h"

#include <QRegularExpression>

#include <cxxabi.h>

namespace kernelpad {
namespace {

QString withDemangledNames(QString text)
{
    static const QRegularExpression mangled(uR"(\b_Z\w+)"_s);
    for (const auto &match : mangled.globalMatch(text))
        text.replace(match.captured(), demangled(match.captured()));
    return text;
}

/// The add of "void ns::add<float>(int)".
QString functionNameIn(const QString &signature)
{
    static const QRegularExpression name(uR"((\w+)(?:\[abi:\w+\])?(?:<.*?>)?(?:\(|$))"_s);
    return name.match(signature).captured(1);
}

std::optional<Diagnostic> symbolFailureIn(const QString &line)
{
    static const QRegularExpression failure(
        uR"re((?|(?<message>undefined symbol: (?<symbol>[\w$.]+))|)re"
        uR"re((?<message>(?:[Uu]ndefined reference to|[Mm]ultiple definition of|Unresolved extern function) [`'‘](?<symbol>[^'’]+)['’])|)re"
        uR"re((?<message>(?:Entry function|function) '(?<symbol>[^']+)' (?:uses too much|with max regcount).*)|)re"
        uR"re(LNK(?:2019|2001): (?<message>unresolved external symbol "?(?<symbol>[^"]+)"?)))re"_s);
    static const QRegularExpression library(uR"((\w+?)(?:_v\d+)?\.so: undefined symbol)"_s);
    const auto match = failure.match(line);
    if (!match.hasMatch())
        return std::nullopt;
    return Diagnostic{.message = withDemangledNames(match.captured(u"message")),
                      .module = library.match(line).captured(1),
                      .symbol = functionNameIn(demangled(match.captured(u"symbol"))),
                      .code = u"link"_s};
}

std::optional<Diagnostic> failedAssertionIn(const QString &line)
{
    static const QRegularExpression assertion(
        uR"re(([^\s:]+):(\d{1,9}): (.*?): (?:block: .*?\] (?=A))?(?:Device-side a|A)ssertion [`'](.*)[`'] failed)re"_s);
    const auto match = line.contains(u"ssertion ") ? assertion.match(line) : QRegularExpressionMatch();
    if (!match.hasMatch())
        return std::nullopt;
    enum Group { File = 1, Line, Function, Condition };
    return Diagnostic{.place = {match.captured(File), match.capturedView(Line).toInt()},
                      .message = u"assertion “%1” failed"_s.arg(match.captured(Condition)),
                      .symbol = functionNameIn(match.captured(Function)),
                      .code = u"run"_s};
}

std::optional<Diagnostic> toolFailureIn(const QString &line)
{
    static const QRegularExpression failure(
        uR"re((?:\b(?:nvcc|ptxas|nvlink|fatbinary) (?:.*; )?(?:fatal|error) +: (?!Ptx assembly aborted)|)re"
        uR"re(\b(?:c\+\+|g\+\+|gcc|cc1plus|clang(?:\+\+)?|hipcc|nvrtc|ld(?:\.\w+)?): (?:fatal )?error: (?!linker command)|)re"
        uR"re((?<![\w.])ld: cannot find |(?:nvcc|hipcc|c\+\+): (?:command )?not found|dynamic module does not define |)re"
        uR"re(Ninja is required to load|CUDA_HOME environment variable is not set).*)re"_s);
    static const QRegularExpression spaces(uR"( +(?=[ :]))"_s);
    const auto match = failure.match(line);
    if (!match.hasMatch())
        return std::nullopt;
    return Diagnostic{.message = withDemangledNames(match.captured().remove(spaces).trimmed())};
}

} // namespace

QString demangled(const QString &symbol)
{
    constexpr qsizetype Longest = 4000; // The demangler recurses.
    if (!symbol.startsWith(u"_Z") || symbol.size() > Longest)
        return symbol;
    const std::unique_ptr<char, decltype(&std::free)> name(
        abi::__cxa_demangle(symbol.toLatin1().constData(), nullptr, nullptr, nullptr), &std::free);
    return name ? QString::fromUtf8(name.get()) : symbol;
}

std::optional<Diagnostic> LateFailureReader::readSanitizer(const QString &line)
{
    static const QRegularExpression finding(
        uR"(^=+ (?:Error: )?((?:Invalid|Uninitialized|Barrier error|Race reported|Potential \w+ hazard|Malloc/Free|Out-of-range|Illegal|Misaligned|Stack overflow).*?)(?: at (?=\w).*)?$)"_s);
    // Older versions name the function last.
    static const QRegularExpression place(uR"(\bat 0x\w+ in (?:(?<file>\S+?):(?<line>\d{1,9}):)?(?<function>.+))"_s);
    static const QRegularExpression newerPlace(
        uR"(\bat (?<function>.+?)\+0x\w+(?: in (?<file>\S+):(?<line>\d{1,9}))?)"_s);
    static const QRegularExpression failedCall(uR"(^=+ (Program hit .*))"_s);
    if (const auto match = failedCall.match(line); match.hasMatch())
        return Diagnostic{.message = match.captured(1), .code = u"run"_s, .isConsequence = true};
    if (const auto match = finding.match(line); match.hasMatch())
        m_finding = match.captured(1);
    const auto match = line.contains(u"+0x") ? newerPlace.match(line) : place.match(line);
    if (m_finding.isEmpty() || !match.hasMatch())
        return std::nullopt;
    return Diagnostic{.place = {match.captured(u"file"), match.capturedView(u"line").toInt()},
                      .message = std::exchange(m_finding, {}),
                      .symbol = functionNameIn(demangled(match.captured(u"function"))),
                      .code = u"run"_s};
}

std::optional<Diagnostic> LateFailureReader::read(const QString &line)
{
    if (line.startsWith(u"========="))
        return readSanitizer(line);
    if (auto failure = symbolFailureIn(line))
        return failure;
    if (auto failure = failedAssertionIn(line))
        return failure;
    return toolFailureIn(line);
}

} // namespace kernelpad

#include "ir/banner.h"

#include <QRegularExpression>

namespace kernelpad::ir {

bool Banner::mayBeIn(QByteArrayView line)
{
    return line.size() <= Longest && line.contains(Keyword.front()) && line.contains(Keyword);
}

std::optional<Banner> Banner::parse(QByteArrayView line)
{
    // Other output, such as a test runner's dots, may come first on the line. A comment or a string may not.
    static const QRegularExpression frame(
        uR"(^(?:(?:(?!//)[^\x22])*+// (?:-----//|\*\*\*)|(?<llvm>[;#] )?\*\*\*) )"
        uR"((?:IR Dump (?<when>Before|After|At) (?<title>.+?)|(?<assembly>\w+) Dump) (?://----- //|\*\*\*)(?<rest>.*)$)"_s);
    static const QRegularExpression scope(uR"( ?\('([^']+)' operation(?:: (@.*))?\))"_s);
    static const QRegularExpression parts(
        uR"(^(?<pass>.+?)(?<failed> Failed)?(?| \((?<argument>[^()]*)\)|: (?<argument>\S.*?))?(?<failedLast> Failed)?$)"_s);
    const auto framed = frame.match(QString::fromUtf8(line).replace(QChar::Nbsp, u' '));
    if (!framed.hasMatch())
        return std::nullopt;
    if (framed.hasCaptured(u"assembly"))
        return Banner{.pass = framed.captured(u"assembly"), .isAssembly = true};

    static const QRegularExpression ofLlvm(
        uR"(^(?<pass>\w+(?:<.*>)?) on (?<scope>.+?)(?<omitted> omitted because no change| filtered out| ignored)?$)"_s);
    const bool isBefore = framed.capturedView(u"when") == u"Before";
    if (const auto llvm = ofLlvm.match(framed.captured(u"title")); llvm.hasMatch()) {
        return Banner{.pass = llvm.captured(u"pass"),
                      .scope = llvm.captured(u"scope"),
                      .isBefore = isBefore,
                      .isLlvm = true,
                      .saysUnchanged = llvm.capturedView(u"omitted").endsWith(u"no change")};
    }
    const bool isOfLlvm = !framed.capturedView(u"llvm").isEmpty();
    QString title = framed.captured(u"title") + (isOfLlvm ? QString() : framed.captured(u"rest"));
    const auto scoped = scope.match(title);
    const auto named = parts.match(title.remove(scope).trimmed());
    return Banner{named.captured(u"pass"), named.captured(u"argument"),
                  (scoped.captured(1) + u' ' + scoped.captured(2)).trimmed(), isBefore,
                  !named.captured(u"failed").isEmpty() || !named.captured(u"failedLast").isEmpty()};
}

} // namespace kernelpad::ir

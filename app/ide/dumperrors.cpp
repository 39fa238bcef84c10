#include "ide/dumperrors.h"

#include "files/textformat.h"

#include <QRegularExpression>

namespace kernelpad {
namespace {

/// The line has no prefix.
std::optional<Problem> diagnosticIn(QByteArrayView line)
{
    constexpr qsizetype LongestRead = 1000;
    static const QRegularExpression diagnostic(
        uR"(^(?:(?!//)\S.*?(?::\d+|\)): )?(?:(error|LLVM ERROR)|warning): (.*))"_s);
    line = line.first(std::min(line.size(), LongestRead));
    const auto match = line.contains(": ") && !line.startsWith(' ') ? diagnostic.match(QString::fromUtf8(line))
                                                                    : QRegularExpressionMatch();
    if (!match.hasMatch())
        return std::nullopt;
    return Problem{{}, match.hasCaptured(1) ? Severity::Error : Severity::Warning, u"dump"_s, match.captured(2)};
}

} // namespace

Problems diagnosticsBetween(const ir::PassDump &dump, const Buffer &text, const Progress &progress)
{
    const SharedBytes bytes = text.bytes();
    Problems problems;
    QByteArray storage;
    // Lines are counted back from the banner that ends a stretch, or from the text's end.
    const auto search = [&](ByteRange range, qint64 lineAfter, const ir::Capture &capture) {
        LineReader reader(*bytes, range);
        std::optional<qint64> firstLine;
        for (qint64 count = 0; const auto line = progress.isCancelled() ? std::nullopt : reader.next(); ++count) {
            auto problem = diagnosticIn(capture.afterPrefix(withoutColourCodes(line->text, storage)));
            if (!problem)
                continue;
            firstLine = firstLine ? firstLine : lineAfter - bytes->countLineBreaks(range);
            const Extent extent = text.lineExtent(static_cast<int>(*firstLine + count));
            const bool fits = std::in_range<Offset>(extent.end);
            problem->range = fits ? narrowed(extent) : Range();
            if (!fits)
                problem->message += QObject::tr(" (line %1)").arg(*firstLine + count + 1);
            problems.push_back(*problem);
        }
    };
    ByteOffset done{};
    qint64 line = 0;
    for (const ir::Pass &pass : dump.passes()) {
        // The dumps of several ranks may overlap, and so all of such a log is read.
        const bool isAlone = pass.capture.prefix().isEmpty() && pass.hasChanged.has_value();
        search({std::min(done, pass.whole.begin), pass.whole.begin}, pass.line - 1, pass.capture);
        done = isAlone ? pass.ir.end : pass.whole.begin;
        line = pass.line;
    }
    if (line > 0)
        search({done, bytes->end()}, text.lineCount() - 1, dump.passes().back().capture);
    return problems;
}

} // namespace kernelpad

#include "cli/unifieddiff.h"

#include "render/ansirenderer.h"

namespace kernelpad::cli {
namespace {

QString diffLine(QChar sign, const ir::DiffLine &line)
{
    QString text = forTerminal(line.text);
    if (sign == u' ' || !Console::isTerminal())
        return sign + text + u'\n';
    std::for_each(line.changedWords.rbegin(), line.changedWords.rend(),
                  [&text](Range word) { text.insert(word.end, u"\x1b[27m"_s).insert(word.begin, u"\x1b[7m"_s); });
    return (sign == u'-' ? u"\x1b[31m-"_s : u"\x1b[32m+"_s) + text + u"\x1b[0m\n"_s;
}

QString extentOf(const ir::DiffRows &rows, Range hunk, std::optional<ir::DiffLine> ir::DiffRow::*side)
{
    const auto has = [side](const ir::DiffRow &row) { return (row.*side).has_value(); };
    const auto part = std::span(rows).subspan(hunk.begin, hunk.length());
    const auto first = std::ranges::find_if(part, has);
    return u"%1,%2"_s.arg(first == part.end() ? 0 : ((*first).*side)->number).arg(std::ranges::count_if(part, has));
}

} // namespace

void printDiff(const ir::DiffRows &rows, Console &console)
{
    constexpr int Context = 3;
    for (const Range hunk : ir::hunksOf(rows, Context)) {
        QString text = u"@@ -%1 +%2 @@\n"_s.arg(extentOf(rows, hunk, &ir::DiffRow::before),
                                                extentOf(rows, hunk, &ir::DiffRow::after));
        for (const auto &[sign, line] : ir::unified(rows, hunk))
            text += diffLine(sign, *line);
        console.write(text.toUtf8());
    }
}

} // namespace kernelpad::cli

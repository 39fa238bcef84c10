#include "ir/llvmlines.h"

#include <algorithm>
#include <array>

namespace kernelpad::ir {
namespace {

constexpr QByteArrayView MachineFunction = "# Machine code for function ";

bool isDigitByte(char c)
{
    return c >= '0' && c <= '9';
}

/// Registers and blocks of machine IR keep their numbers from pass to pass, so they are compared as they are written.
bool isMachineName(QByteArrayView rest)
{
    const auto *end = std::ranges::find_if_not(rest, isDigitByte);
    return rest.startsWith("bb.") || (end != rest.begin() && end != rest.end() && (*end == ':' || *end == '.'));
}

} // namespace

bool startsLlvmDump(QByteArrayView line)
{
    constexpr auto Openings =
        std::to_array<QByteArrayView>({"; ModuleID", "define ", "; Preheader:", "; Loop:", MachineFunction});
    return isLlvmAttributeComment(line)
           || std::ranges::any_of(Openings, [line](QByteArrayView opening) { return line.startsWith(opening); });
}

QByteArrayView comparableLlvm(QByteArrayView line, QByteArray &storage)
{
    if (isLlvmAttributeComment(line))
        return line;
    storage.clear();
    if (line.startsWith('!') || line.startsWith("***"))
        return storage;
    // Some passes have machine IR printed with the index of each line's slot, as in "16B".
    if (const qsizetype tab = line.indexOf("B\t"); tab > 0 && std::ranges::all_of(line.first(tab), isDigitByte))
        line = line.sliced(tab + 2);
    const qsizetype colon = line.indexOf(':');
    if (colon > 0 && !line.first(colon).contains(' ') && !line.startsWith("bb."))
        return storage.append('%').append(line.first(colon)).append(" = label");
    bool isInString = false;
    for (qsizetype at = 0; at < line.size() && (isInString || line[at] != ';'); ++at) {
        const char c = line[at];
        isInString = isInString != (c == '"');
        storage += c == '%' && isMachineName(line.sliced(at + 1)) ? '$' : c;
        while (!isInString && (c == '!' || c == '#') && at + 1 < line.size() && isDigitByte(line[at + 1]))
            ++at;
    }
    return storage.replace(", !dbg !", "");
}

QByteArray llvmFunctionIn(QByteArrayView line)
{
    if (line.startsWith(MachineFunction) && line.contains(':'))
        return "machine @" + line.first(line.indexOf(':')).sliced(MachineFunction.size()).toByteArray();
    const qsizetype begin = line.startsWith("define ") ? line.indexOf('@') : -1;
    const qsizetype end = begin < 0 ? -1 : line.indexOf('(', begin);
    return end < 0 ? QByteArray() : line.first(end).sliced(begin).toByteArray().replace('"', "");
}

} // namespace kernelpad::ir

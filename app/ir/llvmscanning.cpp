// The part of DumpScanner that reads LLVM's dumps, in which indentation does not show what lies within what.
#include "ir/dumpscanner.h"

#include "ir/llvmlines.h"

namespace kernelpad::ir {

void DumpScanner::addLlvmLine(QByteArrayView text, ByteRange range)
{
    QByteArray storage;
    addLine(comparableLlvm(text, storage), range);
}

void DumpScanner::openLlvmRoot(QByteArrayView text, ByteRange range)
{
    constexpr QStringView BeforeFunction = u" in function ";
    Printing &printing = m_printed.printings.back();
    const QString scope = printing.banner.scope;
    const bool isOfCallCycle = scope.startsWith(u'(') && scope.contains(u", ");
    const bool isOfLoop = text.startsWith("; Preheader:") || text.startsWith("; Loop:");
    // What such a pass did must not be charged to the next, so the dump stands for the whole that it is a part of.
    m_isMisread = !text.startsWith("; ModuleID") && (isOfCallCycle || isOfLoop);
    if (text.startsWith("; ModuleID") || isOfCallCycle) {
        open({"module"}, range, 0);
    } else if (isOfLoop) {
        const bool isNamed = scope.contains(BeforeFunction);
        open({"func", isNamed ? '@' + scope.section(BeforeFunction.toString(), -1).toUtf8() : m_lastFunction}, range,
             0);
    }
}

void DumpScanner::readLlvm(QByteArrayView text, ByteRange range)
{
    Printing &printing = m_printed.printings.back();
    printing.isFollowedByOutput |= printing.root >= 0 && text.startsWith("; ModuleID");
    if (printing.isFollowedByOutput)
        return;
    if (printing.root < 0)
        openLlvmRoot(text, range);
    const auto attributes = std::exchange(m_attributes, std::nullopt);
    if (isLlvmAttributeComment(text)) {
        m_attributes = {text.toByteArray(), range};
        return;
    }
    if (const QByteArray function = llvmFunctionIn(text); !function.isEmpty()) {
        m_isMisread |= m_open.empty() && printing.root >= 0;
        if (printing.isCutShort || (m_open.empty() && printing.root >= 0))
            return;
        m_lastFunction = function;
        open({"func", function}, attributes ? attributes->second : range, 0);
        printing.isCutShort = true;
    }
    if (m_open.empty())
        return;
    if (attributes)
        addLlvmLine(attributes->first, attributes->second);
    addLlvmLine(text, range);
    if (printing.isCutShort && (text.trimmed() == "}" || text.startsWith("# End machine code"))) {
        printing.isCutShort = false;
        close();
    }
}

} // namespace kernelpad::ir

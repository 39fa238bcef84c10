#include "checks/lints/slips.h"

namespace kernelpad {

bool isSlipFor(const QString &typed, const QString &meant)
{
    constexpr int ShortestWithSlips = 4;
    QString rest = typed.toUpper();
    int missing = 0;
    for (const QChar letter : meant.toUpper()) {
        if (const qsizetype at = rest.indexOf(letter); at >= 0)
            rest.remove(at, 1);
        else
            ++missing;
    }
    const int allowed = meant.size() >= ShortestWithSlips ? 1 : 0;
    return missing <= allowed && rest.size() <= allowed;
}

} // namespace kernelpad

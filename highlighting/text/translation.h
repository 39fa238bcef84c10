#pragma once

#include <QCoreApplication>

namespace kernelpad {

/// For messages that no QObject owns.
inline QString tr(const char *text)
{
    return QCoreApplication::translate("kernelpad", text);
}

} // namespace kernelpad

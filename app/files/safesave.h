#pragma once

#include "text/result.h"

#include <QByteArray>
#include <QHashFunctions>

namespace kernelpad {

/// Tells one content of a file from another, whatever its time stamps say.
struct Fingerprint {
    qint64 size = -1; ///< Negative if there is no file.
    quint64 hash = 0;

    static Fingerprint of(const QByteArray &content)
    {
        return {content.size(), qHashBits(content.data(), content.size())};
    }
    static Fingerprint ofFile(const QString &path);
    bool exists() const { return size >= 0; }

    friend bool operator==(Fingerprint, Fingerprint) = default;
};

/// Replaces a file's content, or fails and leaves it as it was. Permissions, owner and links are kept.
Result<> saveBytes(const QString &path, const QByteArray &bytes);

} // namespace kernelpad

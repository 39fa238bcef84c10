#pragma once

#include "text/result.h"

#include <QByteArray>

#include <vector>

namespace kernelpad {

/// A JSON value, as it is spelled in bytes that must outlive it. Nothing is decoded until it is asked for.
struct JsonNode {
    /// With room for so many more bytes after it, a text is parsed without being copied.
    static constexpr qsizetype Padding = 64;

    QByteArrayView spelling;
    QByteArrayView key; ///< With its quotes, if this is a member of an object.
    std::vector<JsonNode> children;

    /// NaN and Infinity pass, as Python writes them. The error's message follows the file's name in a sentence.
    static Result<JsonNode> parse(QByteArray &bytes, int firstLine = 1);

    bool isObject() const { return spelling.startsWith('{'); }
    bool isArray() const { return spelling.startsWith('['); }
    bool isString() const { return spelling.startsWith('"'); }
    /// An empty node if there is none.
    const JsonNode &operator[](QByteArrayView name) const;
    QString name() const;
    /// Of a string, or of the strings of an array one after the other.
    QString text() const;
};

} // namespace kernelpad

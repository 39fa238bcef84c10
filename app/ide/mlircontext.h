#pragma once

#include "document/textmodel.h"
#include "ide/mlirdigest.h"
#include "ir/locations.h"

namespace kernelpad {

/// The MLIR around a cursor: the text itself or, in Python, the kernel that the string is part of.
/// It is a snapshot for any one thread. An answer may take reading a whole dump, so it is for a background job to ask.
class MlirContext
{
public:
    /// An ir::ValueFlow in the places of the text that the cursor is in.
    struct Flow {
        QString name;
        std::vector<Extent> own;
        std::vector<Extent> sources;
        std::vector<Extent> dependants;
        std::vector<Extent> operations;
        int sourceCount = 0;
        int dependantCount = 0;
        int carriedCount = 0;
    };

    /// Nothing where the language is another.
    static std::optional<MlirContext> at(const TextModel &model, Position cursor);

    /// The %value, ^block, @symbol, #alias or !alias at the cursor; empty if there is none.
    QString name() const;
    // These take and give places of the text that the cursor is in.
    Result<std::optional<Position>> definition(const Progress &progress = {}) const;
    /// The definition and its uses. Namesakes are told apart by the few megabytes around the cursor and the extent.
    Result<std::vector<Extent>> uses(Extent within, const Progress &progress = {}) const;
    /// The line that defines the name, with its aliases written out; empty if there is none.
    Result<QString> description(const Progress &progress = {}) const;
    /// Where the loc(...) or #loc at the cursor leads.
    Result<std::optional<ir::SourceLocation>> sourceLocation(const Progress &progress = {}) const;
    /// "file.py:67" for each loc(#alias) in some lines of one dump, which start with the cursor's, by where it begins.
    Result<QHash<Position, QString>> labelsOfLocations(Extent lines, const Progress &progress = {}) const;
    /// The [[NAME:...]] of the FileCheck variable at the cursor; nothing if the cursor is on none.
    std::optional<Result<Position>> captureDefinition() const;
    Result<Flow> flow() const;
    /// From the start of the file's part, as far as that is near.
    QString inputBeforeCursor() const;

private:
    MlirContext(Buffer text, Position cursor);

    /// The part of its line that is near the cursor.
    Digest nearCursor() const;
    /// For aliases, with those that their definitions mention.
    Result<Digest> digestFor(const QStringList &names, const Progress &progress) const;
    /// The few megabytes on either side of the cursor.
    Extent reach() const;
    Extent inSource(Extent extent) const;

    Buffer m_text;
    Position m_cursor;
    std::shared_ptr<const Kernel> m_kernel; ///< If m_text is a kernel's, and the cursor was in its source.
};

} // namespace kernelpad

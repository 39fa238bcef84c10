#pragma once

#include "syntax/span.h"

#include <KSyntaxHighlighting/State>

#include <memory>

namespace kernelpad {

using LexerState = KSyntaxHighlighting::State;

/// Remembers how lines that recur were lexed. A pass dump is mostly such lines.
class LineMemo
{
public:
    struct Entry {
        Language language = Language::Text;
        QString line;
        LexerState before;
        LexerState after;
        Spans spans;
    };

    /// The entry to keep the line in, which may still hold another. Null for a line that has not been seen lately:
    /// most never come again, and keeping them all costs as much as it saves.
    Entry *entryFor(QStringView line)
    {
        if (line.size() > LongestLine)
            return nullptr;
        const std::size_t hash = qHash(line);
        Slot &slot = m_slots[hash % SlotCount];
        if (std::exchange(slot.lastHash, hash) != hash)
            return nullptr;
        if (!slot.entry)
            slot.entry = std::make_unique<Entry>();
        return slot.entry.get();
    }

private:
    static constexpr qsizetype LongestLine = 400;
    static constexpr std::size_t SlotCount = 16384;

    struct Slot {
        std::size_t lastHash = 0;
        std::unique_ptr<Entry> entry;
    };

    std::vector<Slot> m_slots{SlotCount};
};

} // namespace kernelpad

#pragma once

#include "text/textedit.h"

#include <QRandomGenerator>
#include <QStringList>

namespace kernelpad {

/// Seeded edits for property tests.
class RandomEdits
{
public:
    RandomEdits(quint32 seed, QStringList snippets)
        : m_random(seed)
        , m_snippets(std::move(snippets))
    {
    }

    int below(int bound) { return m_random.bounded(bound); }

    /// An insertion, a deletion or a replacement within the range. It never splits a surrogate pair.
    TextEdit next(QStringView text, Range within)
    {
        const auto whole = [text](Offset at) { return at < text.size() && text[at].isLowSurrogate() ? at - 1 : at; };
        const Offset begin = whole(within.begin + below(within.length() + 1));
        const int kind = below(4);
        const Offset end = kind < 2 ? begin : whole(std::min(within.end, begin + 1 + below(12)));
        return {{begin, end}, kind == 3 ? QString() : m_snippets[below(countOf(m_snippets))]};
    }
    TextEdit next(QStringView text) { return next(text, {0, lengthOf(text)}); }

private:
    QRandomGenerator m_random;
    QStringList m_snippets;
};

} // namespace kernelpad

#include "document/textbuffer.h"

namespace kernelpad {
namespace {

Selections cursorsAfter(const Shifts &shifts, bool isPerCursor)
{
    if (!isPerCursor) { // After a change in many places, the first is more use than the last.
        const Extent hull = shifts.hullAfter();
        return {Selection::at(shifts.parts().size() > 1 ? hull.begin : hull.end)};
    }
    Selections cursors;
    for (const Shifts::Part &part : shifts.parts())
        cursors.push_back(Selection::at(part.inserted().end));
    return cursors;
}

} // namespace

/// Holds the patches that take the buffer to the other side of this step, whichever side it is on.
class TextBuffer::Step : public QUndoCommand
{
public:
    /// The change has been made already.
    Step(TextBuffer &buffer, Patch inverse, const Change &change)
        : m_buffer(buffer)
        , m_isTyping(change.isTyping)
        , m_isPerCursor(change.isPerCursor)
        , m_typed(change.lastTyped())
    {
        m_patches.push_back(std::move(inverse));
    }

    void redo() override
    {
        if (!std::exchange(m_isNew, false))
            cross();
    }
    void undo() override { cross(); }
    int id() const override { return m_isTyping ? 1 : -1; }

    bool mergeWith(const QUndoCommand *command) override
    {
        const auto &next = *static_cast<const Step *>(command);
        const std::vector<Shifts::Part> &mine = m_patches.back().shifts.parts();
        const std::vector<Shifts::Part> &later = next.m_patches.back().shifts.parts();
        const Extent typed = mine.front().shift.removed;
        const Extent touched = later.front().inserted();
        const int kept = m_typed && typed.isEmpty() ? 1 : 0; // A character that was typed over its like.
        const bool isAdjacent = touched.begin <= typed.end + kept && typed.begin <= touched.end;
        const bool startsWord = m_typed && next.m_typed && m_typed->isSpace() && !next.m_typed->isSpace();
        if (mine.size() != later.size() || !isAdjacent || startsWord || m_typed.has_value() != next.m_typed.has_value())
            return false;
        m_patches.push_back(next.m_patches.back());
        m_typed = next.m_typed;
        return true;
    }

private:
    void cross()
    {
        std::ranges::reverse(m_patches);
        for (Patch &patch : m_patches) {
            auto inverse = m_buffer.make(patch);
            // What has been edited is in memory, and can always be read.
            Q_ASSERT(inverse);
            m_buffer.m_lastPatched = cursorsAfter(patch.shifts, m_isPerCursor);
            patch = std::move(*inverse);
        }
    }

    TextBuffer &m_buffer;
    std::vector<Patch> m_patches; ///< The last is to be made first.
    bool m_isTyping;
    bool m_isPerCursor;
    bool m_isNew = true;
    std::optional<QChar> m_typed; ///< The last character; nothing for a deletion.
};

TextBuffer::TextBuffer(Buffer text, Language language)
    : TextModel(std::move(text), language)
{
    connect(&m_history, &QUndoStack::cleanChanged, this, &TextBuffer::modifiedChanged);
}

TextBuffer::~TextBuffer()
{
    m_history.disconnect(); // It clears itself as it goes, which is not news to anyone.
}

LineEnding TextBuffer::lineEnding() const
{
    const Measure &measure = text().measure();
    if (measure.lineBreaks == 0)
        return m_lastEnding;
    return std::ranges::max({LineEnding::Lf, LineEnding::CrLf, LineEnding::Cr}, {},
                            [&measure](LineEnding ending) { return measure.count(ending); });
}

QString TextBuffer::lineEndingName() const
{
    if (text().measure().count(lineEnding()) < text().measure().lineBreaks)
        return tr("Mixed");
    switch (lineEnding()) {
    case LineEnding::CrLf: return u"CRLF"_s;
    case LineEnding::Cr: return u"CR"_s;
    case LineEnding::Lf: break;
    }
    return u"LF"_s;
}

Result<Patch> TextBuffer::make(const Patch &made)
{
    m_lastEnding = lineEnding();
    auto inverse = patch(made);
    if (inverse)
        Q_EMIT patched(made);
    return inverse;
}

Result<> TextBuffer::push(const Patch &patch, const Change &manner)
{
    auto inverse = make(patch);
    if (!inverse)
        return inverse.error();
    m_history.push(new Step(*this, std::move(*inverse), manner));
    return {};
}

Result<> TextBuffer::apply(const Change &change)
{
    Q_ASSERT(areInOrder(change.edits));
    if (const QString reason = whyReadOnly(); !reason.isEmpty())
        return Error{reason};
    const auto changesNothing = [this](const Edit &edit) {
        return edit.growth() == 0 && text().slice(edit.range) == edit.text;
    };
    if (std::ranges::all_of(change.edits, changesNothing))
        return {};
    const Patch patch = text().patchFor(change.edits, lineEnding());
    if (Buffer edited = text(); language() == Language::Notebook && !change.isOfCells && edited.apply(patch)) {
        if (auto allowed = colouring().cells().checkEdit(patch.shifts, edited); !allowed)
            return allowed;
    }
    return push(patch, change);
}

Result<WorkedOut> WorkedOut::of(Buffer text, const std::vector<Edit> &edits, LineEnding ending)
{
    Patch patch = text.patchFor(edits, ending);
    auto inverse = text.apply(patch);
    if (!inverse)
        return inverse.error();
    return WorkedOut{std::move(patch), std::move(text), std::move(*inverse)};
}

Result<> TextBuffer::applyWorkedOut(WorkedOut edits)
{
    if (const QString reason = whyReadOnly(); !reason.isEmpty())
        return Error{reason};
    if (auto allowed = language() == Language::Notebook ? colouring().cells().checkEdit(edits.patch.shifts, edits.text)
                                                        : Result<>();
        !allowed)
        return allowed;
    m_lastEnding = lineEnding();
    replaceText(std::move(edits.text), edits.patch.shifts);
    Q_EMIT patched(edits.patch);
    m_history.push(new Step(*this, std::move(edits.inverse), {}));
    return {};
}

Selections TextBuffer::undo()
{
    m_history.undo();
    return std::exchange(m_lastPatched, {});
}

Selections TextBuffer::redo()
{
    m_history.redo();
    return std::exchange(m_lastPatched, {});
}

void TextBuffer::setModified(bool isModified)
{
    if (isModified)
        m_history.resetClean();
    else
        m_history.setClean();
}

} // namespace kernelpad

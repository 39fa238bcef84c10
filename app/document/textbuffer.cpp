#include "document/textbuffer.h"

#include "text/characters.h"

namespace kernelpad {

/// Holds the patch that takes the buffer to the other side of this step, whichever side it is on.
class TextBuffer::Step : public QUndoCommand
{
public:
    Step(TextBuffer &buffer, Patch patch, bool isTyping)
        : m_buffer(buffer)
        , m_patch(std::move(patch))
        , m_isTyping(isTyping)
        , m_typed(m_patch.edit.text.right(1))
    {
    }

    void redo() override { m_patch = m_buffer.patch(m_patch); }
    void undo() override { redo(); }
    int id() const override { return m_isTyping && m_patch.parts.isEmpty() ? 1 : -1; }

    bool mergeWith(const QUndoCommand *command) override
    {
        const auto &next = *static_cast<const Step *>(command);
        const TextEdit &later = next.m_patch.edit;
        TextEdit &mine = m_patch.edit;
        const bool startsWord = !m_typed.isEmpty() && !next.m_typed.isEmpty() && m_typed.front().isSpace()
                                && !next.m_typed.front().isSpace();
        const bool areDeletions = mine.range.isEmpty() && later.range.isEmpty();
        if (later.text.isEmpty() && !mine.range.isEmpty() && later.range.begin == mine.range.end && !startsWord) {
            mine.range.end = later.range.end;
        } else if (areDeletions && later.range.begin + later.text.size() == mine.range.begin) {
            mine = {later.range, later.text + mine.text};
            m_patch.endings.insert(m_patch.endings.begin(), next.m_patch.endings.begin(), next.m_patch.endings.end());
        } else if (areDeletions && later.range.begin == mine.range.begin) {
            mine.text += later.text;
            m_patch.endings.insert(m_patch.endings.end(), next.m_patch.endings.begin(), next.m_patch.endings.end());
        } else {
            return false;
        }
        m_typed = next.m_typed;
        return true;
    }

private:
    TextBuffer &m_buffer;
    Patch m_patch;
    bool m_isTyping;
    QString m_typed;
};

TextBuffer::TextBuffer(QString text, TextFormat format, Language language)
    : TextModel(std::move(text), language)
{
    setFormat(std::move(format));
    connect(&m_history, &QUndoStack::cleanChanged, this, &TextBuffer::modifiedChanged);
}

TextBuffer::~TextBuffer()
{
    m_history.disconnect(); // It clears itself as it goes, which is not news to anyone.
}

void TextBuffer::setFormat(TextFormat format)
{
    m_endings = std::exchange(format.mixedEndings, {});
    m_endings.resize(text().lineCount() - 1, format.lineEnding);
    m_format = std::move(format);
    m_unusualEndings = unusualIn(m_endings);
}

int TextBuffer::unusualIn(const LineEndings &endings) const
{
    return countOf(endings) - static_cast<int>(std::ranges::count(endings, m_format.lineEnding));
}

QString TextBuffer::encodingName() const
{
    return QString::fromLatin1(m_format.encoding) + (m_format.hasByteOrderMark ? tr(" with BOM") : QString());
}

QString TextBuffer::lineEndingName() const
{
    const LineEnding ending = m_format.lineEnding;
    return hasMixedEndings()            ? tr("Mixed")
           : ending == LineEnding::Lf   ? u"LF"_s
           : ending == LineEnding::CrLf ? u"CRLF"_s
                                        : u"CR"_s;
}

TextFormat TextBuffer::format() const
{
    TextFormat format = m_format;
    if (hasMixedEndings())
        format.mixedEndings = m_endings;
    return format;
}

LineEndings TextBuffer::endingsIn(Range range) const
{
    return {m_endings.begin() + text().lineAt(range.begin), m_endings.begin() + text().lineAt(range.end)};
}

TextBuffer::Patch TextBuffer::patch(const Patch &patch)
{
    const Range range = patch.edit.range;
    Patch inverse{{patch.edit.inserted(), text().slice(range).toString()}, endingsIn(range), patch.parts.inverse()};
    const auto first = m_endings.begin() + text().lineAt(range.begin);
    m_endings.insert(m_endings.erase(first, first + countOf(inverse.endings)), patch.endings.begin(),
                     patch.endings.end());
    m_unusualEndings += unusualIn(patch.endings) - unusualIn(inverse.endings);
    // After a change in many places, the first is more use than the last.
    const bool isWidespread = !inverse.endings.empty() && !patch.endings.empty();
    m_lastPatched = Selection::at(isWidespread ? range.begin : patch.edit.inserted().end);
    edit(patch.edit, patch.parts);
    return inverse;
}

Result<> TextBuffer::apply(const Change &change)
{
    if (const QString reason = whyReadOnly(); !reason.isEmpty())
        return Error{reason};
    if (change.edits.empty())
        return {};
    // One patch, however many edits: a hundred thousand replacements must not each move the rest of the text.
    Patch whole{combined(text().string(), change.edits)};
    if (text().slice(whole.edit.range) == whole.edit.text)
        return {};
    if (change.edits.size() > 1)
        whole.parts = Shifts(change.edits);
    Offset done = whole.edit.range.begin;
    for (const TextEdit &each : change.edits) {
        const LineEndings kept = endingsIn({std::exchange(done, each.range.end), each.range.begin});
        LineEndings replaced = endingsIn(each.range);
        replaced.resize(each.text.count(u'\n'), m_format.lineEnding);
        whole.endings.insert(whole.endings.end(), kept.begin(), kept.end());
        whole.endings.insert(whole.endings.end(), replaced.begin(), replaced.end());
    }
    m_history.push(new Step(*this, std::move(whole), change.isTyping));
    return {};
}

std::optional<Selection> TextBuffer::undo()
{
    if (!m_history.canUndo())
        return std::nullopt;
    m_history.undo();
    return m_lastPatched;
}

std::optional<Selection> TextBuffer::redo()
{
    if (!m_history.canRedo())
        return std::nullopt;
    m_history.redo();
    return m_lastPatched;
}

void TextBuffer::replaceAll(const QString &newText, TextFormat format)
{
    if (const TextEdit edit = difference(text().string(), newText); !edit.isEmpty())
        m_history.push(new Step(*this, {edit, LineEndings(edit.text.count(u'\n'), format.lineEnding)}, false));
    setFormat(std::move(format));
}

void TextBuffer::setModified(bool isModified)
{
    if (isModified)
        m_history.resetClean();
    else
        m_history.setClean();
}

} // namespace kernelpad

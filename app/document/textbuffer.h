#pragma once

#include "document/textmodel.h"
#include "files/textformat.h"

#include <QUndoStack>

namespace kernelpad {

/// Editable text with its undo history. Each line break keeps its ending through edits and undo.
class TextBuffer : public TextModel
{
    Q_OBJECT

public:
    TextBuffer(QString text, TextFormat format, Language language);
    ~TextBuffer() override;

    QString whyReadOnly() const override { return {}; }
    Result<> apply(const Change &change) override;
    std::optional<Selection> undo() override;
    std::optional<Selection> redo() override;

    TextFormat format() const;
    QString encodingName() const;
    QString lineEndingName() const;
    bool isModified() const { return !m_history.isClean(); }
    const QUndoStack &history() const { return m_history; }

Q_SIGNALS:
    void modifiedChanged();

protected:
    /// Takes over another version of the text, as a step that can be undone.
    void replaceAll(const QString &text, TextFormat format);
    void setEncoding(const QByteArray &encoding) { m_format.encoding = encoding; }
    void setModified(bool isModified);
    void forgetHistory() { m_history.clear(); }

private:
    class Step;
    struct Patch {
        TextEdit edit;
        LineEndings endings; ///< Of the line breaks in the edit's text.
        Shifts parts;        ///< Empty unless the edit combines several.
    };

    void setFormat(TextFormat format);
    bool hasMixedEndings() const { return m_unusualEndings > 0; }
    int unusualIn(const LineEndings &endings) const;
    LineEndings endingsIn(Range range) const;
    /// Returns the patch that undoes it.
    Patch patch(const Patch &patch);

    TextFormat m_format;
    LineEndings m_endings;
    int m_unusualEndings = 0;
    QUndoStack m_history;
    Selection m_lastPatched;
};

} // namespace kernelpad

#pragma once

#include "files/cellsource.h"
#include "files/safesave.h"
#include "text/cells.h"

#include <QHash>

namespace kernelpad {

/// A Jupyter notebook as it was read, and the way between it and the text that the editor holds: see CellBar.
/// Immutable, and safe to share.
class Notebook
{
public:
    static constexpr qint64 Largest = 2000 * Megabyte;

    /// The error's message follows the file's name in a sentence.
    static Result<std::shared_ptr<const Notebook>> read(const QString &path);
    static Result<std::shared_ptr<const Notebook>> of(QByteArray bytes);
    /// With one empty cell.
    static std::shared_ptr<const Notebook> blank();

    const QByteArray &bytes() const { return m_bytes; }
    const QString &text() const { return m_text; }
    /// The file for an edited text. Only the sources that differ, and cells that are new, are written anew.
    Result<> write(const TextSource &edited, const ByteSink &sink) const;

private:
    Result<> parse();
    void learnStyle();
    QByteArray newCell(CellBar bar, const QString &source) const;

    QByteArray m_bytes;
    JsonNode m_root; ///< It points into the bytes.
    QHash<quint64, const JsonNode *> m_cells;
    NotebookStyle m_style;
    QString m_text;
};

using SharedNotebook = std::shared_ptr<const Notebook>;

} // namespace kernelpad

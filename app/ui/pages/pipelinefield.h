#pragma once

#include "checks/mlir/opttool.h"
#include "document/background.h"

#include <QCompleter>
#include <QLineEdit>
#include <QStandardItemModel>

namespace kernelpad {

/// A field for a pipeline, which completes the names of the passes that the tool has.
class PipelineField : public QLineEdit
{
    Q_OBJECT

public:
    PipelineField();

    /// Asks that tool, or the installed one, for its passes.
    void setChosenTool(const QString &chosen);

Q_SIGNALS:
    /// The user has changed the text, and is not in the middle of a name.
    void typed();

protected:
    bool focusNextPrevChild(bool next) override;
    void keyPressEvent(QKeyEvent *event) override;
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    Range nameAtCursor() const;
    void offerNames();
    void complete(const QString &name);
    void takePasses(const std::vector<OfferedPass> &passes);

    std::optional<QString> m_chosenTool;
    QStandardItemModel m_passes;
    QCompleter m_completer{&m_passes};
    Background<std::vector<OfferedPass>> m_listing;
};

} // namespace kernelpad

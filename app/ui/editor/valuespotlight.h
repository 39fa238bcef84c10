#pragma once

#include "ide/mlircontext.h"
#include "ui/editor/codeeditor.h"

namespace kernelpad {

/// Shows what an MLIR value depends on and what depends on it, and dims the rest, until Escape or an edit.
class ValueSpotlight : public QObject
{
    Q_OBJECT

public:
    /// The editor's one spotlight, which it owns.
    static ValueSpotlight &of(CodeEditor &editor);

    /// For the value at the cursor.
    void show();

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    explicit ValueSpotlight(CodeEditor &editor);
    void take(const Result<MlirContext::Flow> &flow);
    void dismiss();

    CodeEditor &m_editor;
    bool m_isShown = false;
    Background<Result<MlirContext::Flow>> m_job;
};

} // namespace kernelpad

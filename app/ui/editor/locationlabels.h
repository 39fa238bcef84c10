#pragma once

#include "document/background.h"
#include "ui/editor/codeview.h"

namespace kernelpad {

/// Labels each hidden location of a view with its file and line, for as long as it lives. What an alias stands for may
/// be far away, so those on screen are looked up in the background.
class LocationLabels : public QObject
{
    Q_OBJECT

public:
    /// The view owns it.
    explicit LocationLabels(CodeView &view);

private:
    using Labels = QHash<Position, QString>;

    QString labelOf(Extent hidden);
    void lookUp();

    CodeView &m_view;
    Labels m_labels;
    QTimer m_pause;
    Background<Labels> m_job;
};

} // namespace kernelpad

#pragma once

#include "ui/pages/listingview.h"

class QComboBox;
class QLabel;
class QMenu;
class QSpinBox;
class QToolButton;

namespace kernelpad {

class OccupancyPlot;
class ResourceTable;

/// The Machine Code tab: what a kernel takes of a GPU, and its instructions. It compiles only while it is visible.
class MachineView : public QWidget
{
    Q_OBJECT

public:
    explicit MachineView(Appearance &appearance);
    ~MachineView() override;

    EditorPanel &panel() const { return m_listing.panel(); }
    void follow(Document &document, CodeEditor &source, int kernel);

Q_SIGNALS:
    void trialRequested(const QString &name, const QString &suggestion);

protected:
    void showEvent(QShowEvent *event) override;
    void hideEvent(QHideEvent *event) override;

private:
    QLayout *makeControls();
    void resume();
    void release();
    void chooseArchitecture();
    void listConstants(QMenu &menu);
    void showFigures();
    void showFunction();
    void showPlot();
    void showStatus();

    Appearance &m_appearance;
    ListingView m_listing;
    QComboBox *m_form;
    QComboBox *m_architecture;
    QSpinBox *m_threads;
    QToolButton *m_pin;
    ResourceTable *m_table;
    OccupancyPlot *m_plot;
    QLabel *m_summary;
    QLabel *m_status;

    QPointer<Document> m_document;
    QPointer<CodeEditor> m_source;
    QPointer<Tuner> m_tuner; ///< Null while it is hidden.
    int m_kernel = 0;
    QStringList m_listedArchitectures;
};

} // namespace kernelpad

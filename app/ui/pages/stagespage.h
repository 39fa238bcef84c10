#pragma once

#include "files/filewatcher.h"
#include "ide/stages.h"
#include "ui/pages/page.h"

class QComboBox;
class QTabBar;

namespace kernelpad {

class MessageBar;
class StatusLabel;
class Workspace;

/// Any two stages of a Triton kernel side by side, linked through the lines of its source.
class StagesPage : public Page
{
    Q_OBJECT

public:
    /// There is a stem for each kernel to choose from.
    StagesPage(Workspace &workspace, const QStringList &stems, const QString &chosen);
    ~StagesPage() override;

    const QStringList &stems() const { return m_stems; }
    /// One that it does not have changes nothing.
    void choose(const QString &stem);

    QString title() const override;
    EditorPanel &panel() const override;
    QString locationBase() const override;

private:
    struct Column {
        FixedText text;
        std::unique_ptr<EditorPanel> panel; ///< Declared after the text, so that it goes first.
        QTabBar *tabs = nullptr;

        CodeEditor &editor() const { return panel->editor(); }
    };

    void setUp(Column &column, const QString &accessibleName);
    const Stages::Stage *stageOf(const Column &column) const;
    Column &besides(const Column &column) { return &column == &m_left ? m_right : m_left; }
    void read();
    void take(Result<Stages> stages);
    void locateSource();
    void showStage(Column &column);
    void followCaret(Column &leader);
    /// Returns the lines.
    std::vector<int> mark(Column &column);
    void bringIntoView(Column &column, int row);

    Workspace &m_workspace;
    QStringList m_stems;
    Stages m_stages;
    std::optional<int> m_sourceLine;
    Column m_left;
    Column m_right;
    QComboBox *m_kernels;
    StatusLabel *m_status;
    MessageBar *m_messageBar;
    FileWatcher m_watcher;
    bool m_isFollowing = false;
    Background<Result<Stages>> m_job;
};

} // namespace kernelpad

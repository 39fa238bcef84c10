#pragma once

#include "document/diffside.h"
#include "ide/comparison.h"
#include "ui/pages/page.h"

#include <QTimer>

class QHBoxLayout;
class QLabel;
class QSplitter;
class QToolButton;

namespace kernelpad {

class StatusLabel;

/// Any diff, side by side or unified. The same page may show one after another.
class DiffPage : public Page
{
    Q_OBJECT

public:
    struct Subject {
        QString title;
        QString beforeTitle;
        QString afterTitle;
        /// Called on another thread.
        std::function<Result<Comparison>(Progress &)> compare;
        /// Gives the line to start at, on that thread too: one that went, or else one of the side after.
        std::function<DiffText::Line(const ir::DiffRows &)> focusIn = {};
        /// It builds both sides, which may take minutes. The builds are kept, and serve the next such subject too.
        bool compiles = false;
    };

    /// A narrow page starts unified, and keeps its choice to itself.
    enum class Width : quint8 { Full, Narrow };

    explicit DiffPage(Appearance &appearance, Width width = Width::Full);
    ~DiffPage() override;

    QString title() const override { return m_subject.title; }
    EditorPanel &panel() const override;
    /// From its start.
    void present(Subject subject);
    /// The same things again, as they are now. The view stays where it is.
    void refresh(Subject subject);
    void stepChange(bool isBackward);
    bool hasChanges() const { return !m_after.model.layout().changes.empty(); }

protected:
    void addToHeader(QWidget *widget);
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    struct Column {
        DiffSide model;
        std::unique_ptr<EditorPanel> panel; ///< Declared after the model, so that it goes first.
        QLabel *title = nullptr;

        CodeEditor &editor() const { return panel->editor(); }
    };
    struct Layout {
        DiffText before; ///< Empty if it is unified.
        DiffText after;
        QString summary;
        DiffText::Line focus = {};
    };

    void setUp(Column &column, const QString &accessibleName, Appearance &appearance);
    void follow(Column &leader, Column &follower);
    QToolButton *addButton(const QString &text, QStringView icon);
    void start();
    void take(Result<Layout> layout);
    void fill(Result<Layout> layout);

    Column m_before;
    Column m_after; ///< It has the unified diff too.
    QSplitter *m_columns;
    QHBoxLayout *m_header;
    StatusLabel *m_summary;
    QToolButton *m_previous = nullptr;
    QToolButton *m_next = nullptr;
    QToolButton *m_unified = nullptr;
    Subject m_subject;
    bool m_keepsPlace = false;
    bool m_isFollowing = false;
    bool m_isCompiling = false;
    bool m_isWaitingForBuilds = false; ///< Those of an earlier subject.
    QTimer m_patience;                 ///< While it runs, the last subject's diff may stay on screen.
    Background<Result<Layout>> m_job;
};

} // namespace kernelpad

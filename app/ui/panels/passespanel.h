#pragma once

#include "ide/passindex.h"
#include "ui/pages/passviews.h"
#include "ui/pages/workspace.h"

class QCheckBox;
class QLineEdit;
class QPushButton;

namespace kernelpad {

class StatusLabel;
class HistoryView;

/// The passes of the dump in front. Choosing one shows what it changed.
class PassesPanel : public QWidget
{
    Q_OBJECT

public:
    explicit PassesPanel(Workspace &workspace);

    /// Whether the page in front is the dump itself.
    bool isDumpInFront() const { return m_hasPasses && m_page && m_page == m_workspace.page(); }
    /// Shows what the passes did to the operation at its cursor.
    void showHistory();

Q_SIGNALS:
    void foundPasses();

protected:
    void showEvent(QShowEvent *event) override;

private:
    struct Copy {
        QString title;
        Result<QString> text;
    };

    void build();
    void followPage();
    void take();
    void fillList();
    void showStatus();
    std::optional<int> currentPass() const;
    void showDiff();
    void present(DiffPage::Subject subject);
    void selectPass(std::optional<int> pass);
    std::optional<int> passAtCursor() const;
    void goToBanner();
    void startCopy();
    void openCopy(Copy copy);

    Workspace &m_workspace;
    QPointer<Page> m_page;
    QPointer<PassIndex> m_index;
    QPointer<DiffPage> m_diff;
    QCheckBox *m_holdsBase = nullptr;
    std::optional<int> m_base; ///< The pass that the chosen one is compared with.
    QMetaObject::Connection m_ownUpdates;
    QMetaObject::Connection m_frontUpdates; ///< Of the page in front, which may turn out to be a dump.
    bool m_hasPasses = false;
    std::vector<int> m_listed; ///< The pass of each row.
    ChangeCounts m_counts;
    Background<Copy> m_copying;
    QMetaObject::Connection m_cursorMoves;
    QLineEdit *m_filter = nullptr;
    LongList *m_list = nullptr;
    HistoryView *m_history = nullptr;
    QCheckBox *m_changesOnly = nullptr;
    QPushButton *m_goTo = nullptr;
    QPushButton *m_copy = nullptr;
    StatusLabel *m_status = nullptr;
};

} // namespace kernelpad

#pragma once

#include "ide/passindex.h"
#include "ui/pages/workspace.h"

class QCheckBox;
class QLabel;
class QPushButton;

namespace kernelpad {

class DiffPage;
class LongList;

/// The passes of the dump in front. Choosing one shows what it changed.
class PassesPanel : public QWidget
{
    Q_OBJECT

public:
    explicit PassesPanel(Workspace &workspace);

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
    Background<Copy> m_copying;
    LongList *m_list = nullptr;
    QCheckBox *m_changesOnly = nullptr;
    QPushButton *m_goTo = nullptr;
    QPushButton *m_copy = nullptr;
    QLabel *m_status = nullptr;
};

} // namespace kernelpad

#pragma once

#include "ui/pages/diffpage.h"

#include <QPointer>

class QTabBar;

namespace kernelpad {

/// Compares two versions of a file, or two files, and follows them as they change.
class ComparePage : public DiffPage
{
    Q_OBJECT

public:
    struct Side {
        QString title;
        QString path;
        QPointer<Document> document = nullptr; ///< While it is open, its text counts and not the file's.
        bool isCommitted = false;
        QByteArray encoding = {};
    };

    ComparePage(QString title, Side before, Side after, Appearance &appearance);

    enum class Earlier : quint8 { Saved, Committed };
    static std::unique_ptr<ComparePage> withEarlier(Document &document, Earlier earlier, Appearance &appearance);

protected:
    void showEvent(QShowEvent *event) override;

private:
    Subject subject() const;
    void refreshIfShown();

    QString m_title;
    Side m_before;
    Side m_after;
    QTabBar *m_aspects;
    FileWatcher m_watcher;
    QTimer m_pause;
    bool m_hasBeenShown = false;
};

} // namespace kernelpad

#pragma once

#include "document/document.h"

#include <QPointer>
#include <QWidget>

class QGridLayout;
class QLineEdit;

namespace kernelpad {

/// A box for each field or constant that has trial values, or is about to get some. It hides while there is none.
class TrialBar : public QWidget
{
    Q_OBJECT

public:
    TrialBar();
    ~TrialBar() override { setDocument(nullptr); }

    /// May be null.
    void setDocument(Document *document);
    /// Shows an empty box for each that has none.
    void offer(const QStringList &names);
    /// Puts the focus in the name's box, and the text too if the box is empty.
    void edit(const QString &name, const QString &suggestion = {});

private:
    QLineEdit *boxOf(const QString &name);
    void commit();
    void remove(const QString &name);
    void arrange();

    struct Entry {
        QString name;
        QWidget *widget;
        QLineEdit *box;
    };

    QPointer<Document> m_document;
    QGridLayout *m_grid;
    std::vector<Entry> m_entries;
};

} // namespace kernelpad

#pragma once

#include "document/document.h"
#include "files/dataset.h"

namespace kernelpad {

/// Shows the records of a data set in a read-only document, one at a time. It holds only those near the one shown.
class RecordBrowser : public QObject
{
    Q_OBJECT

public:
    /// The document owns its browser.
    static std::unique_ptr<Document> open(const QString &path);
    /// Null if the document is of no data set.
    static RecordBrowser *of(const Document *document);

    /// From 1: in JSON Lines its line, and in JSON its place among those with a long text.
    int number() const { return m_number; }
    /// The first from that number on, or else the last. It may come later.
    void show(int number) { seek(number, false); }
    void step(bool isBackward);
    /// A sentence on what is shown, or on why nothing is.
    const QString &caption() const { return m_caption; }

Q_SIGNALS:
    void changed();

private:
    struct Batch {
        std::map<int, Record> records;
        bool reachesEnd = false;
        std::optional<Error> fault;
    };

    explicit RecordBrowser(Document &document);
    static Batch readAround(const QString &path, int number, const Progress &progress);
    void seek(int number, bool isBackward);
    void present();

    Document &m_document;
    Batch m_batch;
    int m_number = 1;
    bool m_isBackward = false;
    QString m_caption;
    Background<Batch> m_job;
};

} // namespace kernelpad

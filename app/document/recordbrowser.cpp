#include "document/recordbrowser.h"

namespace kernelpad {

std::unique_ptr<Document> RecordBrowser::open(const QString &path)
{
    auto document = Document::forRecordsOf(path);
    (new RecordBrowser(*document))->show(1);
    return document;
}

RecordBrowser *RecordBrowser::of(const Document *document)
{
    return document ? document->findChild<RecordBrowser *>(QString(), Qt::FindDirectChildrenOnly) : nullptr;
}

RecordBrowser::RecordBrowser(Document &document)
    : QObject(&document)
    , m_document(document)
    , m_caption(tr("Reading the records…"))
    , m_job([this](Batch batch) {
        m_batch = std::move(batch);
        present();
    })
{
}

RecordBrowser::Batch RecordBrowser::readAround(const QString &path, int number, const Progress &progress)
{
    constexpr int MostOnEachSide = 200;
    constexpr qint64 MostBytesOnEachSide = 16 * Megabyte;
    Batch batch{.reachesEnd = true};
    int count = 0;
    int later = 0;
    qint64 bytesBefore = 0;
    qint64 bytesAfter = 0;
    const auto visited = visitRecords(path, [&](Record record) {
        const int own = record.number > 0 ? record.number : ++count;
        (own < number ? bytesBefore : bytesAfter) += record.json.size();
        later += own < number ? 0 : 1;
        batch.records.emplace(own, std::move(record));
        const int earlier = countOf(batch.records) - later;
        if (earlier > MostOnEachSide || (earlier > 1 && bytesBefore > MostBytesOnEachSide))
            bytesBefore -= batch.records.extract(batch.records.begin()).mapped().json.size();
        batch.reachesEnd = later < MostOnEachSide && (later < 2 || bytesAfter < MostBytesOnEachSide);
        return batch.reachesEnd && !progress.isCancelled();
    });
    if (!visited)
        batch.fault = visited.error();
    return batch;
}

void RecordBrowser::step(bool isBackward)
{
    seek(std::max(1, m_number + (isBackward ? -1 : 1)), isBackward);
}

void RecordBrowser::seek(int number, bool isBackward)
{
    m_number = number;
    m_isBackward = isBackward;
    const std::map<int, Record> &held = m_batch.records;
    m_job.cancel();
    if (!held.empty() && number >= held.begin()->first && (m_batch.reachesEnd || number < held.rbegin()->first))
        present();
    else
        m_job.start(
            [path = m_document.path(), number](Progress &progress) { return readAround(path, number, progress); });
}

void RecordBrowser::present()
{
    const std::map<int, Record> &held = m_batch.records;
    const auto faultOf = [](const Error &error) { return tr("The file %1.").arg(error.message); };
    if (held.empty()) {
        m_caption = m_batch.fault ? faultOf(*m_batch.fault) : tr("No record holds a text of several lines.");
        Q_EMIT changed();
        return;
    }
    auto found = m_isBackward ? held.upper_bound(m_number) : held.lower_bound(m_number);
    if (found == held.end() || (m_isBackward && found != held.begin()))
        --found;
    m_number = found->first;
    const bool isLast = m_batch.reachesEnd && std::next(found) == held.end();
    const auto text = found->second.text();
    m_caption = (isLast && !m_batch.fault ? tr("Record %1, the last.") : tr("Record %1.")).arg(m_number);
    if (!text)
        m_caption += u' ' + faultOf(text.error());
    else if (isLast && m_batch.fault)
        m_caption += u' ' + faultOf(*m_batch.fault);
    m_document.showRecord(text ? *text : QString());
    Q_EMIT changed();
}

} // namespace kernelpad

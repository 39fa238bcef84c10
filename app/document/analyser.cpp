#include "document/analyser.h"

#include "files/textfile.h"

namespace kernelpad {

Analyser::Analyser(TextModel &model)
    : m_model(model)
    , m_job([this](SharedAnalysis analysis) { publish(std::move(analysis), true); })
{
    m_pause.setSingleShot(true);
    connect(&m_pause, &QTimer::timeout, this, &Analyser::startJob);
    connect(&model, &TextModel::edited, this, &Analyser::noteEdit);
}

void Analyser::restart(Surroundings surroundings)
{
    m_surroundings = std::move(surroundings);
    m_job.cancel();
    m_pause.stop();
    const IndexedText &text = m_model.text();
    if (m_model.language() != Language::Python) {
        m_isCurrent = true;
        Q_EMIT analysed();
    } else if (text.length() <= LongestImmediate || m_model.colouring().analysis()) {
        startJob();
    } else {
        // The first screen need not wait for the rest, nor share the processor with it.
        constexpr int AfterFirstPaintMs = 60;
        m_pause.start(AfterFirstPaintMs);
        publish(std::make_shared<Analysis>(analyse(text.string().first(LongestImmediate), m_surroundings)), false);
    }
}

void Analyser::noteEdit()
{
    if (m_model.language() != Language::Python)
        return;
    m_isCurrent = false;
    m_job.cancel();
    // A large text waits for a real pause, as its analysis would be stale before it was done.
    constexpr int ShortestPauseMs = 5;
    constexpr int CharactersPerMs = 16'000;
    m_pause.start(ShortestPauseMs + m_model.text().length() / CharactersPerMs);
}

void Analyser::startJob()
{
    m_pause.stop();
    const QString &text = m_model.text().string();
    if (text.size() <= LongestImmediate)
        return publish(std::make_shared<Analysis>(analyse(text, m_surroundings)), true);
    m_isCurrent = false;
    // The job copies the text and lets go of it, or else the next key would have to make the copy.
    m_job.start([lent = std::make_shared<QString>(text), surroundings = m_surroundings] {
        const QString source(lent->constData(), lent->size());
        lent->clear();
        return std::make_shared<const Analysis>(analyse(source, surroundings));
    });
}

void Analyser::watchFilesOf(const Analysis &analysis)
{
    if (!m_watcher && analysis.files.empty())
        return;
    if (!m_watcher) {
        m_watcher = std::make_unique<FileWatcher>();
        connect(m_watcher.get(), &FileWatcher::changed, this, &Analyser::noteEdit);
    }
    QStringList paths;
    for (const QString &named : analysis.files)
        paths.append(pathFromScript(m_surroundings.path, named));
    m_watcher->setPaths(paths);
}

void Analyser::finish()
{
    if (m_pause.isActive())
        startJob();
    m_job.wait();
}

void Analyser::publish(SharedAnalysis analysis, bool isCurrent)
{
    SharedAnalysis old = m_model.colouring().analysis();
    watchFilesOf(*analysis);
    m_model.colouring().setAnalysis(std::move(analysis));
    m_isCurrent = isCurrent;
    Q_EMIT analysed();
    if (old && old->source.size() > LongestImmediate) // Freeing a large one takes longer than a frame.
        QThreadPool::globalInstance()->start([discarded = std::move(old)] {});
}

} // namespace kernelpad

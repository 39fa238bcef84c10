#include "document/analyser.h"

#include "files/textfile.h"

namespace kernelpad {
namespace {

bool isTooLongToAnalyse(const Buffer &text)
{
    return text.length() > Analyser::LongestAnalysed;
}

} // namespace

Result<SharedAnalysis> analyseSnapshot(const Buffer &text, Surroundings surroundings, std::stop_token stop)
{
    constexpr Position Million = 1'000'000;
    if (isTooLongToAnalyse(text))
        return Error{Analyser::tr("Kernels are not looked for in Python of more than %1 million characters.")
                         .arg(Analyser::LongestAnalysed / Million)};
    const QString source = text.slice(text.whole());
    if (text.fault())
        return Error{Analyser::tr("Kernels were not looked for, as part of the file cannot be read.")};
    surroundings.stop = std::move(stop);
    return std::make_shared<const Analysis>(analyse(source, surroundings));
}

Analyser::Analyser(TextModel &model)
    : m_model(model)
    , m_job([this](const Result<SharedAnalysis> &analysis) { take(analysis); }, Lane::Analysis)
{
    m_pause.setSingleShot(true);
    connect(&m_pause, &QTimer::timeout, this, &Analyser::startJob);
    connect(&model, &TextModel::edited, this, &Analyser::noteEdit);
    connect(&model, &TextModel::firstShown, this, &Analyser::noteWanted);
}

void Analyser::restart(Surroundings surroundings)
{
    m_surroundings = std::move(surroundings);
    m_surroundings.trials = firstOf(m_trials);
    m_job.cancel();
    m_pause.stop();
    const Buffer &text = m_model.text();
    if (!holdsKernels(m_model.language()))
        return take(SharedAnalysis());
    if (isTooLongToAnalyse(text) || (text.length() <= LongestImmediate && !m_model.isLoading()))
        return take(analyseSnapshot(text, m_surroundings));
    m_isCurrent = false;
    if (m_isWanted)
        startJob();
    // The first screen need not wait for the rest, nor share the processor with it.
    if (!m_model.colouring().analysis())
        publish(std::make_shared<Analysis>(analyse(text.slice({0, LongestImmediate}), m_surroundings)), false);
}

void Analyser::setTrials(const Trials &trials)
{
    if (std::exchange(m_trials, trials) == trials)
        return;
    if (firstOf(trials) != m_surroundings.trials)
        restart(m_surroundings);
    Q_EMIT trialsChanged();
}

void Analyser::noteEdit(const TextChange &change)
{
    m_isWanted = m_isWanted || !change.isLoading;
    const bool staysUnanalysed = m_isCurrent && !m_whyUnanalysed.isEmpty() && isTooLongToAnalyse(m_model.text());
    if (holdsKernels(m_model.language()) && !staysUnanalysed)
        noteStale();
}

void Analyser::noteStale()
{
    m_isCurrent = false;
    m_job.cancel();
    // A large text waits for a real pause, as its analysis would be stale before it was done.
    constexpr int ShortestPauseMs = 5;
    constexpr int CharactersPerMs = 16'000;
    if (isTooLongToAnalyse(m_model.text()))
        m_pause.start(0);
    else if (m_isWanted)
        m_pause.start(ShortestPauseMs + narrowed(m_model.text().length()) / CharactersPerMs);
}

void Analyser::noteWanted()
{
    if (!std::exchange(m_isWanted, true) && !m_isCurrent)
        startJob();
}

void Analyser::hurry()
{
    m_isWanted = true;
    if (m_isCurrent)
        return;
    if (m_model.text().length() <= LongestImmediate && !m_model.isLoading())
        restart(m_surroundings);
    else if (!m_job.isBusy())
        startJob();
}

void Analyser::startJob()
{
    m_pause.stop();
    if (isTooLongToAnalyse(m_model.text()))
        return take(analyseSnapshot(m_model.text(), m_surroundings));
    if (m_model.isLoading())
        return;
    m_job.start([text = m_model.text(), surroundings = m_surroundings](Progress &progress) {
        return analyseSnapshot(text, surroundings, progress.stopToken());
    });
}

void Analyser::take(const Result<SharedAnalysis> &analysis)
{
    m_whyUnanalysed = analysis ? QString() : analysis.error().message;
    publish(analysis ? *analysis : nullptr, true);
}

void Analyser::watchFilesOf(const SharedAnalysis &analysis)
{
    QStringList paths;
    for (const QString &named : analysis ? analysis->files : QStringList())
        paths.append(pathFromScript(m_surroundings.path, named));
    if (!m_watcher && paths.empty())
        return;
    if (!m_watcher) {
        m_watcher = std::make_unique<FileWatcher>();
        connect(m_watcher.get(), &FileWatcher::changed, this, [this] {
            m_isWanted = true;
            noteStale();
        });
    }
    m_watcher->setPaths(paths);
}

void Analyser::publish(SharedAnalysis analysis, bool isCurrent)
{
    SharedAnalysis old = m_model.colouring().analysis();
    watchFilesOf(analysis);
    if (analysis)
        m_model.colouring().setAnalysis(std::move(analysis));
    else if (old)
        m_model.colouring().dropAnalysis();
    m_isCurrent = isCurrent;
    Q_EMIT analysisReplaced();
    if (old && old->source.size() > LongestImmediate) // Freeing a large one takes longer than a frame.
        std::ignore = QtConcurrent::run(&threadsOf(Lane::Analysis), [discarded = std::move(old)] {});
    Q_EMIT analysed();
}

} // namespace kernelpad

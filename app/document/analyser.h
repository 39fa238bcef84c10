#pragma once

#include "document/background.h"
#include "document/textmodel.h"
#include "files/filewatcher.h"
#include "kernels/trials.h"

#include <QTimer>

namespace kernelpad {

/// Keeps the analysis of a Python text up with its edits, always after their echo, and with the files that it reads.
/// It works on snapshots, on another thread, and stops a run that an edit has overtaken.
class Analyser : public QObject
{
    Q_OBJECT

public:
    /// So much is analysed on the spot, for the first screen or for a command.
    static constexpr Position LongestImmediate = 32LL * 1024;
    /// A longer text has no analysis: see whyUnanalysed().
    static constexpr Position LongestAnalysed = 32'000'000;

    explicit Analyser(TextModel &model);

    /// Starts afresh, after the model's language or place has changed, or its loading has ended.
    /// A long text waits until it has been shown, or for hurry().
    void restart(Surroundings surroundings);
    const Surroundings &surroundings() const { return m_surroundings; }
    /// They last as long as the model. The analysis has the first value of each.
    const Trials &trials() const { return m_trials; }
    void setTrials(const Trials &trials);
    /// Whether the model's analysis is of all of its present text, or none is to come.
    bool isCurrent() const { return m_isCurrent; }
    /// Starts at once what would have waited. Only a short text is current on return.
    void hurry();
    /// A sentence for the user if the text is Python and its kernels were not looked for; otherwise empty.
    const QString &whyUnanalysed() const { return m_whyUnanalysed; }

Q_SIGNALS:
    /// For models that are made from the analysis: they are up to date by the time that others hear analysed().
    void analysisReplaced();
    /// The model has another analysis, or none. It need not be current.
    void analysed();
    void trialsChanged();

private:
    void noteEdit(const TextChange &change);
    void noteStale();
    void noteWanted();
    void startJob();
    void take(const Result<SharedAnalysis> &analysis);
    void watchFilesOf(const SharedAnalysis &analysis);
    void publish(SharedAnalysis analysis, bool isCurrent);

    TextModel &m_model;
    Surroundings m_surroundings;
    Trials m_trials;
    Background<Result<SharedAnalysis>> m_job;
    QTimer m_pause;
    std::unique_ptr<FileWatcher> m_watcher; ///< Made when first needed.
    QString m_whyUnanalysed;
    bool m_isCurrent = true;
    bool m_isWanted = false; ///< The text has been shown, edited or asked about.
};

/// The analysis of a snapshot, on any thread. It fails if the text is too long or cannot be read.
Result<SharedAnalysis> analyseSnapshot(const Buffer &text, Surroundings surroundings, std::stop_token stop = {});

} // namespace kernelpad

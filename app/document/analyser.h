#pragma once

#include "document/background.h"
#include "document/textmodel.h"
#include "files/filewatcher.h"

#include <QTimer>

namespace kernelpad {

/// Keeps the analysis of a Python text up with its edits, always after their echo, and with the files that it reads.
class Analyser : public QObject
{
    Q_OBJECT

public:
    /// A longer text is analysed in the background.
    static constexpr int LongestImmediate = 32 * 1024;

    explicit Analyser(TextModel &model);

    /// Starts afresh, after the model's language or place has changed.
    void restart(Surroundings surroundings);
    const Surroundings &surroundings() const { return m_surroundings; }
    /// Whether the model's analysis is of all of its present text.
    bool isCurrent() const { return m_isCurrent; }
    /// Blocks until it is.
    void finish();

Q_SIGNALS:
    void analysed();

private:
    void noteEdit();
    void startJob();
    void watchFilesOf(const Analysis &analysis);
    void publish(SharedAnalysis analysis, bool isCurrent);

    TextModel &m_model;
    Surroundings m_surroundings;
    Background<SharedAnalysis> m_job;
    QTimer m_pause;
    std::unique_ptr<FileWatcher> m_watcher; ///< Made when first needed.
    bool m_isCurrent = true;
};

} // namespace kernelpad

#pragma once

#include "checks/compile/compilation.h"
#include "document/document.h"

#include <variant>

namespace kernelpad {

/// Whether it is MLIR, and short enough to be read as a test or by a language server.
bool mayBeTest(const Document &document);
/// For a text that is a kernel itself.
Result<SharedAnalysis> analysisOfKernelFile(const Buffer &text, Language language);

/// The problems of one open document. Lints follow the typing; what a compiler or a log reported moves with it.
/// Nothing here blocks.
class Checker : public QObject
{
    Q_OBJECT

public:
    /// What else finds problems in the present text.
    enum class Reporter : quint8 { Clangd, MlirServer, Pipeline, Test, Dump };

    explicit Checker(Document &document);
    ~Checker() override;

    Document &document() const { return m_document; }

    /// In the order of the source.
    Problems problems() const;
    /// Whether the lints are of the present text.
    bool isLinted() const;
    /// Does it now, or as soon as they are, unless the context has gone by then.
    void whenLinted(QObject *context, const std::function<void()> &action);
    /// Nothing unless isLinted(): a fix is only right for the text that it was made for.
    std::optional<Fix> fixAt(Position position) const;

    void setLive(Reporter reporter, Problems problems);
    /// Why there may be more of those; empty if there are not.
    QString liveCaveat() const;
    void setLiveCaveat(Reporter reporter, const QString &caveat);

    // These three start once the document is settled.
    void compile(const QString &python, const QString &optTool = {});
    void readLog(const QString &log);
    /// The same for all that a run has printed, which is no news if it holds no error.
    void readOutput(const QString &output);
    /// Drops what a compiler or a log has reported.
    void forgetBuild();
    void cancel();
    bool isCompiling() const { return m_task == Task::Compile; }
    /// What is going on, how the last compile or log turned out, or why nothing can be checked.
    QString status() const;

Q_SIGNALS:
    void problemsChanged();
    /// With an edit, which may also have taken some away.
    void problemsMoved();
    void statusChanged();
    void linted();

private:
    enum class Task : quint8 { None, Compile, Log };
    struct Report {
        Problems problems;
        QString summary;
    };
    /// What a task tells as it goes: its step, the problems so far, and last its report.
    using News = std::variant<QString, Problems, Report>;
    using Work = std::function<Report(const SharedAnalysis &analysis, const Supervision &supervision)>;

    void startLint();
    void readSavedOutputs();
    void readDump();
    void placeLog(const QString &log, const QString &summaryIfClean);
    void takeLints(Problems problems);
    void followAnalysis();
    void followEdit(const TextChange &change);
    void begin(Task task, const Work &work);
    void launch(const Work &work);
    void endTask();
    void take(const News &news);
    void takeBuilt(Problems problems);
    void setStatus(const QString &status);

    Document &m_document;
    Problems m_lints;
    bool m_isLinted = false;
    bool m_isLintWanted = false; ///< A command waits for it.
    Background<Problems> m_linting;
    QTimer m_pause;

    std::map<Reporter, Problems> m_live;
    QMap<Reporter, QString> m_liveCaveats;
    Background<Problems> m_readingDump;

    Problems m_built;
    Background<Problems> m_readingOutputs;
    QString m_status;
    QString m_whyUnanalysed; ///< As last announced.
    bool m_isResultCurrent = false;
    Task m_task = Task::None;
    QFutureWatcher<News> *m_watcher = nullptr; ///< One for each task, from when it is asked for.
    std::vector<Shifts> m_editsSinceLaunch;
};

} // namespace kernelpad

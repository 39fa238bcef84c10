#include "ide/checker.h"

#include "checks/lints/filechecklints.h"
#include "checks/lints/lints.h"
#include "checks/logs/logmatching.h"
#include "ide/dumperrors.h"
#include "ide/passindex.h"

namespace kernelpad {
namespace {

void move(Problems &problems, const Shifts &shifts)
{
    std::erase_if(problems, [&shifts](const Problem &each) { return shifts.swallows(each.range); });
    for (Problem &problem : problems)
        problem.range = shifts.mapWithin(problem.range);
}

QString outdated(const QString &summary)
{
    return Checker::tr("%1 The text has changed since.").arg(summary);
}

QString summaryOfLog(const std::vector<Diagnostic> &errors, const MatchedLog &matched)
{
    const auto unplaced = std::find(matched.isPlaced.begin(), matched.isPlaced.end(), false);
    const auto placed = static_cast<int>(std::count(matched.isPlaced.begin(), matched.isPlaced.end(), true));
    if (unplaced == matched.isPlaced.end())
        return Checker::tr("The log has %n error(s).", nullptr, placed);
    return Checker::tr("%1 of the log's %2 errors match no kernel in this file. The first: %3")
        .arg(QString::number(countOf(errors) - placed), QString::number(errors.size()),
             describe(errors[unplaced - matched.isPlaced.begin()]));
}

} // namespace

bool mayBeTest(const Document &document)
{
    constexpr Position LongestTest = 4'000'000;
    return document.language() == Language::Mlir && !document.isLoading() && document.text().length() <= LongestTest;
}

Result<SharedAnalysis> analysisOfKernelFile(const Buffer &text, Language language)
{
    constexpr Position Million = 1'000'000;
    if (text.length() > Analyser::LongestAnalysed)
        return Error{Checker::tr("Nothing was checked: the file has more than %1 million characters.")
                         .arg(Analyser::LongestAnalysed / Million)};
    const QString source = text.slice(text.whole());
    if (text.fault())
        return Error{Checker::tr("Nothing was checked: part of the file cannot be read.")};
    return CompileRequest::analysisOfWholeFile(source, language);
}

Checker::Checker(Document &document)
    : m_document(document)
    , m_linting([this](Problems problems) { takeLints(std::move(problems)); }, Lane::Analysis)
    , m_readingDump([this](Problems problems) { setLive(Reporter::Dump, std::move(problems)); })
    , m_readingOutputs([this](Problems problems) { takeBuilt(std::move(problems)); })
{
    constexpr int PauseMs = 300; // Half-typed code is not worth a complaint.
    m_pause.setSingleShot(true);
    m_pause.setInterval(PauseMs);
    connect(&m_pause, &QTimer::timeout, this, &Checker::startLint);
    connect(&document.analyser(), &Analyser::analysisReplaced, this, &Checker::followAnalysis);
    connect(&document, &TextModel::edited, this, &Checker::followEdit);
    connect(&document, &TextModel::firstShown, this, &Checker::startLint);
    connect(&document, &Document::reloaded, this, &Checker::readSavedOutputs);
    connect(&PassIndex::of(document), &PassIndex::updated, this, &Checker::readDump);
    connect(&document, &TextModel::firstShown, this, &Checker::readDump);
    if (document.hasBeenShown())
        startLint();
    readSavedOutputs();
}

void Checker::readDump()
{
    const PassIndex &index = PassIndex::of(m_document);
    if (index.passes().empty())
        setLive(Reporter::Dump, {});
    else if (index.isCurrent())
        m_readingDump.start([dump = index.dump(), text = m_document.text()](Progress &progress) {
            return diagnosticsBetween(*dump, text, progress);
        });
}

void Checker::readSavedOutputs()
{
    if (m_document.language() != Language::Notebook || m_document.showsRecords())
        return;
    const auto read = [this] {
        m_editsSinceLaunch.clear();
        if (const SharedAnalysis analysis = m_document.analysis(); analysis && m_task == Task::None)
            m_readingOutputs.start([analysis] { return failuresInOutputs(*analysis); });
    };
    if (m_document.isSettled())
        read();
    else
        connect(&m_document, &TextModel::settled, this, read, Qt::SingleShotConnection);
}

Checker::~Checker()
{
    if (m_watcher)
        m_watcher->cancel();
}

Problems Checker::problems() const
{
    Problems all = m_lints;
    // A server makes several errors of a broken escape, and none of them names the cause.
    QSet<int> brokenLines;
    for (const Problem &problem : m_lints) {
        if (problem.code == u"broken-escape")
            brokenLines.insert(m_document.text().lineAt(problem.range.begin));
    }
    const auto isOwn = [&](const Problem &problem) {
        return brokenLines.empty() || !brokenLines.contains(m_document.text().lineAt(problem.range.begin));
    };
    for (const auto &[reporter, found] : m_live)
        std::ranges::copy_if(found, std::back_inserter(all), isOwn);
    all.insert(all.end(), m_built.begin(), m_built.end());
    tidy(all);
    return all;
}

QString Checker::status() const
{
    return m_status.isEmpty() ? m_document.analyser().whyUnanalysed() : m_status;
}

bool Checker::isLinted() const
{
    return m_document.analyser().isCurrent() && (m_isLinted || (!m_document.analysis() && m_lints.empty()));
}

void Checker::whenLinted(QObject *context, const std::function<void()> &action)
{
    if (isLinted())
        return action();
    connect(
        this, &Checker::linted, context, [this, context, action] { whenLinted(context, action); },
        Qt::SingleShotConnection);
    m_isLintWanted = true;
    m_document.analyser().hurry();
    startLint();
}

void Checker::followAnalysis()
{
    m_linting.cancel();
    m_isLinted = false;
    if (m_isLintWanted)
        startLint();
    else
        m_pause.start();
    if (std::exchange(m_whyUnanalysed, m_document.analyser().whyUnanalysed()) != m_document.analyser().whyUnanalysed())
        Q_EMIT statusChanged();
}

void Checker::startLint()
{
    m_pause.stop();
    if (!m_document.analyser().isCurrent() || m_isLinted || m_linting.isBusy())
        return;
    if (mayBeTest(m_document))
        m_linting.start([text = m_document.text()] { return lintCheckLines(text.slice(text.whole())); });
    else
        m_linting.start([analysis = m_document.analysis()] { return analysis ? lint(*analysis) : Problems(); });
}

void Checker::takeLints(Problems problems)
{
    m_isLinted = true;
    m_isLintWanted = false;
    if (!m_lints.empty() || !problems.empty()) {
        m_lints = std::move(problems);
        Q_EMIT problemsChanged();
    }
    Q_EMIT linted();
}

std::optional<Fix> Checker::fixAt(Position position) const
{
    if (!isLinted())
        return std::nullopt;
    const Extent line = m_document.text().lineExtent(m_document.text().lineAt(position));
    const Problems all = problems();
    const Problem *nearest = nullptr;
    for (const Problem &problem : all) {
        if (problem.fix && (problem.range.touches(position) || (line.touches(problem.range.begin) && !nearest)))
            nearest = &problem;
    }
    return nearest ? nearest->fix : std::nullopt;
}

void Checker::followEdit(const TextChange &change)
{
    m_readingDump.cancel();
    if (m_document.analysis() || mayBeTest(m_document)) {
        m_linting.cancel();
        m_isLinted = false;
    }
    if (mayBeTest(m_document))
        m_pause.start();
    if (m_task != Task::None || m_readingOutputs.isBusy())
        m_editsSinceLaunch.push_back(change.shifts);
    if (std::exchange(m_isResultCurrent, false))
        setStatus(outdated(m_status));
    if (m_lints.empty() && m_live.empty() && m_built.empty())
        return;
    move(m_lints, change.shifts);
    for (auto &[reporter, found] : m_live) {
        move(found, change.shifts);
        for (Problem &problem : found)
            problem.fix.reset();
    }
    move(m_built, change.shifts);
    Q_EMIT problemsMoved();
}

void Checker::setLive(Reporter reporter, Problems problems)
{
    if (m_live.erase(reporter) == 0 && problems.empty())
        return;
    for (Problem &problem : problems) {
        problem.isLive = true;
        problem.isShownElsewhere = reporter == Reporter::Pipeline || reporter == Reporter::Test;
    }
    if (!problems.empty())
        m_live.emplace(reporter, std::move(problems));
    Q_EMIT problemsChanged();
}

QString Checker::liveCaveat() const
{
    return m_liveCaveats.values().join(u' ').trimmed();
}

void Checker::setLiveCaveat(Reporter reporter, const QString &caveat)
{
    if (std::exchange(m_liveCaveats[reporter], caveat) != caveat)
        Q_EMIT statusChanged();
}

void Checker::compile(const QString &python, const QString &optTool)
{
    const CompileRequest request{{}, m_document.path(), python, CompileRequest::defaultCacheFolder(), optTool};
    begin(Task::Compile, [request](const SharedAnalysis &analysis, const Supervision &supervision) {
        CompileRequest whole = request;
        whole.analysis = analysis;
        const CompileOutcome outcome = Compilation(whole, supervision).run();
        return Report{outcome.problems, outcome.summary()};
    });
}

void Checker::readLog(const QString &log)
{
    placeLog(log, tr("The clipboard holds no compiler errors."));
}

void Checker::readOutput(const QString &output)
{
    placeLog(output, {});
}

void Checker::placeLog(const QString &log, const QString &summaryIfClean)
{
    const bool isScript = holdsKernels(m_document.language());
    begin(Task::Log, [=, path = m_document.path()](const SharedAnalysis &analysis, const Supervision &) {
        const std::vector<Diagnostic> errors = failuresIn(log);
        const MatchedLog matched = isScript ? matchLog(*analysis, errors) : matchLogToFile(*analysis, path, errors);
        return Report{matched.problems, errors.empty() ? summaryIfClean : summaryOfLog(errors, matched)};
    });
}

void Checker::forgetBuild()
{
    cancel();
    setStatus({});
    takeBuilt({});
}

void Checker::begin(Task task, const Work &work)
{
    cancel();
    m_task = task;
    m_watcher = new QFutureWatcher<News>(this);
    connect(m_watcher, &QFutureWatcherBase::resultReadyAt, this,
            [this](int index) { take(m_watcher->resultAt(index)); });
    takeBuilt({});
    setStatus(task == Task::Compile ? tr("Compiling…") : tr("Reading the log…"));
    // Not every file system reports changes, and a pass must be of the present text.
    if (m_document.analysis() && !m_document.analysis()->files.empty())
        m_document.analyser().restart(m_document.analyser().surroundings());
    m_document.whenSettled(m_watcher, [this, work, asked = m_watcher] {
        if (m_watcher == asked)
            launch(work);
    });
}

void Checker::launch(const Work &work)
{
    m_editsSinceLaunch.clear();
    if (const QString &reason = m_document.analyser().whyUnanalysed(); !reason.isEmpty())
        return take(Report{{}, tr("Nothing was checked. %1").arg(reason)});
    const auto job = [work, known = m_document.analysis(), text = m_document.text(),
                      language = m_document.language()](QPromise<News> &promise) {
        const Supervision supervision{[&promise] { return promise.isCanceled(); },
                                      [&promise](const QString &step) { promise.addResult(News(step)); },
                                      [&promise](const Problems &found) { promise.addResult(News(found)); }};
        const auto analysis = known ? known : analysisOfKernelFile(text, language);
        promise.addResult(News(analysis ? work(*analysis, supervision) : Report{{}, analysis.error().message}));
    };
    m_watcher->setFuture(QtConcurrent::run(&threadsOf(isCompiling() ? Lane::Compiler : Lane::General), job));
}

void Checker::take(const News &news)
{
    if (const auto *step = std::get_if<QString>(&news))
        return setStatus(*step);
    if (const auto *found = std::get_if<Problems>(&news))
        return takeBuilt(*found);
    const auto &report = std::get<Report>(news);
    endTask();
    const bool isOutdated = !m_editsSinceLaunch.empty() && !report.summary.isEmpty();
    m_isResultCurrent = !isOutdated && !report.summary.isEmpty();
    m_status = isOutdated ? outdated(report.summary) : report.summary;
    takeBuilt(report.problems);
    m_editsSinceLaunch.clear();
    Q_EMIT statusChanged();
}

void Checker::takeBuilt(Problems problems)
{
    for (const Shifts &shifts : m_editsSinceLaunch)
        move(problems, shifts);
    m_built = std::move(problems);
    Q_EMIT problemsChanged();
}

void Checker::endTask()
{
    m_task = Task::None;
    m_watcher->disconnect(this);
    m_watcher->cancel();
    std::exchange(m_watcher, nullptr)->deleteLater();
}

void Checker::cancel()
{
    m_readingOutputs.cancel();
    m_editsSinceLaunch.clear();
    m_isResultCurrent = false;
    if (m_task == Task::None)
        return;
    endTask();
    setStatus(tr("Cancelled."));
}

void Checker::setStatus(const QString &status)
{
    m_status = status;
    Q_EMIT statusChanged();
}

} // namespace kernelpad

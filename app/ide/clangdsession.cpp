#include "ide/clangdsession.h"

#include "document/kernelmodel.h"
#include "ide/symbolindex.h"

namespace kernelpad {
namespace {

bool isServedLanguage(Language language)
{
    return isCFamily(language) && canCompile(language);
}

} // namespace

ClangdSession::ClangdSession(ClangdHub &hub, Document &document, Checker &checker)
    : QObject(&checker)
    , m_hub(hub)
    , m_document(document)
    , m_checker(checker)
    , m_settingUp([this](SharedSetup setup) {
        m_setup = std::move(setup);
        refresh();
    })
    , m_presenting([this](ClangdPicture picture) { takePicture(std::move(picture)); }, Lane::Analysis)
{
    constexpr int PauseMs = 120;
    m_pause.setSingleShot(true);
    m_pause.setInterval(PauseMs);
    m_step.setSingleShot(true);
    connect(&m_pause, &QTimer::timeout, this, &ClangdSession::refresh);
    connect(&m_step, &QTimer::timeout, this, &ClangdSession::checkNext);
    connect(&document, &TextModel::edited, this, &ClangdSession::followEdit);
    connect(&document, &Document::propertiesChanged, this, &ClangdSession::followEdit);
    connect(&document, &TextModel::firstShown, &m_pause, qOverload<>(&QTimer::start));
    connect(&document.analyser(), &Analyser::analysisReplaced, this, [this] {
        if (m_analysis && m_analysis != m_document.analysis())
            followEdit();
        else if (!m_pause.isActive())
            m_pause.start();
    });
    connect(&hub.server(), &Clangd::rediagnosed, this, &ClangdSession::takeRepeat);
}

void ClangdSession::setActive(bool isActive)
{
    m_isActive = isActive;
    m_questions = std::make_unique<QObject>();
    m_attempts.clear();
    m_unchecked.clear();
    m_pause.start();
}

void ClangdSession::reset()
{
    m_settingUp.cancel();
    m_setup.reset();
    m_findings.clear();
    m_wanted.clear();
    setActive(false);
    followEdit();
    takePicture({});
}

void ClangdSession::followEdit()
{
    m_analysis.reset();
    m_units.clear();
    m_unchecked.clear();
    m_presenting.cancel();
    m_pause.start();
}

void ClangdSession::setCursor(Position cursor)
{
    m_cursor = cursor;
    const auto kernel = m_analysis ? m_analysis->kernelAt(narrowed(cursor)) : std::nullopt;
    if (kernel && std::ranges::count(m_atCursor, *kernel) == 0 && !m_pause.isActive())
        m_pause.start();
}

/// Null if the text has none, or none yet.
SharedAnalysis ClangdSession::presentAnalysis()
{
    if (m_analysis || !m_document.isSettled())
        return m_analysis;
    const Buffer &text = m_document.text();
    if (!isServedLanguage(m_document.language()))
        m_analysis = m_document.analysis();
    else if (text.length() <= ClangdUnit::Longest)
        m_analysis = CompileRequest::analysisOfWholeFile(text.slice(text.whole()), m_document.language());
    return m_analysis;
}

bool ClangdSession::isServed() const
{
    return m_isActive && m_setup && m_setup->clangd;
}

SharedUnit ClangdSession::unitFor(int kernel)
{
    SharedUnit &unit = m_units[kernel];
    if (!unit)
        unit = unitOf(*m_analysis, m_analysis->kernels[kernel], m_document.path(), *m_setup);
    return unit;
}

QString ClangdSession::ownerOf(int kernel) const
{
    return u"%1/%2"_s.arg(reinterpret_cast<quintptr>(this)).arg(kernel);
}

std::vector<int> ClangdSession::kernelsByNearness() const
{
    std::vector<int> kernels;
    for (int index = 0; index < countOf(m_analysis->kernels); ++index) {
        const Kernel &kernel = m_analysis->kernels[index];
        if (kernel.isCompiled && isServedLanguage(kernel.language))
            kernels.push_back(index);
    }
    const auto inside = m_analysis->kernelAt(narrowed(std::min<Position>(m_cursor, m_analysis->source.size())));
    std::ranges::stable_sort(kernels, {}, [this, inside](int index) {
        const Kernel &kernel = m_analysis->kernels[index];
        return std::pair(index != inside, std::abs(kernel.text.toSource(kernel.body.begin) - m_cursor));
    });
    return kernels;
}

void ClangdSession::refresh()
{
    m_pause.stop();
    if (!m_isActive || !m_document.hasBeenShown() || !m_document.isSettled())
        return;
    m_wanted = presentAnalysis() ? kernelsByNearness() : std::vector<int>();
    if (!m_wanted.empty() && (!m_setup || m_setupPath != m_document.path()) && !m_settingUp.isBusy()) {
        m_setup.reset();
        m_setupPath = m_document.path();
        m_settingUp.start([setups = m_hub.setups(), path = m_setupPath] { return setups->of(path); });
    }
    m_atCursor = m_wanted.empty() ? std::vector<int>() : m_analysis->siblingsOf(m_wanted.front());
    std::ranges::stable_partition(m_wanted, [this](int each) { return std::ranges::count(m_atCursor, each) > 0; });
    const auto isUnwanted = [this](const auto &entry) { return std::ranges::count(m_wanted, entry.first) == 0; };
    std::erase_if(m_findings, isUnwanted);
    std::erase_if(m_attempts, isUnwanted);
    if (isServed())
        m_unchecked.assign(m_wanted.begin(), m_wanted.begin() + std::min(MostKernels, countOf(m_wanted)));
    checkNext();
    present();
}

/// One kernel at a time, so that the window stays free, and those at the cursor never wait for others.
void ClangdSession::checkNext()
{
    if (m_unchecked.empty())
        return announce();
    const int index = m_unchecked.front();
    const auto isAwaited = [](const auto &entry) { return entry.second.isAwaited; };
    if (std::ranges::count(m_atCursor, index) == 0 && std::ranges::any_of(m_attempts, isAwaited))
        return;
    m_unchecked.pop_front();
    m_step.start();
    const Kernel &kernel = m_analysis->kernels[index];
    Attempt &attempt = m_attempts[index];
    const auto obstacle = isForClangd(kernel) ? obstacleToClangd(*m_analysis, kernel) : QString();
    if (obstacle) {
        attempt = {.fault = *obstacle};
        if (m_findings.erase(index) > 0)
            present();
    } else if (const SharedUnit unit = unitFor(index); !attempt.asked || !attempt.asked->isAlike(*unit)) {
        attempt = {};
        check(index, unit);
    }
}

void ClangdSession::check(int kernel, const SharedUnit &unit)
{
    Attempt &attempt = m_attempts[kernel];
    attempt.asked = unit;
    attempt.isAwaited = true;
    m_hub.server().ask({.unit = unit, .owner = ownerOf(kernel), .isUrgent = std::ranges::count(m_atCursor, kernel) > 0},
                       m_questions.get(), std::bind_front(&ClangdSession::takeDiagnostics, this, kernel, unit));
    announce();
}

void ClangdSession::takeDiagnostics(int kernel, const SharedUnit &unit, const lsp::Reply &reply)
{
    const auto found = m_attempts.find(kernel);
    if (found == m_attempts.end() || found->second.asked != unit)
        return;
    Attempt &attempt = found->second;
    attempt.isAwaited = false;
    m_step.start();
    if (!reply && reply.error().message == Clangd::overtaken().message) {
        attempt.asked.reset();
        return m_pause.start();
    }
    if (!reply && ++attempt.failures == 1) // Another kernel may have brought the server down.
        return check(kernel, unit);
    if (!reply) {
        attempt.fault = m_setup ? m_setup->explained(reply.error()) : reply.error().message;
        m_findings.erase(kernel);
        return present();
    }
    m_findings[kernel].diagnostics = {unit, *reply};
    present();
    // Meanwhile the file may have been saved elsewhere, and so be without a set-up, or have lost this kernel.
    if (!isServed() || !m_analysis || kernel >= countOf(m_analysis->kernels) || !unitFor(kernel)->isAlike(*unit))
        return;
    for (const auto &[method, part] : {std::pair(u"textDocument/semanticTokens/full"_s, &KernelFindings::tokens),
                                       std::pair(u"textDocument/documentSymbol"_s, &KernelFindings::symbols)}) {
        m_hub.server().ask({.unit = unit, .owner = ownerOf(kernel), .method = method, .isUrgent = false},
                           m_questions.get(), [this, kernel, unit, part = part](const lsp::Reply &details) {
                               if (!details || !m_findings.contains(kernel))
                                   return;
                               m_findings[kernel].*part = {unit, *details};
                               present();
                           });
    }
}

void ClangdSession::takeRepeat(const SharedUnit &unit, const QJsonArray &diagnostics)
{
    std::vector<std::pair<int, SharedUnit>> concerned;
    for (const auto &[kernel, attempt] : m_attempts) {
        if (attempt.asked && !attempt.isAwaited && attempt.asked->isAlike(*unit))
            concerned.emplace_back(kernel, attempt.asked);
    }
    for (const auto &[kernel, asked] : concerned)
        takeDiagnostics(kernel, asked, QJsonValue(diagnostics));
}

void ClangdSession::present()
{
    // After an edit, the findings are sorted out only by the refresh that is to come.
    if (m_pause.isActive() || !m_document.isSettled())
        return;
    if (m_findings.empty() || !m_analysis) {
        m_presenting.cancel();
        return takePicture({});
    }
    m_presenting.start([analysis = m_analysis, findings = m_findings, capabilities = capabilities(),
                        surroundings = m_document.analyser().surroundings()] {
        return pictureOf(analysis, findings, capabilities, surroundings);
    });
}

void ClangdSession::takePicture(ClangdPicture picture)
{
    const bool isNews = m_picture.analysis || picture.analysis;
    m_picture = std::move(picture);
    if (isNews) {
        // A header of the toolkit, as F12 opens them, is only read.
        m_checker.setLive(Checker::Reporter::Clangd,
                          m_setup && m_setup->isInstalledHeader(m_document.path()) ? Problems() : m_picture.problems);
        m_document.setMeanings(m_picture.meanings);
        SymbolIndex::of(m_document).setExtras(m_picture.symbols);
        Q_EMIT m_hub.pictureChanged();
    }
    announce();
}

void ClangdSession::announce()
{
    const Status present = status();
    QString caveat;
    if (present.state == Status::State::Working)
        caveat = tr("clangd is checking…");
    else if (present.state == Status::State::Partial)
        caveat = present.details.front();
    m_checker.setLiveCaveat(Checker::Reporter::Clangd, caveat);
    Q_EMIT m_hub.statusChanged();
}

ClangdSession::Status ClangdSession::status() const
{
    using State = Status::State;
    if (isServedLanguage(m_document.language()) && m_document.text().length() > ClangdUnit::Longest)
        return {State::Partial, 0, {tr("The file is too long for clangd.")}};
    if (m_wanted.empty())
        return {};
    if (!m_setup)
        return {State::Working};
    if (!m_setup->clangd)
        return {State::Missing, 0, m_setup->description()};
    QStringList gaps;
    int checked = 0;
    bool isWorking = !m_unchecked.empty() || m_presenting.isBusy() || m_pause.isActive();
    for (const auto &[kernel, attempt] : m_attempts) {
        isWorking |= attempt.isAwaited;
        ++checked;
        const auto gap = m_picture.gaps.find(kernel);
        const QString reason = gap == m_picture.gaps.end() ? attempt.fault : gap->second;
        if (!reason.isEmpty())
            gaps.append(tr("clangd cannot check everything: %1.").arg(reason));
    }
    constexpr int MostGapsNamed = 5;
    gaps.removeDuplicates();
    gaps = gaps.mid(0, MostGapsNamed);
    if (!isWorking && checked < countOf(m_wanted))
        gaps.append(tr("clangd has checked %1 of %2 kernels, around the cursor.").arg(checked).arg(m_wanted.size()));
    const State outcome = gaps.empty() ? State::Complete : State::Partial;
    return {isWorking ? State::Working : outcome, m_setup->clangd->version, gaps + m_setup->description()};
}

bool ClangdSession::mayKnow(const TextModel &model, Position position) const
{
    return isServed() && m_hub.server().fault().isEmpty() && isServedLanguage(model.colouring().languageAt(position));
}

std::optional<std::pair<int, Offset>> ClangdSession::placeInKernel(const TextModel &model, Position position)
{
    if (!isServed() || !presentAnalysis())
        return std::nullopt;
    std::optional<int> kernel = 0;
    std::optional<Offset> place = narrowed(position);
    if (const auto *pane = qobject_cast<const KernelModel *>(&model)) {
        kernel = pane->index();
        if (const auto source = kernel && !pane->isInStep() ? pane->toSource(position) : std::nullopt)
            place = m_analysis->kernels[*kernel].text.fromSource(*source);
    } else if (m_document.analysis()) {
        const Region *region = m_analysis->regionAt(*place);
        kernel = region ? std::optional(region->kernel) : std::nullopt;
        place = region ? m_analysis->kernels[region->kernel].text.fromSource(*place) : std::nullopt;
    }
    if (!kernel || !place || *place > m_analysis->kernels[*kernel].text.length()
        || !isForClangd(m_analysis->kernels[*kernel]) || obstacleToClangd(*m_analysis, m_analysis->kernels[*kernel]))
        return std::nullopt;
    return std::pair(*kernel, *place);
}

void ClangdSession::ask(TextModel &model, Position position, const QString &method, const QJsonObject &parameters,
                        QObject *context, const Receiver &receive)
{
    const QPointer<ClangdSession> self = this;
    model.whenSettled(context, [=, &model, revision = model.revision()] {
        const auto place = self && model.revision() == revision ? self->placeInKernel(model, position) : std::nullopt;
        if (!place)
            return receive({Error{tr("clangd knows nothing of this place")}});
        const auto [kernel, cursor] = *place;
        const Answer asked{{}, self->unitFor(kernel), self->m_analysis, kernel, cursor};
        QJsonObject all = parameters;
        all.insert(u"position", lsp::positionOf(asked.unit->text, asked.unit->placeOf(cursor)));
        self->m_hub.server().ask({asked.unit, self->ownerOf(kernel), method, all}, context,
                                 [self, asked, receive, then = self->m_document.revision()](const lsp::Reply &reply) {
                                     Answer answer = asked;
                                     answer.reply = reply;
                                     answer.isCurrent = self && self->m_document.revision() == then;
                                     receive(answer);
                                 });
    });
}

} // namespace kernelpad

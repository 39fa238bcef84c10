#include "ide/tuner.h"

#include "ide/cancellation.h"
#include "text/characters.h"

namespace kernelpad {
namespace {

std::vector<Position> lineSourcesOf(const Kernel &kernel)
{
    const IndexedText text(kernel.text.string());
    std::vector<Position> sources;
    sources.reserve(text.lineCount());
    for (int line = 0; line < text.lineCount(); ++line)
        sources.push_back(kernel.text.toSource(text.lineStart(line) + lengthOf(indentationOf(text.line(line)))));
    return sources;
}

bool hasSameFigures(const MachineCode &one, const MachineCode &other)
{
    const auto figures = [](const KernelResources &each) {
        return std::tuple(each.name, each.registers, each.scalarRegisters, each.sharedBytes, each.dynamicSharedBytes,
                          each.spillBytes, each.localBytes, each.threads);
    };
    return std::ranges::equal(one.kernels, other.kernels, {}, figures, figures);
}

/// The one of that name or, where a template's arguments have changed, the one that has taken its turn.
const KernelResources *counterpartOf(const KernelResources &kernel, const MachineCode &own, const MachineCode &other)
{
    const auto instancesIn = [&kernel](const MachineCode &code, const MachineCode &butNotIn) {
        std::vector<const KernelResources *> found;
        for (const KernelResources &each : code.kernels) {
            if (bareName(each.name) == bareName(kernel.name)
                && std::ranges::count(butNotIn.kernels, each.name, &KernelResources::name) == 0)
                found.push_back(&each);
        }
        return found;
    };
    if (const auto same = std::ranges::find(other.kernels, kernel.name, &KernelResources::name);
        same != other.kernels.end())
        return &*same;
    const auto ours = instancesIn(own, other);
    const auto theirs = instancesIn(other, own);
    return ours.size() == theirs.size() ? theirs[std::ranges::find(ours, &kernel) - ours.begin()] : nullptr;
}

} // namespace

CompileRequest Tuner::Order::requestWith(const TrialValues &trials) const
{
    CompileRequest result = request;
    Surroundings tried = surroundings;
    tried.trials = trials;
    if (!holdsKernels(language))
        result.analysis = CompileRequest::analysisOfWholeFile(text.slice(text.whole()), language, trials);
    else if (trials != surroundings.trials)
        result.analysis = std::make_shared<Analysis>(analyse(request.analysis->source, tried));
    return result;
}

Tuner &Tuner::of(Document &document)
{
    auto *tuner = document.findChild<Tuner *>(QString(), Qt::FindDirectChildrenOnly);
    return tuner ? *tuner : *new Tuner(document);
}

Tuner::Tuner(Document &document)
    : QObject(&document)
    , m_document(document)
    , m_building([this](Build build) { take(std::move(build)); }, Lane::Compiler)
    , m_disassembling(
          [this](Result<Listing> sass) {
              if (sass)
                  m_sass = std::move(*sass);
              else
                  m_fault = tr("No SASS: %1.").arg(sass.error().message);
              Q_EMIT listingChanged();
              Q_EMIT statusChanged();
          },
          Lane::Compiler)
    , m_sweeping([this](std::vector<Variant> variants) { takeVariants(std::move(variants)); }, Lane::Compiler)
    , m_listing(
          [this](QStringList names) {
              m_architectures = std::move(names);
              Q_EMIT statusChanged();
          },
          Lane::Compiler)
{
    constexpr int PauseMs = 250;
    m_pause.setSingleShot(true);
    m_pause.setInterval(PauseMs);
    connect(&m_pause, &QTimer::timeout, this, &Tuner::startBuild);
    connect(&document, &TextModel::edited, this, &Tuner::followEdit);
    connect(&document.analyser(), &Analyser::trialsChanged, this, [this] {
        takeVariants({});
        schedule();
    });
    connect(&document.analyser(), &Analyser::analysed, this, [this] {
        if (!m_pause.isActive() && !m_awaitsAnalysis) // A file that it reads has changed.
            schedule();
    });
}

void Tuner::follow(int kernel)
{
    const bool isAnother = std::exchange(m_kernel, kernel) != kernel;
    if (std::exchange(m_isFollowing, true) && !isAnother)
        return;
    if (isAnother)
        forget();
    startBuild();
}

void Tuner::forget()
{
    m_code.reset();
    m_sass.reset();
    m_variants.clear();
    m_shownVariant = 0;
    m_lineSources.clear();
    Q_EMIT figuresChanged();
    Q_EMIT listingChanged();
}

void Tuner::pause()
{
    m_isFollowing = false;
    cancel();
}

void Tuner::cancel()
{
    m_pause.stop();
    m_awaitsAnalysis = false;
    m_building.cancel();
    m_disassembling.cancel();
    m_sweeping.cancel();
}

void Tuner::schedule()
{
    if (!m_isFollowing)
        return;
    cancel();
    m_pause.start();
    Q_EMIT statusChanged();
}

void Tuner::configure(const QString &python, const QString &usualForCuda, const QString &usualForHip)
{
    m_usualForCuda = usualForCuda;
    m_usualForHip = usualForHip;
    if (std::exchange(m_python, python) != python)
        schedule();
}

void Tuner::setArchitecture(const QString &architecture)
{
    m_architecture = architecture;
    startBuild();
}

void Tuner::setWantsSass(bool wantsSass)
{
    if (std::exchange(m_wantsSass, wantsSass) == wantsSass)
        return;
    Q_EMIT listingChanged();
    startBuild();
}

void Tuner::setThreads(std::optional<int> threads)
{
    if (std::exchange(m_threads, threads) != threads)
        Q_EMIT figuresChanged();
}

void Tuner::setPinned(bool isPinned)
{
    m_isPinned = isPinned && m_code;
    m_baseline = m_isPinned ? m_code : nullptr;
    Q_EMIT figuresChanged();
}

void Tuner::followEdit(const TextChange &change)
{
    for (Position &source : m_lineSources)
        source = change.shifts.map(source, Shift::Side::After);
    for (Position &source : m_definitions)
        source = change.shifts.map(source, Shift::Side::After);
    schedule();
}

std::optional<Tuner::Order> Tuner::order() const
{
    const SharedAnalysis &analysis = m_document.analysis();
    const bool isScript = holdsKernels(m_document.language());
    const Kernel *kernel =
        isScript && analysis && m_kernel < countOf(analysis->kernels) ? &analysis->kernels[m_kernel.value()] : nullptr;
    const Buffer &text = m_document.text();
    if (text.length() > Analyser::LongestAnalysed)
        return std::nullopt;
    const Language ofFile =
        isScript ? m_document.language() : deviceLanguageOf(m_document.language(), text.slice(text.whole()));
    const Language language = kernel ? kernel->language : ofFile;
    if (!hasMachineCode(language))
        return std::nullopt;
    const QString usual = language == Language::Hip ? m_usualForHip : m_usualForCuda;
    const QString own = kernel ? ownArchitectureOf(*analysis, *kernel) : QString();
    const bool isChosen = isArchitectureOf(language, m_architecture) || isArchitectureOf(Language::Hip, m_architecture);
    Order order{text,
                ofFile,
                m_document.analyser().surroundings(),
                {analysis, m_document.path(), m_python, CompileRequest::defaultCacheFolder()},
                isScript ? *m_kernel : 0,
                m_architecture};
    if (!isChosen)
        order.architecture = own.isEmpty() ? usual : own;
    return order;
}

void Tuner::startBuild()
{
    if (!m_isFollowing)
        return;
    cancel();
    m_awaitsAnalysis = true;
    m_document.whenSettled(this, [this] {
        if (!std::exchange(m_awaitsAnalysis, false))
            return;
        const auto wanted = order();
        if (!wanted)
            return take({Error{tr("there is no kernel to compile")}, {}});
        listArchitectures(holdsKernels(wanted->language) ? wanted->request.analysis->kernels[wanted->kernel].language
                                                         : wanted->language);
        if (std::exchange(m_builtFor, wanted->architecture) != wanted->architecture)
            forget();
        m_building.start([order = *wanted](Progress &progress) {
            const CompileRequest request = order.requestWith(order.surroundings.trials);
            return Build{buildMachineCode(request, order.kernel, order.architecture, cancelledWith(progress)),
                         lineSourcesOf(request.analysis->kernels[order.kernel])};
        });
    });
    Q_EMIT statusChanged();
}

void Tuner::take(Build build)
{
    if (!build.code) {
        m_fault =
            (m_code ? tr("This is the last good build. Now: %1") : tr("No build: %1")).arg(build.code.error().message);
        startSweep();
        Q_EMIT figuresChanged();
        Q_EMIT statusChanged();
        return;
    }
    const SharedCode last = std::exchange(m_code, std::make_shared<const MachineCode>(std::move(*build.code)));
    if (!m_isPinned && (!last || !hasSameFigures(*last, *m_code)))
        m_baseline = last;
    m_lineSources = std::move(build.lineSources);
    m_definitions.clear();
    for (const KernelResources &kernel : m_code->kernels)
        m_definitions.insert(kernel.symbol, kernel.source);
    m_fault.clear();
    m_sass.reset();
    startDisassembly();
    startSweep();
    Q_EMIT figuresChanged();
    Q_EMIT listingChanged();
    Q_EMIT statusChanged();
}

void Tuner::startDisassembly()
{
    if (!m_wantsSass || !code() || !code()->assembly)
        return;
    m_disassembling.start([code = shownCode(), folder = CompileRequest::defaultCacheFolder()](Progress &progress) {
        return disassemble(*code, folder, cancelledWith(progress));
    });
}

void Tuner::startSweep()
{
    const auto combinations = combinationsOf(m_document.analyser().trials());
    if (!combinations)
        m_fault = tr("No sweep: %1.").arg(combinations.error().message);
    const auto wanted = combinations && combinations->size() > 1 ? order() : std::nullopt;
    if (!wanted)
        return;
    m_sweeping.start([order = *wanted, all = *combinations](Progress &progress) {
        std::vector<Variant> variants;
        for (const TrialValues &trials : std::span(all).subspan(1)) {
            if (progress.isCancelled())
                break;
            const CompileRequest request = order.requestWith(trials);
            const auto kernel =
                holdsKernels(order.language) ? request.analysis->successorOf(*order.request.analysis, order.kernel) : 0;
            const bool isThere = kernel && hasMachineCode(request.analysis->kernels[*kernel].language);
            auto code = isThere ? buildMachineCode(request, *kernel, order.architecture, cancelledWith(progress))
                                : Error{tr("there is no kernel to compile")};
            if (code)
                variants.push_back({trials, std::make_shared<const MachineCode>(std::move(*code))});
            else
                variants.push_back({trials, code.error()});
        }
        return variants;
    });
}

void Tuner::takeVariants(std::vector<Variant> variants)
{
    m_variants = std::move(variants);
    if (const int shown = std::exchange(m_shownVariant, 0); shown > 0) {
        m_sass.reset();
        m_shownVariant = shown <= countOf(m_variants) && m_variants[shown - 1].code ? shown : 0;
        startDisassembly();
        Q_EMIT listingChanged();
    }
    Q_EMIT figuresChanged();
    Q_EMIT statusChanged();
}

void Tuner::showVariant(int variant)
{
    if (std::exchange(m_shownVariant, variant) == variant)
        return;
    m_sass.reset();
    startDisassembly();
    Q_EMIT listingChanged();
    Q_EMIT statusChanged();
}

const Tuner::SharedCode &Tuner::shownCode() const
{
    return m_shownVariant > 0 ? *m_variants[m_shownVariant - 1].code : m_code;
}

void Tuner::listArchitectures(Language language)
{
    if (std::exchange(m_listedLanguage, language) == language)
        return;
    m_listing.start([language](Progress &progress) {
        const QStringList nvidia =
            language == Language::Cuda ? installedArchitectures(language, cancelledWith(progress)) : QStringList();
        return nvidia + installedArchitectures(Language::Hip, cancelledWith(progress));
    });
}

TrialValues Tuner::constants() const
{
    const auto wanted = m_document.isSettled() ? order() : std::nullopt;
    if (!wanted)
        return {};
    const SharedAnalysis analysis = wanted->requestWith(wanted->surroundings.trials).analysis;
    TrialValues constants = constantsIn(*analysis, analysis->kernels[wanted->kernel]);
    for (const QString &name : fieldNamesIn(analysis->kernels[wanted->kernel]))
        constants.insert(name, {});
    return constants;
}

const Listing *Tuner::listing() const
{
    if (code() && m_wantsSass && code()->assembly)
        return m_sass ? &*m_sass : nullptr;
    return code() ? &code()->listing : nullptr;
}

Tuner::Figures Tuner::figuresOf(const MachineCode &code, const KernelResources &kernel) const
{
    Figures figures{kernel, code.occupancyOf(kernel, m_threads)};
    if (m_threads) {
        figures.kernel.threads = m_threads;
        figures.kernel.isSizedByBounds = false;
    }
    return figures;
}

QString Tuner::labelOf(const TrialValues &trials) const
{
    TrialValues swept = trials;
    swept.removeIf(
        [this](TrialValues::iterator each) { return m_document.analyser().trials().value(each.key()).size() < 2; });
    return describe(swept);
}

std::vector<Tuner::Row> Tuner::rows() const
{
    std::vector<Row> rows;
    int number = 0;
    const auto add = [&](const MachineCode &code, const MachineCode *baseline) {
        for (const KernelResources &kernel : code.kernels) {
            Row &row = rows.emplace_back(
                Row{.now = figuresOf(code, kernel), .trial = labelOf(code.trials), .variant = number});
            if (const KernelResources *before = baseline ? counterpartOf(kernel, code, *baseline) : nullptr)
                row.before = figuresOf(*baseline, *before);
        }
    };
    if (m_code)
        add(*m_code, m_isPinned || m_variants.empty() ? m_baseline.get() : nullptr);
    for (const Variant &variant : m_variants) {
        ++number;
        if (variant.code)
            add(**variant.code, m_isPinned ? m_baseline.get() : m_code.get());
        else
            rows.push_back({.trial = labelOf(variant.trials), .fault = variant.code.error().message});
    }
    if (m_code && !m_variants.empty()) {
        // The values are compared for one kernel at a time.
        QStringList names;
        for (const KernelResources &kernel : m_code->kernels)
            names.append(bareName(kernel.name));
        std::ranges::stable_sort(rows, {}, [&names](const Row &row) {
            return std::max<qsizetype>(0, names.indexOf(bareName(row.now.kernel.name)));
        });
    }
    return rows;
}

std::optional<Position> Tuner::sourceOfLine(int line) const
{
    return line < countOf(m_lineSources) ? std::optional(m_lineSources[line]) : std::nullopt;
}

Position Tuner::sourceOf(const KernelResources &kernel) const
{
    return m_definitions.value(kernel.symbol, std::min<Position>(kernel.source, m_document.text().length()));
}

bool Tuner::isBusy() const
{
    return m_pause.isActive() || m_awaitsAnalysis || m_building.isBusy() || m_disassembling.isBusy()
           || m_sweeping.isBusy();
}

} // namespace kernelpad

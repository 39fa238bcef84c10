#include "ide/symbolindex.h"

namespace kernelpad {

SymbolIndex &SymbolIndex::of(TextModel &model)
{
    auto *index = model.findChild<SymbolIndex *>(QString(), Qt::FindDirectChildrenOnly);
    return index ? *index : *new SymbolIndex(model);
}

SymbolIndex::SymbolIndex(TextModel &model)
    : QObject(&model)
    , m_model(model)
    , m_job([this](Finding finding) { take(std::move(finding)); })
{
    constexpr int PauseMs = 200;
    m_pause.setSingleShot(true);
    m_pause.setInterval(PauseMs);
    const auto refreshSoon = [this] {
        if (m_model.hasBeenShown() && m_version.revision < 0)
            refresh();
        else if (m_model.hasBeenShown() && !m_pause.isActive())
            m_pause.start();
    };
    connect(&m_pause, &QTimer::timeout, this, &SymbolIndex::refresh);
    connect(&model, &TextModel::firstShown, this, &SymbolIndex::refresh);
    connect(&model, &TextModel::edited, this, &SymbolIndex::followEdit);
    connect(&model, &TextModel::restyled, this, refreshSoon);
    connect(&model, &TextModel::settled, this, refreshSoon);
    refreshSoon();
}

SymbolIndex::Version SymbolIndex::presentVersion() const
{
    Colouring::Recipe recipe = m_model.colouring().recipe();
    const bool isOfAll = recipe.analysis && recipe.analysis->source.size() == m_model.text().length();
    return {m_model.revision(),
            m_model.isLoading(),
            recipe.language,
            isOfAll ? recipe.analysis : nullptr,
            std::move(recipe.placeholders),
            m_extrasVersion};
}

bool SymbolIndex::isCurrent() const
{
    return m_model.isSettled() && m_version == presentVersion();
}

void SymbolIndex::setExtras(std::vector<Symbol> extras)
{
    const auto isSame = [](const Symbol &a, const Symbol &b) {
        return a.name == b.name && a.target.source == b.target.source && a.end == b.end && a.kind == b.kind;
    };
    if (std::equal(extras.begin(), extras.end(), m_extras.begin(), m_extras.end(), isSame))
        return;
    m_extras = std::move(extras);
    ++m_extrasVersion;
    refresh();
}

void SymbolIndex::followEdit(const TextChange &change)
{
    std::erase_if(m_extras, [&change](const Symbol &symbol) {
        return change.shifts.swallows(Extent::at(symbol.target.source, symbol.name.size()));
    });
    for (Symbol &symbol : m_extras) {
        symbol.target.source = change.shifts.map(symbol.target.source, Shift::Side::After);
        symbol.end = change.shifts.map(symbol.end);
    }
    if (m_version.revision >= 0 || m_job.isBusy())
        m_edits.add(m_model.revision(), change.shifts);
    if (!change.isLoading)
        m_lastEdit = m_model.revision();
    // A log that keeps growing does not pause.
    if (m_model.hasBeenShown() && !(change.isLoading && m_pause.isActive()))
        m_pause.start();
}

void SymbolIndex::refresh()
{
    m_pause.stop();
    Version version = presentVersion();
    const bool awaitsAnalysis = holdsKernels(version.language) && !m_model.isSettled();
    // The start of a file has its table. Further ones would take the processor from the loading.
    const bool awaitsTheEnd = version.isLoading && m_version.revision >= m_lastEdit;
    // A job that is under way goes on, since most of what it reads will be of use to the next.
    if (m_job.isBusy() || version == m_version || awaitsAnalysis || awaitsTheEnd)
        return;
    const bool isAlike =
        version.language == m_version.language && version.placeholders.empty() && m_version.placeholders.empty();
    m_job.start([text = m_model.text(), version = std::move(version), earlier = isAlike ? m_stretches : Stretches(),
                 edits = m_edits, extras = m_extras](Progress &progress) {
        Stretches known;
        for (const auto &[begin, stretch] : earlier) {
            if (const auto now = edits.ifUntouched(Extent::at(begin, stretch->length)))
                known.emplace(now->begin, stretch);
        }
        return find(text, version, known, extras, progress);
    });
}

SymbolIndex::Finding SymbolIndex::find(Buffer text, Version version, const Stretches &known,
                                       const std::vector<Symbol> &extras, Progress &progress)
{
    if (version.analysis) {
        auto table = std::make_shared<SymbolTable>(symbolsOf(version.analysis));
        addSymbols(*table, extras, text);
        return {std::move(version), {}, std::move(table)};
    }
    if (!version.placeholders.empty()) {
        QString masked = text.slice(text.whole());
        for (const Range placeholder : version.placeholders)
            maskForLexer(masked, placeholder.clampedTo({0, lengthOf(masked)}), version.language);
        text = Buffer(masked);
    }
    Survey found = survey(text, version.language, known, progress);
    if (holdsKernels(version.language) && !found.gap)
        found.gap = Error{tr("The file is too large for the kernels in its strings to be read.")};
    auto table = std::make_shared<SymbolTable>(tableOf(found));
    addSymbols(*table, extras, text);
    return {std::move(version), std::move(found.stretches), std::move(table)};
}

void SymbolIndex::take(Finding finding)
{
    m_version = std::move(finding.version);
    m_stretches = std::move(finding.stretches);
    m_table = std::move(finding.table);
    m_edits.forgetUpTo(m_version.revision);
    if (m_version != presentVersion() && !m_pause.isActive())
        m_pause.start();
    Q_EMIT updated();
}

void SymbolIndex::whenComplete(QObject *context, const std::function<void()> &action)
{
    m_model.whenSettled(context, [this, context, action] { whenReached(m_model.revision(), context, action); });
}

/// Of a log that keeps growing, no table is ever current.
void SymbolIndex::whenReached(int revision, QObject *context, const std::function<void()> &action)
{
    const Version present = presentVersion();
    if (m_version.revision >= revision && m_version.language == present.language
        && m_version.analysis == present.analysis)
        return action();
    const auto tryAgain = [this, revision, context, action] {
        m_model.whenSettled(context, [this, revision, context, action] { whenReached(revision, context, action); });
    };
    connect(this, &SymbolIndex::updated, context, tryAgain, Qt::SingleShotConnection);
    refresh();
}

Target SymbolIndex::placeOf(const Symbol &symbol) const
{
    const Position source = std::min(m_edits.toPresent(symbol.target.source), m_model.text().length());
    // Kernels are numbered by their analysis.
    if (m_table->analysis != m_model.colouring().analysis() || m_version.revision != m_model.revision())
        return {source};
    return symbol.target;
}

std::optional<Target> SymbolIndex::definitionOf(QStringView name, Target from) const
{
    from.source = m_edits.toPast(from.source);
    const auto target = m_table->definitionOf(name, from);
    return target ? std::optional(placeOf({.target = *target})) : std::nullopt;
}

std::optional<int> SymbolIndex::indexAt(Position place) const
{
    const Buffer &text = m_model.text();
    const Extent line = text.lineExtent(text.lineAt(place));
    const SymbolList &symbols = m_table->symbols;
    const int next = symbols.firstFrom(m_edits.toPast(line.begin));
    if (next < symbols.size() && symbols[next].target.source <= m_edits.toPast(line.end))
        return next;
    const std::vector<int> around = symbols.around(m_edits.toPast(line.begin));
    return around.empty() ? std::nullopt : std::optional(around.back());
}

std::vector<int> SymbolIndex::headerLines(int line) const
{
    constexpr int Most = 3;
    const Buffer &text = m_model.text();
    std::vector<Symbol> around;
    for (const int index : m_table->symbols.around(m_edits.toPast(text.lineStart(line))))
        around.push_back(m_table->symbols[index]);
    std::erase_if(around, [this](const Symbol &symbol) { return m_edits.hasRemoved(symbol.target.source); });
    // Rows are too dear for modules, unless a named one is all there is to go by.
    const bool isInFunction = std::ranges::count(around, Symbol::Kind::Function, &Symbol::kind) > 0;
    std::erase_if(around, [isInFunction](const Symbol &symbol) {
        return symbol.kind == Symbol::Kind::Module && (isInFunction || symbol.name == u"module");
    });
    if (countOf(around) > Most)
        around.erase(around.begin() + 1, around.end() - (Most - 1));

    std::vector<int> lines;
    for (const Symbol &symbol : around) {
        const int opening = text.lineAt(placeOf(symbol).source);
        if (opening < line && (lines.empty() || opening > lines.back()))
            lines.push_back(opening);
    }
    return lines;
}

} // namespace kernelpad

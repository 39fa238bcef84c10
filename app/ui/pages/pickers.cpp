#include "ui/pages/pickers.h"

#include "ide/symbolindex.h"
#include "text/translation.h"
#include "ui/editor/badges.h"
#include "ui/pages/navigator.h"
#include "ui/theme/picker.h"

namespace kernelpad {
namespace {

/// Matches what is typed against all of a model's symbols, and offers what it has as soon as it has it.
class SymbolChoice : public QObject
{
public:
    explicit SymbolChoice(Navigator &navigator);

private:
    struct Matches {
        QString typed;
        SharedSymbols table;
        std::vector<int> best;
    };

    void match();
    std::vector<Picker::Entry> entriesFor(const QString &typed);
    void take(Matches matches);
    void goToBest();
    QString placeOf(const Symbol &symbol) const;

    Navigator &m_navigator;
    SymbolIndex &m_index;
    QPointer<Picker> m_picker;
    QString m_typed;
    bool m_isComplete = false;
    bool m_takesTheBest = false; ///< Enter was pressed before there was a list.
    std::optional<Matches> m_matches;
    Background<Matches> m_job;
};

SymbolChoice::SymbolChoice(Navigator &navigator)
    : m_navigator(navigator)
    , m_index(SymbolIndex::of(navigator.workspace().page()->editor().model()))
    , m_job([this](Matches matches) { take(std::move(matches)); })
{
    m_index.whenComplete(this, [this] {
        m_isComplete = true;
        match();
    });
    connect(&m_index, &SymbolIndex::updated, this, &SymbolChoice::match);
    m_picker = Picker::pick(navigator.workspace().window(), kernelpad::tr("Go to symbol"),
                            [this](const QString &typed) { return entriesFor(typed); });
    setParent(m_picker);
    connect(&navigator.workspace(), &Workspace::pageChanged, m_picker, &QWidget::close);
}

void SymbolChoice::match()
{
    constexpr int MostMatchedAtOnce = 10'000;
    if (!m_isComplete)
        return;
    const Position cursor = m_navigator.workspace().page()->editor().caret();
    const auto job = [typed = m_typed, table = m_index.table(), cursor] {
        return Matches{typed, table, table->bestMatches(typed, Picker::MostShown, cursor)};
    };
    m_job.cancel();
    if (m_index.table()->symbols.size() > MostMatchedAtOnce)
        m_job.start(job);
    else
        take(job());
}

QString SymbolChoice::placeOf(const Symbol &symbol) const
{
    const TextModel &model = m_navigator.workspace().page()->editor().model();
    if (model.colouring().cells().isEmpty())
        return kernelpad::tr("line %1").arg(symbol.line + 1);
    return model.nameOfLine(model.text().lineAt(m_index.placeOf(symbol).source));
}

void SymbolChoice::take(Matches matches)
{
    m_matches = std::move(matches);
    if (m_takesTheBest) {
        // The end of the jump deletes this, and with it the job that is delivering.
        QMetaObject::invokeMethod(this, &SymbolChoice::goToBest, Qt::QueuedConnection);
    } else if (m_picker) {
        m_picker->refill();
    }
}

void SymbolChoice::goToBest()
{
    Navigator &navigator = m_navigator;
    const Matches matches = m_matches.value_or(Matches());
    if (matches.table != m_index.table() || !navigator.endJump())
        return;
    if (matches.best.empty())
        Q_EMIT navigator.workspace().notice(kernelpad::tr("No symbol matches %1.").arg(matches.typed));
    else
        navigator.goToSymbol(matches.table->symbols[matches.best.front()]);
}

std::vector<Picker::Entry> SymbolChoice::entriesFor(const QString &typed)
{
    if (std::exchange(m_typed, typed) != typed)
        match();
    if (!m_matches || m_matches->typed != typed) {
        const auto waitForTheBest = [this] {
            m_takesTheBest = true;
            setParent(m_navigator.beginJump(kernelpad::tr("Looking for %1…").arg(m_typed)));
        };
        return {{kernelpad::tr("Looking…"), {}, waitForTheBest}};
    }
    std::vector<Picker::Entry> entries;
    for (const int index : m_matches->best) {
        const Symbol symbol = m_matches->table->symbols[index];
        const auto go = [this, symbol, table = m_matches->table] {
            if (table == m_index.table())
                m_navigator.goToSymbol(symbol);
            else // The file has grown meanwhile.
                m_navigator.goToLine({symbol.line + 1}, false);
        };
        entries.push_back({symbol.name, m_matches->table->describe(index) + u", "_s + placeOf(symbol), go,
                           badgeOf(symbol.kind, m_navigator.workspace().appearance().scheme()).icon()});
    }
    if (const auto &gap = m_matches->table->gap)
        entries.push_back({gap->message, {}, [] {}});
    return entries;
}

/// A cell of a notebook, or a record of a data set.
void pickPart(Navigator &navigator)
{
    const bool isOfRecords = navigator.workspace().document()->showsRecords();
    const auto entriesFor = [&navigator, isOfRecords](QString typed) -> std::vector<Picker::Entry> {
        const QStringList numbers = typed.remove(u"cell"_s, Qt::CaseInsensitive).split(u':');
        const auto numberAt = [&numbers](int index) { return std::max(1, numbers.value(index).toInt()); };
        if (numbers.front().toInt() < 1)
            return {{tr("Type a number"), {}, [] {}}};
        const FilePlace place = isOfRecords ? FilePlace{{}, Location{numberAt(0)}}
                                            : FilePlace{{}, Location{numberAt(1), numberAt(2)}, numberAt(0)};
        const QString label =
            isOfRecords ? tr("Record %1").arg(numberAt(0)) : tr("Cell %1, line %2").arg(numberAt(0)).arg(numberAt(1));
        return {{label, {}, [&navigator, place] { navigator.goToPlace(place); }}};
    };
    Picker::pick(navigator.workspace().window(),
                 isOfRecords ? tr("Go to record") : tr("Go to cell, or cell:line:column"), entriesFor);
}

} // namespace

void pickLine(Navigator &navigator)
{
    const Workspace &workspace = navigator.workspace();
    const bool isInPane = workspace.activePanel() != &workspace.page()->panel();
    if (!isInPane && workspace.document() && workspace.document()->language() == Language::Notebook)
        return pickPart(navigator);
    const auto entriesFor = [&navigator, isInPane](const QString &typed) -> std::vector<Picker::Entry> {
        const Location location{typed.section(u':', 0, 0).toInt(), std::max(1, typed.section(u':', 1, 1).toInt())};
        if (location.line < 1)
            return {{tr("Type a line number"), {}, [] {}}};
        const auto go = [&navigator, isInPane, location] { navigator.goToLine(location, isInPane); };
        return {{tr("Line %1, column %2").arg(location.line).arg(location.column), {}, go}};
    };
    Picker::pick(workspace.window(), tr("Go to line, or line:column"), entriesFor);
}

void pickSymbol(Navigator &navigator)
{
    new SymbolChoice(navigator); // Its popup owns it.
}

void pickReference(Navigator &navigator, const QString &name, const std::vector<Extent> &places)
{
    constexpr Position Context = 80;
    constexpr std::size_t MostListed = 5000;
    const TextModel &model = navigator.workspace().page()->editor().model();
    const Buffer &text = model.text();
    std::vector<Picker::Entry> entries;
    for (const Extent place : std::span(places).first(std::min(MostListed, places.size()))) {
        const Location location = text.locationOf(place.begin);
        const Extent shown =
            Extent{place.begin - Context, place.end + Context}.clampedTo(text.lineExtent(location.line - 1));
        entries.push_back({text.slice(shown).trimmed(),
                           u"%1:%2"_s.arg(model.nameOfLine(location.line - 1), QString::number(location.column)),
                           [&navigator, location] { navigator.goToLine(location, false); }});
    }
    QString prompt = Navigator::tr("%n reference(s) to %1", nullptr, countOf(places)).arg(name);
    if (countOf(places) > Picker::MostShown)
        prompt += Navigator::tr("; type to search the first %1").arg(entries.size());
    Picker::pick(navigator.workspace().window(), prompt, Picker::matching(std::move(entries)));
}

} // namespace kernelpad

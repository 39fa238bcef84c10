#include "ui/editor/mlirassistant.h"

#include "ide/mlircontext.h"
#include "ide/symbolindex.h"
#include "ui/editor/locationlabels.h"

namespace kernelpad {

MlirAssistant::MlirAssistant(CodeEditor &editor)
    : QObject(&editor)
    , m_editor(editor)
    , m_uses([this](const std::vector<Extent> &uses) { markUses(uses); })
    , m_description([this](const QString &description) { m_editor.showLateToolTip(description); })
{
    constexpr int PauseMs = 60;
    m_pause.setSingleShot(true);
    m_pause.setInterval(PauseMs);
    editor.describers.emplace_back(std::bind_front(&MlirAssistant::describe, this));
    const auto startAfresh = [this] {
        m_uses.cancel();
        m_description.cancel();
        m_pause.start();
    };
    connect(&m_pause, &QTimer::timeout, this, &MlirAssistant::findUses);
    connect(&editor, &CodeView::caretMoved, this, startAfresh);
    connect(&editor, &CodeView::scrolled, this, startAfresh);
    connect(&editor.model(), &TextModel::edited, this, [startAfresh](const TextChange &change) {
        if (!change.isLoading)
            startAfresh();
    });
    connect(&editor.appearance(), &Appearance::changed, this, &MlirAssistant::updateNoise);
    connect(&editor.model(), &TextModel::restyled, this, &MlirAssistant::updateNoise);
    connect(&SymbolIndex::of(editor.model()), &SymbolIndex::updated, this, &MlirAssistant::hideLocationTables);
    updateNoise();
}

void MlirAssistant::findUses()
{
    const TextModel &model = m_editor.model();
    if (model.language() != Language::Mlir && !holdsKernels(model.language()))
        return; // The layer is someone else's, such as the machine code's.
    const auto context = MlirContext::at(model, m_editor.caret());
    if (!context || context->name().isEmpty())
        return markUses({});
    m_uses.start([context = *context, visible = m_editor.visibleExtent()](Progress &progress) {
        const auto uses = context.uses(visible, progress);
        return uses ? *uses : std::vector<Extent>();
    });
}

void MlirAssistant::markUses(const std::vector<Extent> &uses)
{
    std::vector<Mark> marks;
    marks.reserve(uses.size());
    for (const Extent use : uses)
        marks.push_back({use, Mark::Kind::Use});
    m_editor.marks().set(Marks::Layer::Uses, std::move(marks));
}

/// In a long text the definition may be far away, and the tooltip comes when it has been found.
QString MlirAssistant::describe(Position position)
{
    constexpr Position LongestReadAtOnce = 256LL * 1024;
    m_description.cancel();
    const TextModel &model = m_editor.model();
    const auto context = MlirContext::at(model, position);
    if (!context || context->name().isEmpty())
        return {};
    const auto read = [context = *context](const Progress &progress) {
        const auto description = context.description(progress);
        return description ? *description : description.error().message;
    };
    if (model.text().length() <= LongestReadAtOnce)
        return read({});
    m_description.start([read](Progress &progress) { return read(progress); });
    return {};
}

void MlirAssistant::updateNoise()
{
    const bool isMlir = m_editor.model().language() == Language::Mlir;
    const bool hidesLocations = isMlir && m_editor.appearance().preferences().hidesLocations;
    if (isMlir == m_foldsBlobs && hidesLocations == m_hidesLocations)
        return;
    if (std::exchange(m_hidesLocations, hidesLocations))
        m_editor.folds().revealAll();
    m_foldsBlobs = isMlir;
    delete m_editor.findChild<LocationLabels *>();
    if (hidesLocations)
        new LocationLabels(m_editor);
    const NoiseFinder finder = [hidesLocations](QStringView line) { return ir::noiseIn(line, hidesLocations); };
    m_editor.setNoiseFinder(isMlir ? finder : NoiseFinder());
    hideLocationTables();
}

void MlirAssistant::hideLocationTables()
{
    const SymbolIndex &index = SymbolIndex::of(m_editor.model());
    if (!m_hidesLocations || !index.linesHoldGood())
        return;
    // The first line stays, so that the others have one to be folded under; so do those being worked on.
    const Buffer &text = m_editor.model().text();
    std::vector<int> kept{0};
    for (const Selection selection : m_editor.cursors().all())
        kept.push_back(text.lineAt(selection.caret));
    std::vector<Range> hidden;
    const auto hide = [&hidden](Range lines) {
        if (!lines.isEmpty())
            hidden.push_back(lines);
    };
    for (Range table : index.table()->locationTables) {
        for (auto line = std::ranges::lower_bound(kept, table.begin); line != kept.end() && *line < table.end; ++line)
            hide({std::exchange(table.begin, *line + 1), *line});
        hide(table);
    }
    m_editor.folds().hide(hidden);
}

} // namespace kernelpad

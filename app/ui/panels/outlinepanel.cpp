#include "ui/panels/outlinepanel.h"

#include "ui/editor/badges.h"

namespace kernelpad {

OutlinePanel::OutlinePanel(Workspace &workspace)
    : LongList(tr("Outline"))
    , m_workspace(workspace)
{
    connect(&workspace, &Workspace::pageChanged, this, &OutlinePanel::followPage);
    connect(&workspace, &Workspace::stateChanged, this, &OutlinePanel::followCursor);
    connect(this, &LongList::chosen, this, &OutlinePanel::choose);
}

void OutlinePanel::showEvent(QShowEvent *event)
{
    LongList::showEvent(event);
    fill();
}

void OutlinePanel::followPage()
{
    SymbolIndex *index = m_workspace.page() ? &SymbolIndex::of(m_workspace.page()->editor().model()) : nullptr;
    if (index && index == m_index)
        return;
    if (m_index)
        m_index->disconnect(this);
    m_index = index;
    if (index)
        connect(index, &SymbolIndex::updated, this, &OutlinePanel::fill);
    setRows(0, {});
    fill();
}

void OutlinePanel::fill()
{
    if (!isVisible() || !m_index)
        return;
    const SharedSymbols table = m_index->table();
    QString remark;
    if (table->gap)
        remark = table->gap->message;
    else if (!m_index->hasSeenTheEnd())
        remark = tr("Reading…");
    else if (table->symbols.empty())
        remark = tr("No functions");
    setRows(table->symbols.size() + (remark.isEmpty() ? 0 : 1), [this, table, remark](int row) -> Row {
        if (row == table->symbols.size())
            return {.name = remark, .isEnabled = false};
        const Symbol symbol = table->symbols[row];
        return {.name = symbol.name,
                .detail = symbol.kindName(),
                .depth = symbol.depth,
                .icon = badgeOf(symbol.kind, m_workspace.appearance().scheme()).icon()};
    });
    followCursor();
}

void OutlinePanel::followCursor()
{
    if (!isVisible() || hasFocus() || !m_index || !m_workspace.page()
        || m_index->parent() != &m_workspace.page()->editor().model())
        return;
    const auto row = m_index->indexAt(m_workspace.page()->editor().caret());
    if (row == selectedRow())
        return;
    keepSelected(row);
    if (row)
        scrollTo(currentIndex());
}

void OutlinePanel::choose(int row)
{
    if (m_index && row < m_index->table()->symbols.size())
        m_workspace.goTo(m_index->placeOf(m_index->table()->symbols[row]));
}

} // namespace kernelpad

#include "ui/pages/page.h"

#include "document/recordbrowser.h"

#include <QVBoxLayout>

namespace kernelpad {

void Page::fillWith(QWidget *content)
{
    auto *column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(content);
    setFocusProxy(content);
}

bool Page::isWaiting() const
{
    return m_destination && m_destination->cursorsThen == editor().cursors();
}

Location Page::location() const
{
    if (m_destination && isWaiting())
        return m_destination->location;
    return editor().model().text().locationOf(editor().caret());
}

void Page::goTo(Location location, Position length)
{
    m_destination = Destination{location, length, editor().cursors()};
    connect(&editor().model(), &TextModel::edited, this, &Page::goIfLoaded, Qt::UniqueConnection);
    connect(&editor().model(), &TextModel::settled, this, &Page::goIfLoaded, Qt::UniqueConnection);
    goIfLoaded();
}

FilePlace Page::place() const
{
    const RecordBrowser *records = RecordBrowser::of(document());
    return {path(), records ? Location{records->number()} : location()};
}

void Page::goToPlace(const FilePlace &place, Position length)
{
    if (!place.location)
        return;
    if (RecordBrowser *records = RecordBrowser::of(document()))
        return records->show(place.location->line);
    const TextModel &model = editor().model();
    const Cells &cells = model.colouring().cells();
    Location location = *place.location;
    if (place.cell > 0 && !cells.isEmpty()) {
        const Extent source = cells.cell(std::min(place.cell, cells.blocks().back().number))->body;
        const int first = model.text().lineAt(source.begin);
        location.line = first + std::min(location.line, model.text().lineAt(source.end) - first + 1);
    }
    goTo(location, length);
}

void Page::goIfLoaded()
{
    if (!isWaiting())
        m_destination.reset();
    if (!m_destination)
        return;
    const Buffer &text = editor().model().text();
    const Extent wanted = Extent::at(text.positionOf(m_destination->location), m_destination->length);
    const bool mayLieAhead = m_destination->location.line > text.lineCount() || wanted.end >= text.length();
    if (mayLieAhead && editor().model().isLoading())
        return;
    m_destination.reset();
    editor().select(Selection::of(wanted.clampedTo(text.whole())), CodeView::Scroll::ToCentre);
}

} // namespace kernelpad

#include "ui/pages/navigator.h"

#include "ide/passindex.h"
#include "ide/symbolindex.h"

#include <QFileInfo>

namespace kernelpad {

Navigator::Navigator(Workspace &workspace)
    : QObject(&workspace)
    , m_workspace(workspace)
{
    connect(&workspace, &Workspace::definitionRequested, this, &Navigator::goToDefinition);
    connect(&workspace, &Workspace::pageChanged, this, &Navigator::dropJump);
}

QObject *Navigator::beginJump(const QString &noticeIfSlow)
{
    constexpr int SlowMs = 200;
    dropJump();
    m_jumpEditor = m_workspace.activeEditor();
    m_jumpCaret = m_jumpEditor->caret();
    m_jump = new QObject(m_jumpEditor);
    QTimer::singleShot(SlowMs, m_jump, [this, noticeIfSlow] {
        m_showsNotice = true;
        Q_EMIT m_workspace.notice(noticeIfSlow);
    });
    return m_jump;
}

bool Navigator::endJump()
{
    const bool isWanted = m_jumpEditor == m_workspace.activeEditor() && m_jumpEditor->caret() == m_jumpCaret;
    dropJump();
    return isWanted;
}

void Navigator::dropJump()
{
    delete m_jump;
    if (std::exchange(m_showsNotice, false))
        Q_EMIT m_workspace.notice({});
}

void Navigator::goToLine(Location location, bool isInPane)
{
    remember();
    CodeEditor &editor = isInPane ? m_workspace.kernelPane().panel().editor() : m_workspace.page()->editor();
    if (isInPane)
        editor.select(Selection::at(editor.model().text().positionOf(location)), CodeView::Scroll::ToCentre);
    else
        m_workspace.page()->goTo(location);
    editor.setFocus();
}

void Navigator::goToPlace(const FilePlace &place)
{
    remember();
    m_workspace.page()->goToPlace(place);
    m_workspace.page()->setFocus();
}

void Navigator::goToSymbol(const Symbol &symbol)
{
    remember();
    m_workspace.goTo(SymbolIndex::of(m_workspace.page()->editor().model()).placeOf(symbol));
}

void Navigator::goToDefinition()
{
    CodeEditor &editor = *m_workspace.activeEditor();
    TextModel &source = m_workspace.page()->editor().model();
    QObject *jump = beginJump(tr("Looking for the definition…"));
    DefinitionSearch::start(source, editor.model(), editor.caret(), &m_workspace.clangd(), jump,
                            [this, &editor](const DefinitionSearch::Answer &answer) {
                                if (endJump())
                                    follow(answer, editor);
                            });
}

void Navigator::follow(const DefinitionSearch::Answer &answer, CodeEditor &editor)
{
    if (const auto *error = std::get_if<Error>(&answer)) {
        Q_EMIT m_workspace.notice(error->message);
    } else if (const auto *target = std::get_if<Target>(&answer)) {
        remember();
        m_workspace.goTo(*target);
    } else if (const auto *position = std::get_if<Position>(&answer)) {
        remember();
        editor.select(Selection::at(*position), CodeView::Scroll::ToCentre);
    } else {
        const auto &[name, location] = std::get<ir::SourceLocation>(answer);
        goToFile(name, location);
    }
}

void Navigator::goToFile(const QString &name, Location location)
{
    if (!m_workspace.page())
        return;
    if (const QString path = m_workspace.sourceFinder().find(name, m_workspace.page()->locationBase());
        !path.isEmpty()) {
        remember();
        m_workspace.open({path, location});
        return;
    }
    const auto locate = [this, name, location] {
        if (m_workspace.askWhereIs(name))
            goToFile(name, location);
    };
    const QString message = tr("The location is in %1, which is not there.").arg(name);
    Q_EMIT m_workspace.notice(message);
    if (MessageBar &bar = m_workspace.activePanel()->messageBar(); !bar.isAsking())
        bar.present(message, {{tr("Locate…"), locate}, {tr("Dismiss"), {}}});
}

void Navigator::stepKernel(bool isBackward)
{
    CodeEditor &editor = m_workspace.page()->editor();
    editor.model().whenSettled(beginJump(tr("Looking for kernels…")), [this, &editor, isBackward] {
        const SharedAnalysis analysis = editor.model().colouring().analysis();
        const auto target = analysis ? kernelAfter(*analysis, editor.caret(), isBackward) : std::nullopt;
        if (endJump() && target)
            m_workspace.goTo(*target);
    });
}

bool Navigator::hasPasses() const
{
    return m_workspace.document() && !PassIndex::of(*m_workspace.document()).passes().empty();
}

void Navigator::stepPass(bool isBackward)
{
    CodeEditor &editor = m_workspace.page()->editor();
    PassIndex &index = PassIndex::of(editor.model());
    index.whenComplete(beginJump(tr("Reading the passes…")), [this, &editor, &index, isBackward] {
        const auto pass = index.passAfter(editor.caret(), isBackward);
        if (endJump() && pass)
            editor.select(Selection::at(index.placeOf(index.passes()[*pass])), CodeView::Scroll::ToTop);
    });
}

void Navigator::remember()
{
    m_history.emplace_back(m_workspace.page(), m_workspace.page()->location());
}

void Navigator::goBack()
{
    std::erase_if(m_history, [](const auto &place) { return place.first.isNull(); });
    if (m_history.empty())
        return;
    const auto [page, location] = m_history.back();
    m_history.pop_back();
    m_workspace.tabs().setCurrent(page);
    page->setFocus();
    page->goTo(location);
}

} // namespace kernelpad

#include "ui/panels/passespanel.h"

#include "ui/panels/historyview.h"
#include "ui/theme/longlist.h"
#include "ui/theme/statuslabel.h"

#include <QApplication>
#include <QBoxLayout>
#include <QCheckBox>
#include <QLineEdit>
#include <QPushButton>

namespace kernelpad {

PassesPanel::PassesPanel(Workspace &workspace)
    : m_workspace(workspace)
    , m_copying([this](Copy copy) { openCopy(std::move(copy)); })
{
    connect(&workspace, &Workspace::pageChanged, this, &PassesPanel::followPage);
}

void PassesPanel::showEvent(QShowEvent *event)
{
    if (!m_list) {
        build();
        fillList();
    }
    QWidget::showEvent(event);
}

void PassesPanel::build()
{
    constexpr QMargins AroundControls{6, 0, 6, 4};
    m_list = new LongList(tr("Passes"));
    m_filter = new QLineEdit;
    m_filter->setPlaceholderText(tr("Filter by pass or function"));
    m_filter->setAccessibleName(m_filter->placeholderText());
    m_filter->setClearButtonEnabled(true);
    m_history = new HistoryView(m_workspace.appearance());
    m_changesOnly = new QCheckBox(tr("Hide unchanged passes"));
    m_status = new StatusLabel;
    m_goTo = new QPushButton(tr("Go to Dump"));
    m_copy = new QPushButton(tr("Edit a Copy"));
    m_holdsBase = new QCheckBox(tr("Compare with this pass"));
    auto *buttons = new QHBoxLayout;
    buttons->addWidget(m_goTo);
    buttons->addWidget(m_copy);
    auto *above = new QVBoxLayout;
    above->setContentsMargins(AroundControls);
    above->addWidget(m_filter);
    auto *below = new QVBoxLayout;
    below->setContentsMargins(AroundControls);
    below->setSpacing(AroundControls.bottom());
    below->addWidget(m_changesOnly);
    below->addWidget(m_holdsBase);
    below->addLayout(buttons);
    auto *column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(above);
    column->addWidget(m_list, 1);
    column->addWidget(m_history, 1);
    column->addWidget(m_status);
    column->addLayout(below);
    setFocusProxy(m_list);

    connect(m_changesOnly, &QCheckBox::toggled, this, &PassesPanel::fillList);
    connect(m_holdsBase, &QCheckBox::toggled, this, [this](bool isHeld) {
        m_base = isHeld ? currentPass() : std::nullopt;
        m_holdsBase->setText(m_base ? tr("Compare with pass %1").arg(*m_base + 1) : tr("Compare with this pass"));
    });
    connect(m_filter, &QLineEdit::textChanged, this, &PassesPanel::fillList);
    connect(m_history, &HistoryView::passChosen, this, [this](int pass) {
        selectPass(pass);
        showDiff();
    });
    connect(m_history, &HistoryView::eventChosen, this, [this](const ir::OperationHistory::Event &event) {
        if (!m_index || event.pass >= countOf(m_index->passes()))
            return;
        selectPass(event.pass);
        DiffPage::Subject subject = diffOfPass(m_index->bytes(), m_index->dump(), event.pass, event.pass + 1);
        subject.focusIn = [event](const ir::DiffRows &rows) {
            return DiffText::Line{event.lineIn(rows),
                                  event.kind == ir::OperationHistory::Event::Kind::Removed ? u'-' : u'+'};
        };
        present(subject);
    });
    connect(&m_counts, &ChangeCounts::counted, m_list, &LongList::refresh);
    connect(m_goTo, &QPushButton::clicked, this, &PassesPanel::goToBanner);
    connect(m_copy, &QPushButton::clicked, this, &PassesPanel::startCopy);
    connect(m_list, &LongList::chosen, this, &PassesPanel::showDiff);
    connect(m_list, &LongList::selectedRowChanged, this, [this] {
        showStatus();
        showDiff();
    });
}

void PassesPanel::followPage()
{
    disconnect(m_frontUpdates);
    Page *page = m_workspace.page();
    PassIndex *index = page && page->document() ? &PassIndex::of(*page->document()) : nullptr;
    // A diff, or any file beside the dump, leaves the list as it is.
    if (m_page && m_index && m_hasPasses && (!index || (index != m_index && index->passes().empty()))) {
        if (index)
            m_frontUpdates = connect(index, &PassIndex::updated, this, &PassesPanel::followPage);
        return;
    }
    m_page = page;
    disconnect(m_cursorMoves);
    if (index) {
        m_cursorMoves = connect(&page->editor(), &CodeView::caretMoved, this, [this] {
            if (m_list && m_hasPasses && m_page && m_page->isAncestorOf(QApplication::focusWidget()))
                selectPass(passAtCursor());
        });
    }
    if (index && index == m_index)
        return;
    disconnect(m_ownUpdates);
    m_index = index;
    if (index)
        m_ownUpdates = connect(index, &PassIndex::updated, this, &PassesPanel::take);
    m_hasPasses = false;
    if (m_list) {
        m_holdsBase->setChecked(false);
        m_history->dismiss();
        m_list->setRows(0, {});
        m_filter->clear();
    }
    take();
}

void PassesPanel::take()
{
    const bool hadPasses = std::exchange(m_hasPasses, m_index && !m_index->passes().empty());
    // The cursor may have been beyond the passes that were listed so far.
    const bool wasAtTheEnd = m_list && !m_listed.empty() && currentPass() == m_listed.back();
    fillList();
    if (wasAtTheEnd && m_page && m_page->editor().hasFocus())
        selectPass(passAtCursor());
    if (m_hasPasses && !hadPasses) {
        Q_EMIT foundPasses();
        Q_EMIT m_workspace.stateChanged();
    }
}

void PassesPanel::fillList()
{
    if (!m_list)
        return;
    constexpr int NoPass = -1;
    const int current = m_list->selectedRow() ? m_listed[*m_list->selectedRow()] : NoPass;
    const auto dump = m_index ? m_index->dump() : std::make_shared<const ir::PassDump>();
    std::optional<int> currentRow;
    const QStringList words = m_filter->text().split(u' ', Qt::SkipEmptyParts);
    m_listed.clear();
    for (int index = 0; index < countOf(dump->passes()); ++index) {
        const ir::Pass &pass = dump->passes()[index];
        if (m_changesOnly->isChecked() && pass.hasChanged == false && !pass.banner.hasFailed)
            continue;
        const auto mentions = [&pass](const QString &word) {
            return std::ranges::any_of(
                std::array{&pass.banner.pass, &pass.banner.argument, &pass.banner.scope},
                [&word](const QString *text) { return text->contains(word, Qt::CaseInsensitive); });
        };
        if (!std::ranges::all_of(words, mentions))
            continue;
        if (index == current)
            currentRow = countOf(m_listed);
        m_listed.push_back(index);
    }
    m_counts.setDump(m_index ? m_index->bytes() : nullptr, dump,
                     m_index && m_index->isFirstReading() && m_list->rowCount() > 0);
    const bool isPartial = m_index && m_index->isFirstReading() && !m_index->isCurrent();
    m_list->setRows(countOf(m_listed), [this, dump, isPartial, listed = m_listed](int row) {
        const ir::Pass &pass = dump->passes()[listed[row]];
        const bool mayYetBeTold = isPartial && !pass.hasChanged && !pass.banner.hasFailed;
        return rowOfPass(pass, listed[row] + 1, mayYetBeTold ? u"…"_s : m_counts.of(listed[row]),
                         m_workspace.appearance());
    });
    m_list->keepSelected(currentRow);
    showStatus();
}

void PassesPanel::showStatus()
{
    m_goTo->setEnabled(currentPass().has_value());
    m_holdsBase->setEnabled(m_base || currentPass());
    m_copy->setEnabled(currentPass().has_value());
    const auto percent = m_index ? m_index->percent() : std::nullopt;
    if (m_index && !m_index->isCurrent())
        m_status->say(percent ? tr("Reading… %1%").arg(*percent) : tr("Reading…"));
    else if (const auto fault = m_index ? m_index->fault() : std::nullopt)
        m_status->say(tr("This list is incomplete: the file %1.").arg(fault->message));
    else if (!m_index || !m_hasPasses)
        m_status->say(tr("No pass dumps in this file"));
    else
        m_status->say(tr("%1 of %n pass(es)", nullptr, countOf(m_index->passes())).arg(m_listed.size()));
}

std::optional<int> PassesPanel::currentPass() const
{
    const auto row = m_list->selectedRow();
    return row && m_index ? std::optional(m_listed[*row]) : std::nullopt;
}

void PassesPanel::showDiff()
{
    const auto pass = currentPass();
    if (!pass)
        return;
    // With no change to show, the dump itself is what there is to see.
    const bool isPair = m_base && *m_base != *pass && *m_base < countOf(m_index->passes());
    if (!isPair && m_index->passes()[*pass].hasChanged != true) {
        goToBanner();
    } else {
        present(isPair
                    ? diffOfDumps(m_index->bytes(), m_index->dump(), std::min(*m_base, *pass), std::max(*m_base, *pass))
                    : diffOfPass(m_index->bytes(), m_index->dump(), *pass, *pass + 1));
    }
    m_list->setFocus();
}

void PassesPanel::present(DiffPage::Subject subject)
{
    if (!m_diff) {
        auto page = std::make_unique<DiffPage>(m_workspace.appearance());
        m_diff = page.get();
        m_workspace.add(std::move(page));
    }
    m_diff->present(std::move(subject));
    m_workspace.tabs().setCurrent(m_diff);
}

void PassesPanel::selectPass(std::optional<int> pass)
{
    const auto found = pass ? std::ranges::lower_bound(m_listed, *pass) : m_listed.end();
    const auto row =
        found != m_listed.end() && *found == pass ? std::optional(int(found - m_listed.begin())) : std::nullopt;
    if (row == m_list->selectedRow())
        return;
    m_list->keepSelected(row);
    if (row)
        m_list->scrollTo(m_list->model()->index(*row, 0));
    showStatus();
}

std::optional<int> PassesPanel::passAtCursor() const
{
    if (!m_index || !m_page)
        return std::nullopt;
    const std::vector<ir::Pass> &passes = m_index->passes();
    const auto next = std::ranges::upper_bound(passes, m_page->editor().caret(), {},
                                               [this](const ir::Pass &pass) { return m_index->placeOf(pass); });
    return next == passes.begin() ? std::nullopt : std::optional(int(next - passes.begin()) - 1);
}

void PassesPanel::showHistory()
{
    Q_EMIT foundPasses();
    m_index->whenComplete(this, [this] {
        const auto pass = passAtCursor();
        if (!pass || !m_history) {
            Q_EMIT m_workspace.notice(tr("The cursor is in no pass's dump."));
            return;
        }
        m_history->show();
        layout()->activate(); // The list gives up half of its room.
        m_list->keepSelected(std::nullopt);
        selectPass(pass);
        const qint64 line = m_page->editor().model().text().lineAt(m_page->editor().caret()) + 1;
        m_history->trace(m_index->bytes(), m_index->dump(), *pass, line - m_index->passes()[*pass].line);
    });
}

void PassesPanel::goToBanner()
{
    if (const auto pass = currentPass(); pass && m_page) {
        m_workspace.tabs().setCurrent(m_page);
        m_page->editor().select(Selection::at(m_index->placeOf(m_index->passes()[*pass])), CodeView::Scroll::ToTop);
    }
}

void PassesPanel::startCopy()
{
    if (!m_index)
        return;
    // Until then, the last pass of the list may be cut short, and any may lack an edit.
    m_index->whenComplete(this, [this] {
        if (const auto index = currentPass()) {
            m_copying.start([bytes = m_index->bytes(), pass = m_index->passes()[*index], number = *index + 1] {
                return Copy{
                    u"%1-%2.%3"_s.arg(QString::number(number), pass.banner.pass, defaultExtension(pass.language())),
                    irOfPass(*bytes, pass)};
            });
        }
    });
}

void PassesPanel::openCopy(Copy copy)
{
    if (copy.text)
        m_workspace.addCopy(copy.title, std::move(*copy.text), languageOfFileName(copy.title));
    else
        Q_EMIT m_workspace.notice(copy.text.error().message);
}

} // namespace kernelpad

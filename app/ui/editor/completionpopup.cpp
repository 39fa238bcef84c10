#include "ui/editor/completionpopup.h"

#include "editing/typing.h"
#include "editing/words.h"
#include "text/characters.h"
#include "ui/editor/completionlist.h"

#include <QCompleter>
#include <QKeyEvent>
#include <QStringListModel>

namespace kernelpad {

CompletionPopup::CompletionPopup(CodeEditor &editor)
    : m_editor(editor)
{
    m_pause.setSingleShot(true);
    connect(&m_pause, &QTimer::timeout, this, &CompletionPopup::offerIfWelcome);
    // A panel that opens below may scroll the word away from under the list.
    connect(&editor, &CodeView::scrolled, this, [this] {
        if (isOpen() && m_offer)
            place();
    });
}

bool CompletionPopup::isOpen() const
{
    return m_list && m_list->isVisible();
}

Extent CompletionPopup::typed() const
{
    const Position caret = m_editor.caret();
    return {std::min(caret, nameAt(m_editor.model().colouring(), caret).begin), caret};
}

/// Whether the word comes after a dot, an arrow or two colons.
bool CompletionPopup::followsAccess() const
{
    constexpr Position Reach = 40;
    const Position begin = typed().begin;
    const QString before = m_editor.model().text().slice({std::max<Position>(0, begin - Reach), begin});
    const bool isInNumber = isDigit(characterAt(before, wordAt(before, std::max(0, lengthOf(before) - 1)).begin));
    return (before.endsWith(u'.') && !isInNumber) || before.endsWith(u"->") || before.endsWith(u"::");
}

void CompletionPopup::request()
{
    m_offer = Offer{typed().begin, true};
    lookUp();
}

bool CompletionPopup::takeKey(const QKeyEvent &event)
{
    if (!isOpen())
        return false;
    const bool isEnter = event.key() == Qt::Key_Return || event.key() == Qt::Key_Enter;
    // Enter breaks the line unless a word was picked, so the list never gets in the way of typing.
    if (event.key() == Qt::Key_Tab || (isEnter && m_list->currentIndex().isValid()))
        insert(m_list->candidate().text);
    else if (event.key() != Qt::Key_Escape)
        return false;
    close();
    return true;
}

void CompletionPopup::followKey(const QKeyEvent &event, bool hasEdited)
{
    constexpr int PauseInWordMs = 50;
    if (event.key() == Qt::Key_Shift)
        return;
    const bool hasTyped = hasEdited && !event.text().isEmpty() && event.text().back().isPrint();
    const bool extendsWord = hasTyped && isWordCharacter(event.text().back());
    if (m_offer && m_offer->begin == typed().begin && (extendsWord || (isOpen() && event.key() == Qt::Key_Backspace)))
        return lookUp();
    close();
    if (extendsWord || (hasTyped && followsAccess()))
        m_pause.start(extendsWord ? PauseInWordMs : 0);
}

void CompletionPopup::offerIfWelcome()
{
    constexpr int FewestLetters = 2;
    const Extent word = typed();
    const bool isInWord = isWordCharacter(m_editor.model().text().at(word.end));
    const bool isNumber = !word.isEmpty() && isDigit(m_editor.model().text().at(word.begin));
    if (isInWord || isNumber || !m_editor.hasFocus() || (word.length() < FewestLetters && !followsAccess()))
        return;
    m_offer = Offer{word.begin};
    lookUp();
}

void CompletionPopup::lookUp()
{
    Offer &offer = *m_offer;
    const QString letters = m_editor.model().text().slice(typed());
    const bool isKnown =
        offer.suggestions
        && (offer.suggestions->isPartial ? letters == offer.letters : letters.startsWith(offer.letters));
    if (!isKnown && !offer.question) {
        offer.letters = letters;
        offer.question = std::make_unique<QObject>();
        const auto receive = [this, question = offer.question.get()](const Suggestions &suggestions) {
            QTimer::singleShot(0, question, [this, suggestions] { take(suggestions); });
        };
        if (!m_editor.suggest || !m_editor.suggest(offer.question.get(), receive)) {
            offer.question.reset();
            offer.suggestions = {.wantsWords = true};
        }
    }
    if (offer.suggestions)
        show();
}

void CompletionPopup::take(Suggestions suggestions)
{
    m_offer->question.release()->deleteLater();
    if (m_offer->begin != typed().begin || (!m_editor.hasFocus() && !isOpen()))
        return close();
    suggestions.wantsWords |= suggestions.items.empty() && !followsAccess();
    m_offer->suggestions = std::move(suggestions);
    lookUp();
}

std::vector<Suggestion> CompletionPopup::matching() const
{
    constexpr int FewestLettersForWords = 3;
    const QString letters = m_editor.model().text().slice(typed());
    std::vector<Suggestion> found;
    for (const Suggestion &suggestion : m_offer->suggestions->items) {
        const bool isDone = suggestion.text == letters && !m_offer->isAsked;
        const bool startsAlike = letters.isEmpty() || suggestion.text.contains(letters.left(2), Qt::CaseInsensitive);
        if (!isDone && startsAlike && fuzzyScore(letters, suggestion.text))
            found.push_back(suggestion);
    }
    if (m_offer->suggestions->wantsWords && (m_offer->isAsked || isOpen() || letters.size() >= FewestLettersForWords)) {
        for (const QString &word : completionsAt(m_editor.model().colouring(), m_editor.caret()).words) {
            if (std::ranges::count(found, word, &Suggestion::text) == 0)
                found.push_back({word});
        }
    }
    std::ranges::stable_sort(found, {}, [&letters](const Suggestion &each) {
        return std::pair(!each.text.startsWith(letters), !each.text.startsWith(letters, Qt::CaseInsensitive));
    });
    return found;
}

void CompletionPopup::show()
{
    constexpr int MostRows = 10;
    std::vector<Suggestion> found = matching();
    if (found.empty()) {
        if (isOpen())
            m_list->hide();
        if (m_offer->isAsked && !m_offer->question)
            Q_EMIT m_editor.notice(tr("No completions."));
        return;
    }
    if (!m_completer) {
        m_list = new CompletionList(m_editor.appearance());
        m_completer = new QCompleter(this);
        m_completer->setModel(new QStringListModel(m_completer));
        m_completer->setPopup(m_list);
        m_completer->setWidget(&m_editor);
        m_completer->setMaxVisibleItems(MostRows);
        connect(m_completer, qOverload<const QString &>(&QCompleter::activated), this, [this](const QString &word) {
            close();
            insert(word);
        });
    }
    m_list->setSuggestions(std::move(found), *static_cast<QStringListModel *>(m_completer->model()));
    place();
    m_list->setCurrentIndex(m_offer->isAsked ? m_list->model()->index(0, 0) : QModelIndex());
    m_list->showDocumentation();
}

void CompletionPopup::place()
{
    const int currentRow = m_list->currentIndex().row();
    QRect rect = m_editor.rectOf(m_offer->begin).translated(m_editor.viewport()->pos());
    rect.translate(-m_list->nameOffset() - m_list->frameWidth(), 0);
    rect.setWidth(m_list->widthHint());
    m_completer->complete(rect);
    m_list->setCurrentIndex(m_list->model()->index(currentRow, 0));
    m_list->showDocumentation();
}

void CompletionPopup::close()
{
    m_pause.stop();
    m_offer.reset();
    if (isOpen())
        m_list->hide();
}

void CompletionPopup::insert(const QString &word)
{
    m_editor.run([word](const EditContext &context) {
        const Position caret = context.cursors.main().caret;
        return replaceAround(context, narrowed(caret - std::min(caret, nameAt(context.colouring, caret).begin)), 0,
                             word);
    });
}

} // namespace kernelpad

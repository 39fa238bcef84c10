#include "ui/editor/completionlist.h"

#include "ui/editor/badges.h"
#include "ui/theme/tiplabel.h"

#include <QPainter>
#include <QScreen>
#include <QScrollBar>
#include <QStringListModel>
#include <QStyledItemDelegate>

namespace kernelpad {
namespace {

constexpr int CompletionPadding = 5;

} // namespace

class CompletionList::Delegate : public QStyledItemDelegate
{
public:
    explicit Delegate(CompletionList &list)
        : QStyledItemDelegate(&list)
        , m_list(list)
    {
    }

    QSize sizeHint(const QStyleOptionViewItem &option, const QModelIndex & /*index*/) const override
    {
        return {0, option.fontMetrics.height() + CompletionPadding};
    }

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        constexpr float CandidateTint = 0.65F;
        const Suggestion &suggestion = m_list.m_suggestions[index.row()];
        const ColourScheme &scheme = m_list.m_appearance.scheme();
        const QColor base = option.palette.color(QPalette::ToolTipBase);
        if (option.state.testFlag(QStyle::State_Selected))
            painter->fillRect(option.rect, scheme.selection);
        else if (&suggestion == &m_list.candidate())
            painter->fillRect(option.rect, mixed(base, scheme.selection, CandidateTint));

        const int side = option.fontMetrics.height();
        const QRect badge(option.rect.left() + CompletionPadding, option.rect.top() + CompletionPadding / 2, side,
                          side);
        painter->setFont(option.font);
        badgeOf(suggestion.kind, scheme).paint(*painter, badge);

        QRect rest = option.rect.adjusted(m_list.nameOffset(), 0, -CompletionPadding, 0);
        const auto draw = [&](const QString &text, Qt::Alignment side, int widest) {
            const QString shown = option.fontMetrics.elidedText(text, Qt::ElideRight, widest);
            painter->drawText(rest, static_cast<int>(side | Qt::AlignVCenter), shown);
            return option.fontMetrics.horizontalAdvance(shown);
        };
        painter->setPen(scheme.text());
        rest.setLeft(rest.left() + draw(suggestion.text, Qt::AlignLeft, rest.width()));
        painter->setPen(option.palette.color(QPalette::PlaceholderText));
        const int typeWidth =
            draw(suggestion.type, Qt::AlignRight,
                 std::max(rest.width() / 3,
                          rest.width() - side - option.fontMetrics.horizontalAdvance(suggestion.signature)));
        draw(suggestion.signature, Qt::AlignLeft, rest.width() - typeWidth - side);
    }

private:
    CompletionList &m_list;
};

CompletionList::CompletionList(const Appearance &appearance)
    : m_appearance(appearance)
    , m_documentation(new TipLabel(this, Qt::ToolTip))
{
    setAccessibleName(tr("Completions"));
    setEditTriggers(NoEditTriggers);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setUniformItemSizes(true);
    setFrameStyle(QFrame::Box | QFrame::Plain);
    m_documentation->setObjectName(u"documentation"_s);
    m_documentation->setTextFormat(Qt::PlainText);
    m_documentation->setWordWrap(true);
}

void CompletionList::setSuggestions(std::vector<Suggestion> suggestions, QStringListModel &model)
{
    // QCompleter puts in its own when it takes the list.
    if (!dynamic_cast<Delegate *>(itemDelegate()))
        setItemDelegate(new Delegate(*this));
    setFont(m_appearance.font());
    QPalette colours = TipLabel::colours();
    colours.setColor(QPalette::Base, colours.color(QPalette::ToolTipBase));
    setPalette(colours);
    QStringList texts;
    for (const Suggestion &suggestion : suggestions)
        texts.append(suggestion.text);
    model.setStringList({});
    m_suggestions = std::move(suggestions);
    model.setStringList(texts);
}

int CompletionList::nameOffset() const
{
    return fontMetrics().height() + 2 * CompletionPadding;
}

int CompletionList::widthHint() const
{
    constexpr int MostColumns = 64;
    constexpr int SpareColumns = 4;
    qsizetype columns = 0;
    for (const Suggestion &each : m_suggestions)
        columns = std::max(columns, each.text.size() + each.signature.size() + each.type.size());
    return nameOffset() + verticalScrollBar()->sizeHint().width()
           + std::min<int>(MostColumns, static_cast<int>(columns) + SpareColumns)
                 * fontMetrics().horizontalAdvance(u'x');
}

void CompletionList::showDocumentation()
{
    constexpr int Width = 380;
    if (!isVisible() || m_suggestions.empty())
        return;
    const Suggestion &shown = candidate();
    const QString declaration = (shown.type + u' ' + shown.text + shown.signature).trimmed();
    const bool isCutOff = fontMetrics().horizontalAdvance(declaration) > viewport()->width() - 2 * nameOffset();
    const QRect screenArea = screen()->availableGeometry();
    const int left =
        geometry().right() + Width < screenArea.right() ? geometry().right() : geometry().left() - Width + 1;
    m_documentation->setPalette(TipLabel::colours());
    m_documentation->setText((declaration + u"\n\n"_s + shown.documentation).trimmed());
    m_documentation->setGeometry(left, geometry().top(), Width, m_documentation->heightForWidth(Width));
    m_documentation->setVisible((isCutOff || !shown.documentation.isEmpty()) && left >= screenArea.left());
}

void CompletionList::currentChanged(const QModelIndex &current, const QModelIndex &previous)
{
    QListView::currentChanged(current, previous);
    viewport()->update();
    showDocumentation();
}

void CompletionList::hideEvent(QHideEvent *event)
{
    m_documentation->hide();
    QListView::hideEvent(event);
}

} // namespace kernelpad

#include "ui/editor/codeassistant.h"

#include "document/kernelmodel.h"
#include "editing/words.h"
#include "ide/pythonqueries.h"
#include "text/characters.h"
#include "ui/theme/tiplabel.h"

#include <QKeyEvent>
#include <QToolTip>

namespace kernelpad {
namespace {

void suggestInPython(TextModel &model, Position cursor, QObject *context,
                     const std::function<void(Suggestions)> &receive)
{
    model.whenSettled(context, [&model, cursor, context, receive] {
        const SharedAnalysis analysis = model.colouring().analysis();
        if (!analysis || cursor > analysis->source.size())
            return receive({.wantsWords = true});
        auto *watcher = new QFutureWatcher<Suggestions>(context);
        QObject::connect(watcher, &QFutureWatcherBase::finished, context,
                         [watcher, receive] { receive(watcher->result()); });
        watcher->setFuture(QtConcurrent::run(&threadsOf(Lane::General), [analysis, cursor] {
            return pythonSuggestionsAt(*analysis, narrowed(cursor));
        }));
    });
}

} // namespace

CodeAssistant::CodeAssistant(CodeEditor &editor, ClangdHub &hub, MlirServer &mlirServer)
    : QObject(&editor)
    , m_editor(editor)
    , m_hub(hub)
    , m_mlirServer(mlirServer)
    , m_revision(editor.model().revision())
{
    constexpr int PauseMs = 40;
    m_pause.setSingleShot(true);
    m_pause.setInterval(PauseMs);
    editor.suggest = std::bind_front(&CodeAssistant::suggest, this);
    editor.describers.emplace_back(std::bind_front(&CodeAssistant::describe, this));
    editor.installEventFilter(this);
    connect(&m_pause, &QTimer::timeout, this, &CodeAssistant::showSignature);
    connect(&editor, &CodeView::caretMoved, this, &CodeAssistant::followCaret);
    connect(&editor, &CodeView::scrolled, this, [this] {
        if (!m_pause.isActive())
            hideSignature();
    });
    if (const auto *pane = qobject_cast<const KernelModel *>(&editor.model())) {
        connect(&hub, &ClangdHub::pictureChanged, this, &CodeAssistant::colourKernel);
        connect(pane, &KernelModel::kernelChanged, this, &CodeAssistant::colourKernel);
    }
}

std::optional<ClangdCursor> CodeAssistant::cursorAt(Position position, std::unique_ptr<QObject> &context)
{
    context = std::make_unique<QObject>();
    ClangdSession *session = m_hub.sessionOf(m_editor.model());
    if (!session || !session->mayKnow(m_editor.model(), position))
        return std::nullopt;
    return ClangdCursor{*session, m_editor.model(), position, context.get()};
}

bool CodeAssistant::suggest(QObject *context, const std::function<void(Suggestions)> &receive)
{
    TextModel &model = m_editor.model();
    const Position caret = m_editor.caret();
    const auto span = caret > 0 ? spanAt(model.colouring(), caret - 1, QDeadlineTimer(0)) : std::nullopt;
    if (span && span->isCommentOrString() && span->style != Style::SpecialChar)
        return false;
    if (model.colouring().analysis() && model.colouring().languageAt(caret) == Language::Python) {
        suggestInPython(model, caret, context, receive);
        return true;
    }
    if (model.colouring().languageAt(caret) == Language::Mlir)
        return m_mlirServer.suggest(model, {std::min(caret, nameAt(model.colouring(), caret).begin), caret}, context,
                                    receive);
    ClangdSession *session = m_hub.sessionOf(model);
    if (!session || !session->mayKnow(model, caret))
        return false;
    askCompletions({*session, model, caret, context}, receive);
    return true;
}

QString CodeAssistant::describe(Position position)
{
    if (const auto cursor = cursorAt(position, m_describing))
        askDescription(*cursor, [this](const QString &text) { m_editor.showLateToolTip(text); });
    return {};
}

void CodeAssistant::describeAtCaret()
{
    const Position caret = m_editor.caret();
    const auto cursor = cursorAt(caret, m_describing);
    if (!cursor) {
        Q_EMIT m_editor.notice(tr("Types are known only in C++, CUDA and HIP, and only with clangd."));
        return;
    }
    askDescription(*cursor, [this, caret](const QString &text) {
        if (text.isEmpty())
            Q_EMIT m_editor.notice(tr("clangd has nothing to say about this place."));
        else if (m_editor.caret() == caret)
            QToolTip::showText(m_editor.viewport()->mapToGlobal(m_editor.rectOf(caret).bottomLeft()),
                               m_editor.appearance().codeToolTip(text), m_editor.viewport());
    });
}

void CodeAssistant::followCaret()
{
    const TextModel &model = m_editor.model();
    const bool hasEdited = std::exchange(m_revision, model.revision()) != model.revision();
    if (!m_editor.hasFocus())
        return;
    const Position caret = m_editor.caret();
    const QString before = model.text().slice({std::max<Position>(0, caret - 3), caret});
    const bool opensArgument = hasEdited && (before.endsWith(u'(') || before.endsWith(u',') || before == u"<<<");
    if (opensArgument || m_signing)
        m_pause.start();
}

void CodeAssistant::showSignature()
{
    if (const auto cursor = cursorAt(m_editor.caret(), m_signing))
        askSignature(*cursor, std::bind_front(&CodeAssistant::placeSignature, this));
    else
        hideSignature();
}

void CodeAssistant::placeSignature(const CallSignature &signature)
{
    const QRect caret = m_editor.rectOf(m_editor.caret());
    if (signature.text.isEmpty() || caret.isNull())
        return hideSignature();
    if (!m_signature) {
        m_signature = new TipLabel(m_editor.viewport());
        m_signature->setObjectName(u"signature"_s);
        m_signature->setTextFormat(Qt::RichText);
    }
    const auto part = [&signature](Range range) { return range.of(signature.text).toString().toHtmlEscaped(); };
    const Range parameter = signature.parameter;
    m_signature->setFont(m_editor.appearance().font());
    m_signature->setText(u"%1<b style=\"color:%2\">%3</b>%4<i>%5</i>"_s.arg(
        part({0, parameter.begin}), m_editor.appearance().scheme().look(Style::Function).colour.name(), part(parameter),
        part({parameter.end, lengthOf(signature.text)}),
        signature.otherCount > 0 ? tr(" and %n more", nullptr, signature.otherCount) : QString()));
    const int room = m_editor.viewport()->width();
    m_signature->setWordWrap(false);
    const int width = std::min(room, m_signature->sizeHint().width());
    m_signature->setWordWrap(width == room);
    const int height = width == room ? m_signature->heightForWidth(width) : m_signature->sizeHint().height();
    const int top = caret.top() >= height ? caret.top() - height : caret.bottom() + 1;
    m_signature->setGeometry(std::clamp(caret.left() - width / 2, 0, room - width), top, width, height);
    m_signature->show();
}

void CodeAssistant::hideSignature()
{
    if (m_signing)
        m_signing.release()->deleteLater();
    if (m_signature)
        m_signature->hide();
}

bool CodeAssistant::eventFilter(QObject * /*watched*/, QEvent *event)
{
    const bool isEscape = event->type() == QEvent::KeyPress && static_cast<QKeyEvent *>(event)->key() == Qt::Key_Escape;
    const bool isLeaving =
        event->type() == QEvent::FocusOut && static_cast<QFocusEvent *>(event)->reason() != Qt::PopupFocusReason;
    if (isEscape || isLeaving) {
        m_pause.stop();
        m_signing.reset();
        hideSignature();
    }
    return false;
}

void CodeAssistant::colourKernel()
{
    auto &pane = static_cast<KernelModel &>(m_editor.model());
    const ClangdSession *session = m_hub.sessionOf(pane);
    if (!session || !session->picture().analysis)
        return pane.setMeanings({});
    const ClangdPicture &picture = session->picture();
    if (picture.analysis != pane.analysis() || !pane.isInStep())
        return; // Those that it has move with the edits.
    const auto found = picture.meaningsInKernels.find(*pane.index());
    pane.setMeanings(found == picture.meaningsInKernels.end() ? std::vector<Meaning>() : found->second);
}

} // namespace kernelpad

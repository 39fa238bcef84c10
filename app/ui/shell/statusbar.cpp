#include "ui/shell/statusbar.h"

#include "ui/shell/clangdbutton.h"

#include <QLabel>

namespace kernelpad {

namespace {

QString placeIn(const CodeEditor &editor)
{
    if (const int cursors = countOf(editor.cursors()); cursors > 1)
        return StatusBar::tr("%n cursor(s)", nullptr, cursors);
    const Location location = editor.model().text().locationOf(editor.caret());
    const auto line = editor.model().lineNumber(location.line - 1);
    const bool hasCells = !editor.model().colouring().cells().isEmpty();
    if (!line)
        return {};
    return (hasCells ? editor.model().nameOfLine(location.line - 1) : QString::number(*line)) + u':'
           + QString::number(location.column);
}

} // namespace

StatusBar::StatusBar(Workspace &workspace)
    : m_workspace(workspace)
    , m_place(addField(tr("Line and column")))
    , m_language(addField(tr("Language at the cursor")))
    , m_encoding(addField(tr("Encoding")))
    , m_lineEnding(addField(tr("Line ending")))
{
    constexpr int NoticeMs = 8000;
    setSizeGripEnabled(false);
    auto *clangd = new ClangdButton(workspace);
    insertPermanentWidget(0, clangd);
    clangd->hide();
    // Or each move of the cursor would lay out the whole window again.
    m_place->setFixedSize(fontMetrics().horizontalAdvance(u"0000000000:00000000"_s), m_place->sizeHint().height());
    m_place->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    connect(&workspace, &Workspace::notice, this, [this](const QString &message) { showMessage(message, NoticeMs); });
    connect(&workspace, &Workspace::pageChanged, this, &QStatusBar::clearMessage);
    connect(&workspace, &Workspace::stateChanged, this, &StatusBar::refresh);
}

QLabel *StatusBar::addField(const QString &name)
{
    auto *label = new QLabel;
    label->setObjectName(name);
    label->setTextFormat(Qt::PlainText);
    label->setToolTip(name);
    label->setAccessibleDescription(name);
    label->setContentsMargins(6, 0, 6, 0);
    addPermanentWidget(label);
    return label;
}

void StatusBar::refresh()
{
    const CodeEditor *editor = m_workspace.activeEditor();
    const Document *document = m_workspace.document();
    m_place->setText(editor ? placeIn(*editor) : QString());
    m_language->setText(editor ? infoOf(editor->model().colouring().languageAt(editor->caret())).title.toString()
                               : QString());
    if (document) {
        const TextFormat &format = document->format();
        m_encoding->setText(QString::fromLatin1(format.encoding)
                            + (format.hasByteOrderMark ? tr(" with BOM") : QString()));
    } else {
        m_encoding->setText(editor ? tr("Read-only") : QString());
    }
    m_lineEnding->setText(document ? document->lineEndingName() : QString());
}

} // namespace kernelpad

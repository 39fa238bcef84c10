#include "ide/mlirserver.h"

#include "document/kernelmodel.h"
#include "ide/mlircontext.h"
#include "ide/passindex.h"
#include "text/characters.h"
#include "tools/programs.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace kernelpad {
namespace {

const QString MlirId = u"mlir"_s;

/// The server reads no file, so none need exist.
QString pathInServer(const QString &name)
{
    return u"/kernelpad/%1.mlir"_s.arg(name);
}

bool isWholeMlir(const Kernel &kernel)
{
    return kernel.language == Language::Mlir && !kernel.text.has(Origin::Placeholder) && !kernel.isGuess
           && (kernel.isFile || kernel.call >= 0);
}

/// Empty if the error is about something else.
QString unknownDialectIn(const QString &message)
{
    static const QRegularExpression unknown(
        uR"([Dd]ialect [`'](\w+)' (?:not found|is unknown)|[#!]"?(\w+)\W.*unregistered dialect|(unregistered) dialect)"_s);
    const auto match = unknown.match(message);
    return match.captured(match.lastCapturedIndex());
}

/// A test may hold errors on purpose, and says so in the same part of the file.
bool expectsErrorsAround(QStringView text, Offset place)
{
    constexpr QStringView Separator = u"\n// -----";
    const qsizetype begin = std::max<qsizetype>(0, text.lastIndexOf(Separator, place));
    return Range{narrowed(begin), findOrEnd(text, Separator, place + 1)}.of(text).contains(u"expected-error");
}

Suggestions suggestionsIn(const QJsonValue &reply, const QString &start)
{
    Suggestions suggestions{.wantsWords = true};
    for (const auto &entry : reply[u"items"].toArray()) {
        const QJsonObject item = entry.toObject();
        const QString label = item[u"label"].toString();
        const QString detail = item[u"detail"].toString();
        using enum Suggestion::Kind;
        const auto kind = detail == u"operation"   ? Function
                          : detail == u"dialect"   ? Module
                          : label.startsWith(u'%') ? Variable
                                                   : Keyword;
        suggestions.items.push_back(
            {.text = label.startsWith(start) ? label : start + label, .kind = kind, .type = detail});
    }
    // Values come in the order of their scopes, but operations in none.
    if (start.endsWith(u'.'))
        std::ranges::sort(suggestions.items, {}, &Suggestion::text);
    return suggestions;
}

} // namespace

MlirServer::MlirServer()
    : m_search([this](const QString &program) { takeProgram(program); }, Lane::Compiler)
{
    constexpr int PauseMs = 300; // Half-typed code is not worth a complaint.
    m_pause.setSingleShot(true);
    m_pause.setInterval(PauseMs);
    connect(&m_pause, &QTimer::timeout, this, &MlirServer::synchronise);
}

void MlirServer::setFront(Checker *checker, const QString &chosen)
{
    if (checker == m_checker && chosen == m_chosen)
        return;
    if (m_checker) {
        report({}, {});
        m_checker->document().disconnect(this);
        m_checker->document().analyser().disconnect(this);
    }
    m_checker = checker;
    m_chosen = chosen;
    m_program.reset();
    m_search.cancel();
    startSoon();
    if (checker) {
        connect(&checker->document(), &TextModel::edited, this, &MlirServer::startSoon);
        connect(&checker->document(), &TextModel::settled, this, &MlirServer::startSoon);
        connect(&checker->document().analyser(), &Analyser::analysisReplaced, this, &MlirServer::startSoon);
    }
}

void MlirServer::startSoon()
{
    m_sent.reset();
    m_awaited.clear();
    m_pause.start();
}

void MlirServer::synchronise()
{
    Document *document = m_checker ? &m_checker->document() : nullptr;
    if (!document || !document->isSettled())
        return;
    SharedAnalysis analysis = document->analysis();
    if (mayBeTest(*document) && PassIndex::of(*document).passes().empty())
        analysis =
            CompileRequest::analysisOfWholeFile(document->text().slice(document->text().whole()), Language::Mlir);
    if (!analysis || std::ranges::none_of(analysis->kernels, isWholeMlir))
        return report({}, {});
    if (!m_program) {
        m_search.start([chosen = m_chosen, folder = QFileInfo(document->path()).path()] {
            const auto installed = chosen.isEmpty() ? findLlvmProgram(u"mlir-lsp-server"_s, folder) : std::nullopt;
            return installed ? installed->path : chosen;
        });
    } else if (m_program->isEmpty()) {
        report({}, tr("No lint finds a problem. For errors in the MLIR as you type, install mlir-lsp-server."));
    } else if (!m_server || m_runningProgram != *m_program) {
        m_runningProgram = *m_program;
        m_server = std::make_unique<lsp::Server>(*m_program, QStringList{u"--log=error"_s});
        connect(m_server.get(), &lsp::Server::ready, this, &MlirServer::synchronise);
        connect(m_server.get(), &lsp::Server::diagnosed, this, &MlirServer::takeDiagnostics);
        connect(m_server.get(), &lsp::Server::ended, this, &MlirServer::takeEnd);
    } else if (m_server->isReady()) {
        sendTexts(analysis);
    }
}

void MlirServer::takeProgram(const QString &program)
{
    m_program = program;
    synchronise();
}

void MlirServer::sendTexts(const SharedAnalysis &analysis)
{
    m_sent = analysis;
    m_found.clear();
    m_gap.clear();
    m_awaited.clear();
    for (int index = 0; index < countOf(analysis->kernels); ++index) {
        if (!isWholeMlir(analysis->kernels[index]))
            continue;
        const QString path = pathInServer(QString::number(m_awaited.size()));
        m_awaited.emplace(path, index);
        m_server->setText(path, MlirId, analysis->kernels[index].text.string());
    }
}

void MlirServer::takeDiagnostics(const QString &path, const QJsonArray &diagnostics)
{
    constexpr int ErrorSeverity = 1;
    const auto awaited = m_awaited.extract(path);
    if (!awaited || !m_checker)
        return;
    const Kernel &kernel = m_sent->kernels[awaited.mapped()];
    const IndexedText text(kernel.text.string());
    const QString name = QFileInfo(m_runningProgram).fileName();
    for (const auto &entry : diagnostics) {
        const QJsonObject diagnostic = entry.toObject();
        const QString message = diagnostic[u"message"].toString();
        const Range range = lsp::rangeOf(text, diagnostic[u"range"]);
        if (const QString dialect = unknownDialectIn(message); !dialect.isEmpty()) {
            m_gap = tr("%1 does not know all dialects here (%2), and so has not checked all of the MLIR.")
                        .arg(name, dialect);
        } else if (!expectsErrorsAround(text.string(), range.begin)) {
            const bool isError = diagnostic[u"severity"].toInt() == ErrorSeverity;
            m_found.push_back(
                {kernel.text.toSource(range), isError ? Severity::Error : Severity::Warning, name, message});
        }
    }
    if (m_awaited.empty())
        report(m_found, m_gap);
}

/// It is started again with the next edit.
void MlirServer::takeEnd(const QString &cause)
{
    m_server.release()->deleteLater();
    m_awaited.clear();
    if (m_checker)
        report({}, tr("%1 %2, so the MLIR is not checked.").arg(QFileInfo(m_runningProgram).fileName(), cause));
}

void MlirServer::report(Problems problems, const QString &caveat)
{
    m_checker->setLive(Checker::Reporter::MlirServer, std::move(problems));
    m_checker->setLiveCaveat(Checker::Reporter::MlirServer, caveat);
}

bool MlirServer::suggest(const TextModel &model, Extent typed, QObject *context,
                         const std::function<void(Suggestions)> &receive)
{
    const auto *pane = qobject_cast<const KernelModel *>(&model);
    const bool isOfFront = m_checker && &m_checker->document() == (pane ? pane->document() : &model);
    const auto mlir = isOfFront && m_server && m_server->isReady() && m_program == m_runningProgram
                          ? MlirContext::at(model, typed.end)
                          : std::nullopt;
    const QString word = model.text().slice(typed);
    const QString before = mlir ? mlir->inputBeforeCursor() : QString();
    if (before.isEmpty() || !before.endsWith(word))
        return false;
    // The server completes only right after a sigil or a dialect's dot, or where a name would begin.
    const QString start =
        word.first(word.contains(u'.') ? word.indexOf(u'.') + 1 : int(isOneOf(characterAt(word, 0), u"%^#!")));
    const IndexedText text(before.chopped(word.size()) + start);
    const QString path = pathInServer(u"completion"_s);
    m_server->setText(path, MlirId, text.string());
    m_server->ask(path, u"textDocument/completion"_s, {{u"position"_s, lsp::positionOf(text, lengthOf(text.string()))}},
                  [start, receive, context = QPointer(context)](const lsp::Reply &reply) {
                      if (context)
                          receive(suggestionsIn(reply ? *reply : QJsonValue(), start));
                  });
    return true;
}

} // namespace kernelpad

#pragma once

#include "ide/checker.h"
#include "ide/suggestion.h"
#include "lsp/server.h"

#include <QPointer>

namespace kernelpad {

/// mlir-lsp-server, or a dialect's own, for the document in front: its errors and its completions.
class MlirServer : public QObject
{
    Q_OBJECT

public:
    MlirServer();

    /// The checker is null if there is no document, or no server is wanted. Without a chosen program, the installed
    /// mlir-lsp-server is used.
    void setFront(Checker *checker, const QString &chosen);
    /// For the name that begins at a place of the MLIR. If it returns true, it answers later, unless the context has
    /// gone.
    bool suggest(const TextModel &model, Extent typed, QObject *context,
                 const std::function<void(Suggestions)> &receive);

private:
    void startSoon();
    void synchronise();
    void takeProgram(const QString &program);
    void sendTexts(const SharedAnalysis &analysis);
    void takeDiagnostics(const QString &path, const QJsonArray &diagnostics);
    void takeEnd(const QString &cause);
    void report(Problems problems, const QString &caveat);

    QPointer<Checker> m_checker;
    QString m_chosen;
    std::optional<QString> m_program; ///< Empty if there is none; nothing until that has been looked for.
    std::unique_ptr<lsp::Server> m_server;
    QString m_runningProgram;
    SharedAnalysis m_sent;            ///< Null once the text has changed.
    std::map<QString, int> m_awaited; ///< The kernel of each file that has not been diagnosed yet.
    Problems m_found;
    QString m_gap;
    QTimer m_pause;
    Background<QString> m_search;
};

} // namespace kernelpad

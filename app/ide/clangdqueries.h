#pragma once

#include "ide/clangdsession.h"
#include "ide/suggestion.h"

namespace kernelpad {

/// A cursor in a document or in one of its kernels, and who waits for answers about it.
struct ClangdCursor {
    ClangdSession &session;
    TextModel &model;
    Position position;
    QObject *context;
};

/// One way to make the call that a cursor is in.
struct CallSignature {
    QString text;
    Range parameter; ///< The part of the text that is for the argument at the cursor.
    int otherCount = 0;
};

/// A place in a header.
struct HeaderPlace {
    QString path;
    Location location;
};

// Each calls its receiver once, unless the context has gone. Without an answer, that gets an empty value.

void askCompletions(const ClangdCursor &cursor, const std::function<void(Suggestions)> &receive);
void askSignature(const ClangdCursor &cursor, const std::function<void(CallSignature)> &receive);
/// Plain text with the type, the value and the documentation.
/// A declaration and, after an empty line, what else there is to say.
void askDescription(const ClangdCursor &cursor, const std::function<void(QString)> &receive);

using FoundDefinition = std::variant<std::monostate, Target, HeaderPlace>;
/// A function that the kernel only declares has none.
void askDefinition(const ClangdCursor &cursor, const std::function<void(FoundDefinition)> &receive);

/// Why clangd would not rename the symbol to that, such as a keyword; empty if it has no objection.
void askObjectionToName(const ClangdCursor &cursor, const QString &name, const std::function<void(QString)> &receive);

} // namespace kernelpad

#pragma once

#include "ui/editor/codeeditor.h"

class QCompleter;

namespace kernelpad {

class CompletionList;

/// Offers what could complete the word being typed, and takes the keys for that.
class CompletionPopup : public QObject
{
    Q_OBJECT

public:
    explicit CompletionPopup(CodeEditor &editor);

    void request();
    /// Whether the key was for the list.
    bool takeKey(const QKeyEvent &event);
    /// After the editor has had a key.
    void followKey(const QKeyEvent &event, bool hasEdited);

private:
    /// What is known, or on its way, for one word.
    struct Offer {
        Position begin = 0;
        bool isAsked = false;
        QString letters; ///< Those that it was looked up for.
        std::optional<Suggestions> suggestions;
        std::unique_ptr<QObject> question; ///< Only while an answer is awaited.
    };

    bool isOpen() const;
    Extent typed() const;
    bool followsAccess() const;
    void offerIfWelcome();
    void lookUp();
    void take(Suggestions suggestions);
    std::vector<Suggestion> matching() const;
    void show();
    void place();
    void close();
    void insert(const QString &word);

    CodeEditor &m_editor;
    QCompleter *m_completer = nullptr; ///< Made when first needed.
    CompletionList *m_list = nullptr;
    std::optional<Offer> m_offer;
    QTimer m_pause;
};

} // namespace kernelpad

#pragma once

#include "ide/tuner.h"
#include "ui/editor/editorpanel.h"

#include <QPointer>

namespace kernelpad {

/// Shows a tuner's listing, and links its instructions with the lines of the source's editor, both ways.
class ListingView : public QObject
{
    Q_OBJECT

public:
    explicit ListingView(Appearance &appearance);
    ~ListingView() override;

    EditorPanel &panel() const { return *m_panel; }
    /// Both may be null.
    void link(Tuner *tuner, CodeEditor *source);
    void setShowsDirectives(bool shows);

    /// That of the function which the cursors are in; empty if there is none.
    QString symbol() const { return m_listing.symbols.value(m_function); }
    QString summary() const { return m_function < 0 ? QString() : m_listing.summaryOf(m_function); }
    /// Puts both cursors at its start.
    void goTo(const KernelResources &kernel);

Q_SIGNALS:
    void functionChanged();

private:
    void takeListing();
    void setFunction(int function);
    void followSource();
    void followListing();
    void showHeading();
    void showCounts();
    std::optional<Position> sourceOf(const Listing::Line &line) const;
    int functionAt(Position source) const;

    FixedText m_text;
    std::unique_ptr<EditorPanel> m_panel; ///< Declared after the text, so that it goes first.
    QPointer<Tuner> m_tuner;
    QPointer<CodeEditor> m_source;
    Listing m_listing;
    std::map<int, int> m_counts; ///< By line of the compiled text.
    int m_function = -1;
    bool m_showsDirectives = false;
    bool m_isLeading = false;
};

} // namespace kernelpad

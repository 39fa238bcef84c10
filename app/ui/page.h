#pragma once

#include "document/document.h"
#include "ui/editorpanel.h"

namespace kernelpad {

class Checker;

/// What a tab holds.
class Page : public QWidget
{
    Q_OBJECT

public:
    virtual QString title() const = 0;
    /// Empty if no file is behind it.
    virtual QString path() const { return {}; }
    /// Null unless it can be edited.
    virtual Document *document() const { return nullptr; }
    virtual Checker *checker() const { return nullptr; }
    virtual EditorPanel &panel() const = 0;
    CodeEditor &editor() const { return panel().editor(); }

    virtual Location location() const { return editor().model().text().locationOf(editor().caret()); }
    virtual void goTo(Location location)
    {
        editor().select(Selection::at(editor().model().text().offsetOf(location)), CodeView::Scroll::ToCentre);
    }
    /// Called when the file may have changed.
    virtual void checkDisk() {}

Q_SIGNALS:
    /// The title, the path or the modified state has changed.
    void changed();

protected:
    void fillWith(QWidget *content);
};

} // namespace kernelpad

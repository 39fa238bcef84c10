#pragma once

#include "document/document.h"
#include "ui/editor/editorpanel.h"

namespace kernelpad {

class Checker;

/// What a tab holds. Two pages may show the same document, one on each side of a split.
class Page : public QWidget
{
    Q_OBJECT

public:
    virtual QString title() const = 0;
    /// Empty if no file is behind it.
    virtual QString path() const { return {}; }
    /// The path from whose folder the relative ones in its text start.
    virtual QString locationBase() const { return path(); }
    /// Null unless it can be edited.
    virtual Document *document() const { return nullptr; }
    virtual Checker *checker() const { return nullptr; }
    virtual EditorPanel &panel() const = 0;
    CodeEditor &editor() const { return panel().editor(); }

    /// Where the cursor is, or where it is waiting to go.
    Location location() const;
    /// Selects so many code units from there. A line that has not been read yet is waited for, unless the user moves
    /// the cursor meanwhile.
    void goTo(Location location, Position length = 0);
    /// Its file and where in it, as they are kept between runs and given on the command line. In a data set, the line
    /// is the number of a record.
    FilePlace place() const;
    void goToPlace(const FilePlace &place, Position length = 0);
    /// Called when the file may have changed.
    virtual void checkDisk() {}

Q_SIGNALS:
    /// The title, the path or the modified state has changed.
    void changed();
    void contentChanged();

protected:
    void fillWith(QWidget *content);

private:
    struct Destination {
        Location location;
        Position length = 0;
        Cursors cursorsThen;
    };

    bool isWaiting() const;
    void goIfLoaded();

    std::optional<Destination> m_destination;
};

} // namespace kernelpad

#pragma once

#include "text/range.h"

#include <map>
#include <memory>

namespace kernelpad {

/// A place in a document, and in one of its kernels if that shows it better.
struct Target {
    Position source = 0;
    int kernel = -1;
    Offset inKernel = 0;
};

struct Symbol {
    enum class Kind : quint8 {
        Kernel,
        DeviceFunction,
        HostFunction,
        Function,
        Class,
        Module,
        Pass,
        Namespace,
        Struct,
        Type,
        Field,
        Constant,
        Variable,
        Macro
    };

    QString name;
    Target target;
    Position end = 0; ///< Of its body.
    int line = 0;     ///< Of its name, from 0.
    int parent = -1;  ///< The index of the symbol that it lies in.
    quint16 depth = 0;
    Kind kind = Kind::Function;

    QString kindName() const;
};

/// Many short names in one string, which spares each its own allocation.
class NameList
{
public:
    /// Returns its index.
    int append(QStringView name);
    QStringView operator[](int index) const;
    void squeeze();

private:
    QString m_text;
    std::vector<Offset> m_ends;
};

/// The symbols of a part of a text. It counts from its own start and depends on nothing outside, so it holds good until
/// that very part is edited.
struct Stretch {
    /// A Symbol in half the room.
    struct Entry {
        int name = 0;
        Offset at = 0;
        Offset end = 0;
        int line = 0;
        int parent = -1;
        int kernel = -1;
        Offset inKernel = 0;
        quint16 depth = 0;
        Symbol::Kind kind = Symbol::Kind::Function;
    };
    /// Here each symbol of an earlier stretch ends that is indented as far as this, or further.
    struct Closer {
        Offset at;
        int indent;
    };
    struct Open {
        int entry;
        int indent;
    };

    Position length = 0;
    int lineCount = 0;
    std::vector<Entry> entries;
    NameList names;
    std::vector<Closer> closers;
    std::vector<Open> open; ///< Those that do not end within it, the outermost first.
    std::vector<Symbol> declarations;
    std::vector<Range> locationTables;
};

/// By where they start.
using Stretches = std::map<Position, std::shared_ptr<const Stretch>>;

/// Symbols in the order of their text. It shares the stretches, so an edit of a large text costs no copy of them.
class SymbolList
{
public:
    SymbolList() = default;
    /// They follow each other from the start of the text.
    explicit SymbolList(const Stretches &stretches);
    /// They are in order, and know their parents.
    explicit SymbolList(const std::vector<Symbol> &symbols);

    int size() const { return m_size; }
    bool empty() const { return m_size == 0; }
    Symbol operator[](int index) const;
    QStringView nameOf(int index) const;
    std::vector<Symbol> toVector() const;
    /// The index of the first symbol at a place or after it.
    int firstFrom(Position place) const;
    /// The indices of the symbols that begin before a place and reach beyond it, the outermost first.
    std::vector<int> around(Position place) const;

private:
    struct Part {
        std::shared_ptr<const Stretch> stretch;
        Position begin = 0;
        int firstLine = 0;
        int firstIndex = 0;
        std::vector<int> outer; ///< The symbols that are open at its start.
    };

    const Part &partOf(int index) const;

    std::vector<Part> m_parts;
    std::map<int, Position> m_lateEnds; ///< Of the symbols that reach beyond their stretch.
    int m_size = 0;
};

} // namespace kernelpad

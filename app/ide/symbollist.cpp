#include "ide/symbollist.h"

#include "text/translation.h"

namespace kernelpad {
namespace {

Stretches asOneStretch(const std::vector<Symbol> &symbols)
{
    auto stretch = std::make_shared<Stretch>();
    stretch->entries.reserve(symbols.size());
    for (const Symbol &symbol : symbols) {
        stretch->entries.push_back({.name = stretch->names.append(symbol.name),
                                    .at = narrowed(symbol.target.source),
                                    .end = narrowed(symbol.end),
                                    .line = symbol.line,
                                    .parent = symbol.parent,
                                    .kernel = symbol.target.kernel,
                                    .inKernel = symbol.target.inKernel,
                                    .depth = symbol.depth,
                                    .kind = symbol.kind});
    }
    return {{0, std::move(stretch)}};
}

} // namespace

QString Symbol::kindName() const
{
    switch (kind) {
    case Kind::Kernel: return tr("kernel");
    case Kind::DeviceFunction: return tr("device");
    case Kind::HostFunction: return tr("host");
    case Kind::Function: return tr("function");
    case Kind::Class: return tr("class");
    case Kind::Module: return tr("module");
    case Kind::Pass: return tr("pass");
    case Kind::Namespace: return tr("namespace");
    case Kind::Struct: return tr("struct");
    case Kind::Type: return tr("type");
    case Kind::Field: return tr("field");
    case Kind::Constant: return tr("constant");
    case Kind::Variable: return tr("variable");
    case Kind::Macro: return tr("macro");
    }
    Q_UNREACHABLE();
}

int NameList::append(QStringView name)
{
    m_text += name;
    m_ends.push_back(lengthOf(m_text));
    return countOf(m_ends) - 1;
}

QStringView NameList::operator[](int index) const
{
    return Range{index == 0 ? 0 : m_ends[index - 1], m_ends[index]}.of(m_text);
}

void NameList::squeeze()
{
    m_text.squeeze();
    m_ends.shrink_to_fit();
}

SymbolList::SymbolList(const Stretches &stretches)
{
    std::vector<Stretch::Open> open;
    Position end = 0;
    int line = 0;
    m_parts.reserve(stretches.size());
    for (const auto &[begin, stretch] : stretches) {
        Part part{stretch, begin, line, m_size};
        for (const Stretch::Open &outer : open)
            part.outer.push_back(outer.entry);
        m_parts.push_back(std::move(part));
        for (const Stretch::Closer &closer : stretch->closers) {
            for (; !open.empty() && open.back().indent >= closer.indent; open.pop_back())
                m_lateEnds[open.back().entry] = begin + closer.at;
        }
        for (const Stretch::Open &own : stretch->open)
            open.push_back({m_size + own.entry, own.indent});
        m_size += countOf(stretch->entries);
        line += stretch->lineCount;
        end = begin + stretch->length;
    }
    for (const Stretch::Open &unclosed : open)
        m_lateEnds[unclosed.entry] = end;
}

SymbolList::SymbolList(const std::vector<Symbol> &symbols)
    : SymbolList(asOneStretch(symbols))
{
}

const SymbolList::Part &SymbolList::partOf(int index) const
{
    return *std::prev(std::ranges::upper_bound(m_parts, index, {}, &Part::firstIndex));
}

Symbol SymbolList::operator[](int index) const
{
    const Part &part = partOf(index);
    const Stretch::Entry &entry = part.stretch->entries[index - part.firstIndex];
    const auto lateEnd = m_lateEnds.find(index);
    Symbol symbol{.name = part.stretch->names[entry.name].toString(),
                  .target = {part.begin + entry.at, entry.kernel, entry.inKernel},
                  .end = lateEnd == m_lateEnds.end() ? part.begin + entry.end : lateEnd->second,
                  .line = part.firstLine + entry.line,
                  .depth = entry.depth,
                  .kind = entry.kind};
    for (const int outer : part.outer) {
        if (m_lateEnds.at(outer) <= symbol.target.source)
            break;
        symbol.parent = outer;
        ++symbol.depth;
    }
    if (entry.parent >= 0)
        symbol.parent = part.firstIndex + entry.parent;
    return symbol;
}

QStringView SymbolList::nameOf(int index) const
{
    const Part &part = partOf(index);
    return part.stretch->names[part.stretch->entries[index - part.firstIndex].name];
}

std::vector<Symbol> SymbolList::toVector() const
{
    std::vector<Symbol> symbols;
    symbols.reserve(m_size);
    for (int index = 0; index < m_size; ++index)
        symbols.push_back((*this)[index]);
    return symbols;
}

int SymbolList::firstFrom(Position place) const
{
    const auto next = std::ranges::upper_bound(m_parts, place, {}, &Part::begin);
    if (next == m_parts.begin())
        return 0;
    const Part &part = *std::prev(next);
    const std::vector<Stretch::Entry> &entries = part.stretch->entries;
    const auto found = std::ranges::lower_bound(entries, place - part.begin, {}, &Stretch::Entry::at);
    return part.firstIndex + static_cast<int>(found - entries.begin());
}

std::vector<int> SymbolList::around(Position place) const
{
    std::vector<int> chain;
    for (int index = firstFrom(place) - 1; index >= 0;) {
        const Symbol symbol = (*this)[index];
        if (place < symbol.end)
            chain.insert(chain.begin(), index);
        index = symbol.parent;
    }
    return chain;
}

} // namespace kernelpad

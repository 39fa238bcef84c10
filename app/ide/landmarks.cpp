#include "ide/landmarks.h"

#include "cpp/declarations.h"
#include "ide/lineskimmer.h"
#include "ir/banner.h"
#include "ir/lineforms.h"
#include "ir/locations.h"
#include "text/characters.h"
#include "text/translation.h"

#include <QRegularExpression>

namespace kernelpad {
namespace {

using Role = Landmark::Role;

/// About as much is read again after an edit.
constexpr Position StretchLength = 256LL * 1024;
/// A pass lies around all that it prints.
constexpr int BeyondTheMargin = -1;

/// Numbers the names of one stretch.
class NameTable
{
public:
    int numberOf(const QString &name)
    {
        if (!m_numbers.contains(name)) {
            m_numbers.insert(name, countOf(m_names));
            m_names.append(name);
        }
        return m_numbers.value(name);
    }
    const QStringList &names() const { return m_names; }

private:
    QHash<QString, int> m_numbers;
    QStringList m_names;
};

std::optional<Landmark> mlirLandmarkIn(QStringView line, NameTable &names)
{
    const Offset indent = lengthOf(indentationOf(line));
    if (characterAt(line, indent) == u'}')
        return Landmark{.at = indent + 1, .indent = indent};
    if (const auto banner = ir::bannerIn(line))
        return Landmark{.name = names.numberOf(banner->pass),
                        .indent = BeyondTheMargin,
                        .role = Role::Opener,
                        .kind = Symbol::Kind::Pass};
    if (ir::separatesInputs(line))
        return Landmark{.indent = BeyondTheMargin};
    const auto unit = ir::unitIn(line);
    if (!unit)
        return std::nullopt;
    return Landmark{.name = names.numberOf(unit->name.of(line).toString()),
                    .nameAt = unit->name.begin,
                    .indent = indent,
                    .role = unit->hasBody ? Role::Opener : Role::Leaf,
                    .kind = unit->isFunction ? Symbol::Kind::Function : Symbol::Kind::Module};
}

std::optional<Landmark> pythonLandmarkIn(QStringView line, NameTable &names)
{
    static const QRegularExpression definition(uR"(^\s*(?:async\s+)?(?:def|(class))\s+(?<name>\w+)\s*[(:\[])"_s,
                                               QRegularExpression::UseUnicodePropertiesOption);
    const Offset indent = lengthOf(indentationOf(line));
    const QStringView code = line.sliced(indent);
    if (code.isEmpty() || isOneOf(code.front(), u"#)"))
        return std::nullopt;
    const bool mayDefine = code.startsWith(u"def") || code.startsWith(u"class") || code.startsWith(u"async");
    const auto match = mayDefine ? definition.match(line.toString()) : QRegularExpressionMatch();
    if (!match.hasMatch())
        return Landmark{.indent = indent};
    return Landmark{.name = names.numberOf(match.captured(u"name")),
                    .nameAt = static_cast<Offset>(match.capturedStart(u"name")),
                    .indent = indent,
                    .role = Role::Opener,
                    .kind = match.hasCaptured(1) ? Symbol::Kind::Class : Symbol::Kind::Function};
}

/// Adds lines to the runs, the last of which they may continue.
void appendRun(std::vector<Range> &runs, Range lines)
{
    if (!runs.empty() && runs.back().end == lines.begin)
        runs.back().end = lines.end;
    else
        runs.push_back(lines);
}

/// Takes the lines that start in an extent.
Stretch stretchOfLines(const Buffer &text, Extent starts, Language language)
{
    Stretch stretch;
    NameTable names;
    // Most closers close nothing that is of interest. What may be open before the stretch is not known, though.
    int deepestOpen = std::numeric_limits<int>::max();
    std::vector<int> opened;
    LineSkimmer lines(text, text.lineAt(starts.begin));
    for (; stretch.length < starts.length(); ++stretch.lineCount) {
        const auto line = lines.next();
        if (!line)
            break;
        const Offset start = narrowed(stretch.length);
        stretch.length = std::min(line->extent.end + 1, text.length()) - starts.begin;
        if (language == Language::Mlir && ir::isLocationAlias(line->text))
            appendRun(stretch.locationTables, Range::at(stretch.lineCount, 1));
        auto landmark =
            language == Language::Mlir ? mlirLandmarkIn(line->text, names) : pythonLandmarkIn(line->text, names);
        if (!landmark)
            continue;
        const int indent = landmark->indent;
        const bool closesOwn = std::erase_if(opened, [indent](int outer) { return outer >= indent; }) > 0;
        if (landmark->role == Role::Closer && !closesOwn && indent > deepestOpen)
            continue;
        deepestOpen = std::min(deepestOpen, indent - 1);
        if (landmark->role == Role::Opener)
            opened.push_back(indent);
        landmark->line = stretch.lineCount;
        landmark->at += start;
        landmark->nameAt += start;
        stretch.landmarks.push_back(*landmark);
    }
    stretch.names = names.names();
    return stretch;
}

void appendFunction(Stretch &stretch, const CppFunction &function, int line)
{
    Symbol::Kind kind = Symbol::Kind::HostFunction;
    if (function.kind == CppFunction::Kind::Kernel)
        kind = Symbol::Kind::Kernel;
    else if (function.kind == CppFunction::Kind::Device)
        kind = Symbol::Kind::DeviceFunction;
    stretch.landmarks.push_back({.name = countOf(stretch.names),
                                 .at = function.whole.begin,
                                 .nameAt = function.nameRange.begin,
                                 .line = line,
                                 .role = function.isDefinition ? Role::Opener : Role::Declaration,
                                 .kind = kind});
    stretch.names.append(function.name);
    if (function.isDefinition)
        stretch.landmarks.push_back({.at = function.whole.end});
}

/// It ends after a function, where the next can be read without knowing what came before: at a known stretch if it can.
Result<Stretch> stretchOfCpp(const Buffer &text, Position begin, const Stretches &known, const Progress &progress)
{
    constexpr Position LongestWindow = 256 * Megabyte;
    const int firstLine = text.lineAt(begin);
    const auto linesBefore = [&](Offset offset) { return text.lineAt(begin + offset) - firstLine; };
    for (Position length = StretchLength; length <= LongestWindow && !progress.isCancelled(); length *= 4) {
        const Extent window = Extent::at(begin, length).clampedTo(text.whole());
        const bool isLast = window.end == text.length();
        Stretch stretch;
        for (const CppFunction &function : scanDeclarations(text.slice(window)).functions) {
            if (!isLast && function.whole.end == window.length())
                break; // It may go on.
            appendFunction(stretch, function, linesBefore(function.nameRange.begin));
            stretch.length = function.whole.end;
            stretch.lineCount = linesBefore(function.whole.end);
            if (known.contains(begin + stretch.length))
                return stretch;
        }
        if (isLast)
            stretch.length = window.length();
        if (stretch.length > 0)
            return stretch;
    }
    return Error{tr("No function ends within %1 MB of line %2, so the rest was not read.")
                     .arg(LongestWindow / Megabyte)
                     .arg(firstLine + 1)};
}

} // namespace

Survey survey(const Buffer &text, Language language, const Stretches &known, Progress &progress)
{
    Survey result;
    const bool isByLines = language == Language::Mlir || language == Language::Python;
    if (!isByLines && !isCFamily(language))
        return result;
    for (Position at = 0; at < text.length() && progress.report(double(at) / double(text.length()));) {
        const auto next = known.lower_bound(at);
        const Position nextKnown = next == known.end() ? text.length() : next->first;
        if (nextKnown == at) {
            result.stretches.emplace_hint(result.stretches.end(), *next);
            at += next->second->length;
            continue;
        }
        auto stretch = isByLines ? stretchOfLines(text, {at, std::min(at + StretchLength, nextKnown)}, language)
                                 : stretchOfCpp(text, at, known, progress);
        result.gap = stretch ? text.fault() : stretch.error();
        if (result.gap)
            break;
        stretch->landmarks.shrink_to_fit();
        const Position begin = std::exchange(at, at + stretch->length);
        result.stretches.emplace(begin, std::make_shared<const Stretch>(std::move(*stretch)));
    }
    return result;
}

SymbolTable tableOf(const Survey &survey)
{
    struct Open {
        int symbol;
        int indent;
    };
    SymbolTable table{.gap = survey.gap};
    std::size_t symbols = 0;
    for (const auto &[begin, stretch] : survey.stretches)
        symbols += stretch->landmarks.size() - std::ranges::count(stretch->landmarks, Role::Closer, &Landmark::role);
    table.symbols.reserve(symbols);
    std::vector<Open> open;
    Position end = 0;
    int line = 0;
    for (const auto &[begin, stretch] : survey.stretches) {
        for (const Landmark &landmark : stretch->landmarks) {
            for (; !open.empty() && open.back().indent >= landmark.indent; open.pop_back())
                table.symbols[open.back().symbol].end = begin + landmark.at;
            if (landmark.role == Role::Closer)
                continue;
            std::vector<Symbol> &list = landmark.role == Role::Declaration ? table.declarations : table.symbols;
            list.push_back({.name = stretch->names[landmark.name],
                            .target = {begin + landmark.nameAt},
                            .end = begin + landmark.nameAt,
                            .line = line + landmark.line,
                            .parent = open.empty() ? -1 : open.back().symbol,
                            .depth = static_cast<quint16>(open.size()),
                            .kind = landmark.kind});
            if (landmark.role == Role::Opener)
                open.push_back({countOf(list) - 1, landmark.indent});
        }
        for (const Range lines : stretch->locationTables)
            appendRun(table.locationTables, lines.shifted(line));
        line += stretch->lineCount;
        end = begin + stretch->length;
    }
    for (const Open &unclosed : open)
        table.symbols[unclosed.symbol].end = end;
    table.symbols.shrink_to_fit();
    return table;
}

} // namespace kernelpad

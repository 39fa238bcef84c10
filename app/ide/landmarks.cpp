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

/// A place where a symbol starts or ends. What lies within what follows from the indentation.
struct Landmark {
    enum class Role : quint8 {
        Opener,      ///< Defines a symbol whose body follows.
        Leaf,        ///< Defines a symbol without one.
        Declaration, ///< Names a function that is defined elsewhere.
        Closer,
    };

    QString name = {};
    Offset at = 0; ///< Where each open symbol ends that is indented as far as this, or further.
    Offset nameAt = 0;
    int indent = 0;
    Role role = Role::Closer;
    Symbol::Kind kind = Symbol::Kind::Function;
};

using Role = Landmark::Role;

/// About as much is read again after an edit.
constexpr Position StretchLength = 256LL * 1024;
/// A pass lies around all that it prints.
constexpr int BeyondTheMargin = -1;

class StretchBuilder
{
public:
    /// The line is that of the name.
    void add(const Landmark &landmark, int line);

    Stretch stretch;

private:
    void close(Offset at, int indent);

    QHash<QString, int> m_names; ///< A dump repeats them.
};

void StretchBuilder::close(Offset at, int indent)
{
    for (; !stretch.open.empty() && stretch.open.back().indent >= indent; stretch.open.pop_back())
        stretch.entries[stretch.open.back().entry].end = at;
    if (stretch.closers.empty() || indent < stretch.closers.back().indent)
        stretch.closers.push_back({at, indent});
}

void StretchBuilder::add(const Landmark &landmark, int line)
{
    close(landmark.at, landmark.indent);
    if (landmark.role == Role::Declaration)
        stretch.declarations.push_back({.name = landmark.name,
                                        .target = {landmark.nameAt},
                                        .end = landmark.nameAt,
                                        .line = line,
                                        .kind = landmark.kind});
    if (landmark.role != Role::Opener && landmark.role != Role::Leaf)
        return;
    if (!m_names.contains(landmark.name))
        m_names.insert(landmark.name, stretch.names.append(landmark.name));
    stretch.entries.push_back({.name = m_names.value(landmark.name),
                               .at = landmark.nameAt,
                               .end = landmark.nameAt,
                               .line = line,
                               .parent = stretch.open.empty() ? -1 : stretch.open.back().entry,
                               .depth = static_cast<quint16>(stretch.open.size()),
                               .kind = landmark.kind});
    if (landmark.role == Role::Opener)
        stretch.open.push_back({countOf(stretch.entries) - 1, landmark.indent});
}

std::optional<Landmark> mlirLandmarkIn(QStringView line)
{
    const Offset indent = lengthOf(indentationOf(line));
    if (characterAt(line, indent) == u'}')
        return Landmark{.at = indent + 1, .indent = indent};
    if (const auto banner = ir::bannerIn(line))
        return Landmark{
            .name = banner->pass, .indent = BeyondTheMargin, .role = Role::Opener, .kind = Symbol::Kind::Pass};
    if (ir::separatesInputs(line))
        return Landmark{.indent = BeyondTheMargin};
    const auto unit = ir::unitIn(line);
    if (!unit)
        return std::nullopt;
    return Landmark{.name = unit->name.of(line).toString(),
                    .nameAt = unit->name.begin,
                    .indent = indent,
                    .role = unit->hasBody ? Role::Opener : Role::Leaf,
                    .kind = unit->isFunction ? Symbol::Kind::Function : Symbol::Kind::Module};
}

std::optional<Landmark> pythonLandmarkIn(QStringView line)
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
    return Landmark{.name = match.captured(u"name"),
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
    StretchBuilder builder;
    Stretch &stretch = builder.stretch;
    LineSkimmer lines(text, text.lineAt(starts.begin));
    for (; stretch.length < starts.length(); ++stretch.lineCount) {
        const auto line = lines.next();
        if (!line)
            break;
        const Offset start = narrowed(stretch.length);
        stretch.length = std::min(line->extent.end + 1, text.length()) - starts.begin;
        if (language == Language::Mlir && ir::isLocationAlias(line->text))
            appendRun(stretch.locationTables, Range::at(stretch.lineCount, 1));
        auto landmark = language == Language::Mlir ? mlirLandmarkIn(line->text) : pythonLandmarkIn(line->text);
        if (!landmark)
            continue;
        landmark->at += start;
        landmark->nameAt += start;
        builder.add(*landmark, stretch.lineCount);
    }
    return std::move(stretch);
}

void appendFunction(StretchBuilder &builder, const CppFunction &function, int line)
{
    Symbol::Kind kind = Symbol::Kind::HostFunction;
    if (function.kind == CppFunction::Kind::Kernel)
        kind = Symbol::Kind::Kernel;
    else if (function.kind == CppFunction::Kind::Device)
        kind = Symbol::Kind::DeviceFunction;
    builder.add({.name = function.name,
                 .at = function.whole.begin,
                 .nameAt = function.nameRange.begin,
                 .role = function.isDefinition ? Role::Opener : Role::Declaration,
                 .kind = kind},
                line);
    builder.add({.at = function.whole.end}, line);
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
        StretchBuilder builder;
        Stretch &stretch = builder.stretch;
        for (const CppFunction &function : scanDeclarations(text.slice(window)).functions) {
            if (!isLast && function.whole.end == window.length())
                break; // It may go on.
            appendFunction(builder, function, linesBefore(function.nameRange.begin));
            stretch.length = function.whole.end;
            stretch.lineCount = linesBefore(function.whole.end);
            if (known.contains(begin + stretch.length))
                return std::move(stretch);
        }
        if (isLast)
            stretch.length = window.length();
        if (stretch.length > 0)
            return std::move(stretch);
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
        stretch->entries.shrink_to_fit();
        stretch->names.squeeze();
        const Position begin = std::exchange(at, at + stretch->length);
        result.stretches.emplace(begin, std::make_shared<const Stretch>(std::move(*stretch)));
    }
    return result;
}

SymbolTable tableOf(const Survey &survey)
{
    SymbolTable table{.symbols = SymbolList(survey.stretches), .gap = survey.gap};
    int line = 0;
    for (const auto &[begin, stretch] : survey.stretches) {
        for (Symbol declaration : stretch->declarations) {
            declaration.target.source += begin;
            declaration.end += begin;
            declaration.line += line;
            table.declarations.push_back(std::move(declaration));
        }
        for (const Range lines : stretch->locationTables)
            appendRun(table.locationTables, lines.shifted(line));
        line += stretch->lineCount;
    }
    return table;
}

} // namespace kernelpad

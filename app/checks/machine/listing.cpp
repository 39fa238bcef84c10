#include "checks/machine/listing.h"

#include "checks/logs/diagnostics.h"
#include "checks/logs/latefailures.h"
#include "checks/machine/resources.h"
#include "text/characters.h"
#include "text/translation.h"

#include <QRegularExpression>

namespace kernelpad {
namespace {

using Role = Listing::Role;
using Kind = Listing::Kind;

/// How one kind of machine code is written. Each pattern is for a line without its indentation.
struct Dialect {
    QRegularExpression file;        ///< An entry of the table of files: its number and its name.
    QRegularExpression place;       ///< Matches once for each level of inlining, with a file and a line.
    QRegularExpression start;       ///< Of a function, with its symbol.
    QRegularExpression end;         ///< Of a function; it is tried on the whole line.
    QRegularExpression instruction; ///< Captures it from its name on.
    QRegularExpression label;
    QRegularExpression dropped;
    QRegularExpression kinds; ///< One group for each kind, in the order of KindsOfGroups.
};

constexpr std::array KindsOfGroups{Kind::Other, Kind::Tensor, Kind::Barrier, Kind::Local, Kind::Global, Kind::Shared};

const Dialect &dialectOf(Language language)
{
    using Pattern = QRegularExpression;
    static const Dialect ptx{
        Pattern(uR"re(^\s*\.file\s+(\d+)\s+"([^"]*)")re"_s, Pattern::MultilineOption),
        Pattern(uR"((?|(?:^\.loc|inlined_at)\s+(\d+)\s+(\d+)|@\[ ([^\s:]+):(\d+)))"_s),
        Pattern(uR"(^(?:\.(?:visible|weak)\s+)?\.(?:entry|func)\s+(?:\([^)]*\)\s*)?([\w$]+))"_s),
        Pattern(uR"(^;$)"_s),
        Pattern(uR"(^(?:\{\s*(?:\.reg[^;]*;\s*)*)?(?:@!?%?\w+\s+)?([a-z]\w*(?![\w:]).*))"_s),
        Pattern(uR"(^[\w$]+:)"_s),
        Pattern(uR"(^\.file\s)"_s),
        Pattern(uR"(^(?:(mma|(?:wmma|wgmma|tcgen05)\.mma)|(m?bar(?:rier)?\.)|(?=(?:ld|st|atom|red|cp|wmma|prefetch)))"
                uR"((?:(\S*\.local)|(\S*\.global)|(\S*\.shared|\w\wmatrix))))"_s)};
    static const Dialect sass{
        Pattern(uR"((?!))"_s),
        Pattern(uR"re((?:^//## File|inlined at) "([^"]*)", line (\d+))re"_s),
        Pattern(uR"(^\.text\.(\S+):)"_s),
        Pattern(uR"(^//-----)"_s),
        Pattern(uR"(^/\*[0-9a-f]+\*/\s+(?:@!?\w+\s+)?(?!NOP)([A-Z].*))"_s),
        Pattern(uR"(^(?:\.L|\$)\S+:)"_s),
        Pattern(uR"((?!))"_s),
        Pattern(
            uR"(^(?:(\w*MMA)|(BAR|SYNCS|UCGABAR_\w+)|(LDL|STL)|(LDG|STG|ATOMG|REDG?|LDGSTS|UTMALDG|UTMASTG|UBLKCP)|)"
            uR"((LDSM?|STSM?|ATOMS))\b)"_s)};
    static const Dialect amd{
        Pattern(uR"re(^\s*\.file\s+(\d+)\s+(?:"[^"]*"\s+)?"([^"]*)")re"_s, Pattern::MultilineOption),
        Pattern(uR"((?|^\.loc\s+(\d+)\s+(\d+)|@\[ ([^\s:]+):(\d+)))"_s),
        Pattern(uR"(^\.type\s+([^,]+),@function)"_s),
        Pattern(uR"(^\.Lfunc_end)"_s),
        Pattern(uR"(^([a-z]+_\w+(?![\w:]).*))"_s),
        Pattern(uR"(^\.LBB\w+:)"_s),
        Pattern(uR"(^\.(?:file\s|Ltmp|cfi_))"_s),
        Pattern(uR"(^(?:(v_s?(?:mfma|wmma))|(s_barrier)|(scratch_|buffer_(?:load|store).*s\[0:3\])|)"
                uR"(((?:global|flat)_|buffer_(?:load|store|atomic))|(ds_(?!b?permute|swizzle))))"_s)};
    return language == Language::Ptx ? ptx : language == Language::Sass ? sass : amd;
}

class ListingReader
{
public:
    ListingReader(const QString &output, Language language, const QString &fileName)
        : m_dialect(dialectOf(language))
        , m_fileName(fileName)
        , m_listing{language}
    {
        for (const auto &match : m_dialect.file.globalMatch(output)) {
            if (baseNameOf(match.capturedView(2)) == fileName)
                m_ownNumbers.append(match.captured(1));
        }
    }

    void read(const QString &line)
    {
        const QString statement = line.trimmed();
        ++m_lineInOutput;
        if (readPlace(statement) || statement.contains(m_dialect.dropped))
            return;
        if (const auto start = m_dialect.start.match(statement); start.hasMatch())
            startFunction(start.captured(1));
        else if (line.contains(m_dialect.end))
            m_function = -1;
        Listing::Line &added = m_listing.lines.emplace_back(
            Listing::Line{.text = line, .function = m_function, .lineInOutput = m_lineInOutput});
        if (m_function >= 0)
            classify(added, statement);
    }

    Listing take() { return std::move(m_listing); }

private:
    /// Of several places before one instruction, the innermost that is in the user's file counts.
    bool readPlace(const QString &statement)
    {
        bool isPlace = false;
        bool mayMove = !m_isPlaced || m_listing.language != Language::Sass;
        for (const auto &match : m_dialect.place.globalMatch(statement)) {
            if (!std::exchange(isPlace, true) && mayMove)
                m_calls.clear();
            const bool isOwn =
                m_ownNumbers.contains(match.capturedView(1)) || baseNameOf(match.capturedView(1)) == m_fileName;
            const int line = match.capturedView(2).toInt();
            if (isOwn && line > 0 && !m_calls.contains(line - 1))
                m_calls.append(line - 1);
            if (mayMove && isOwn) {
                // Line 0 is for what the optimiser has made of several.
                m_sourceLine = line > 0 ? std::optional(line - 1) : std::nullopt;
                m_isPlaced = true;
                mayMove = false;
            }
        }
        return isPlace;
    }

    void startFunction(const QString &symbol)
    {
        if (!m_listing.symbols.contains(symbol))
            m_listing.symbols.append(symbol);
        m_function = static_cast<int>(m_listing.symbols.indexOf(symbol));
        m_sourceLine.reset();
        m_calls.clear();
        m_isPlaced = m_isUnfinished = false;
        const QString heading = u"%1 %2"_s.arg(infoOf(m_listing.language).lineComment, readableName(symbol));
        m_listing.lines.push_back({heading, Role::Heading, Kind::Other, m_function});
    }

    void classify(Listing::Line &line, const QString &statement)
    {
        const auto instruction = m_dialect.instruction.match(statement);
        if (m_isUnfinished) {
            line.role = Role::Continuation;
        } else if (instruction.hasMatch()) {
            line.role = Role::Instruction;
            const auto kind = m_dialect.kinds.match(instruction.captured(1));
            line.kind = kind.hasMatch() ? KindsOfGroups.at(kind.lastCapturedIndex()) : Kind::Other;
        } else {
            line.role = statement.contains(m_dialect.label) ? Role::Label : Role::Directive;
            return;
        }
        line.sourceLine = m_sourceLine;
        line.calls = m_calls;
        m_isPlaced = false;
        m_isUnfinished = m_listing.language == Language::Ptx && !statement.contains(u';');
    }

    const Dialect &m_dialect;
    QString m_fileName;
    QStringList m_ownNumbers;
    Listing m_listing;
    int m_function = -1;
    std::optional<int> m_sourceLine;
    QList<int> m_calls;
    int m_lineInOutput = -1;
    bool m_isPlaced = false;     ///< The next instruction has been given a place.
    bool m_isUnfinished = false; ///< The last one goes on in the next line.
};

/// A parameter or a static variable is named as within its function.
QString withReadableNames(const QString &text)
{
    static const QRegularExpression symbol(uR"(\b_Z\w+?(?:_(param_\d+))?\b)"_s);
    QString readable;
    qsizetype done = 0;
    for (const auto &match : symbol.globalMatch(text)) {
        readable += text.sliced(done, match.capturedStart() - done);
        if (match.lastCapturedIndex() == 1)
            readable += match.captured(1);
        else if (match.capturedView().startsWith(u"_ZZ"))
            readable += demangled(match.captured()).section(u"::"_s, -1);
        else
            readable += readableName(match.captured());
        done = match.capturedEnd();
    }
    return readable + text.sliced(done);
}

QString titleOf(Kind kind)
{
    switch (kind) {
    case Kind::Other: break;
    case Kind::Global: return tr("%1 global");
    case Kind::Shared: return tr("%1 shared");
    case Kind::Local: return tr("%1 local");
    case Kind::Tensor: return tr("%1 tensor core");
    case Kind::Barrier: return tr("%1 barrier");
    }
    return tr("%1 other");
}

} // namespace

Listing Listing::of(const QString &output, Language language, const QString &fileName)
{
    static const QRegularExpression debugTables(uR"(^\s*\.section\s+\.debug_)"_s, QRegularExpression::MultilineOption);
    ListingReader reader(output, language, fileName);
    for (const QString &line : output.left(output.indexOf(debugTables)).split(u'\n'))
        reader.read(line);
    return reader.take();
}

QString Listing::firstFileIn(const QString &output, Language language)
{
    return dialectOf(language).file.match(output).captured(2);
}

Listing Listing::tidied() const
{
    static const QRegularExpression address(uR"(^\s*/\*[0-9a-f]+\*/)"_s);
    Listing tidy{language, {}, symbols};
    std::optional<Line> heading; // One of a mere declaration is followed by nothing.
    for (Line line : lines) {
        if (line.role == Role::Heading)
            heading = line;
        if (line.role == Role::Heading || line.role == Role::Directive)
            continue;
        if (heading && !tidy.lines.empty())
            tidy.lines.push_back({.function = tidy.lines.back().function});
        if (heading)
            tidy.lines.push_back(*std::exchange(heading, {}));
        line.text = withReadableNames(line.text.remove(address).simplified());
        if (line.role != Role::Label)
            line.text.prepend(line.role == Role::Instruction ? u"    " : u"        ");
        tidy.lines.push_back(std::move(line));
    }
    return tidy;
}

QString Listing::text() const
{
    QString all;
    for (const Line &line : lines)
        all += line.text + u'\n';
    return all;
}

QString Listing::summaryOf(int function) const
{
    std::map<Kind, int> counts;
    int total = 0;
    for (const Line &line : lines) {
        if (line.function == function && line.role == Role::Instruction) {
            ++counts[line.kind];
            ++total;
        }
    }
    counts.erase(Kind::Other);
    QStringList parts;
    for (const auto &[kind, count] : counts)
        parts.append(titleOf(kind).arg(count));
    const QString all = tr("%n instruction(s)", nullptr, total);
    return parts.empty() ? all : u"%1: %2"_s.arg(all, parts.join(u", "));
}

std::map<int, int> Listing::instructionCounts(int function) const
{
    std::map<int, std::map<int, int>> byFunction;
    for (const Line &line : lines) {
        if (line.role == Role::Instruction && line.sourceLine)
            ++byFunction[line.function][*line.sourceLine];
    }
    std::map<int, int> counts = byFunction[function];
    for (const auto &[other, more] : byFunction) {
        // What one instance of a template leaves out is not to be filled in from another.
        const bool isNamesake =
            function >= 0 && bareName(readableName(symbols[other])) == bareName(readableName(symbols[function]));
        if (!isNamesake)
            counts.insert(more.begin(), more.end());
    }
    return counts;
}

} // namespace kernelpad

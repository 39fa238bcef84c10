#include "checks/logs/diagnostics.h"

#include "text/characters.h"

#include <QRegularExpression>

namespace kernelpad {
namespace {

Offset offsetOfColumn(QStringView line, int column, bool countsBytes)
{
    constexpr int TabWidth = 8;
    Offset at = 0;
    for (int passed = 0; at < line.size() && passed < column - 1;) {
        const QStringView character = line.mid(at, line[at].isHighSurrogate() ? 2 : 1);
        passed = countsBytes          ? passed + countOf(character.toUtf8())
                 : character == u"\t" ? (passed / TabWidth + 1) * TabWidth
                                      : passed + 1;
        at += lengthOf(character);
    }
    return at;
}

/// Where the caret points, if the line reads the same as the quoted one up to there, or from there on.
std::optional<Offset> offsetOfCaret(QStringView line, const Diagnostic &diagnostic)
{
    if (!diagnostic.caret || QStringView(diagnostic.excerpt).left(*diagnostic.caret).contains(u"//"))
        return std::nullopt;
    const QString essence = essenceOf(line);
    const QString before = essenceOf(QStringView(diagnostic.excerpt).left(*diagnostic.caret));
    const QString after = essenceOf(QStringView(diagnostic.excerpt).mid(*diagnostic.caret));
    qsizetype toPass = essence.startsWith(before)                    ? before.size()
                       : !after.isEmpty() && essence.endsWith(after) ? essence.size() - after.size()
                                                                     : -1;
    if (toPass < 0)
        return std::nullopt;
    const Offset at = skipWhile(line, 0, [&toPass](QChar c) { return c.isSpace() || toPass-- > 0; });
    return after.isEmpty() ? skipBackWhile(line, at, isBlank) : at;
}

std::optional<Offset> offsetOfQuotedName(QStringView line, const QString &message)
{
    static const QRegularExpression quoted(uR"(["'‘](\w+)["'’])"_s);
    for (const auto &match : quoted.globalMatch(message)) {
        const QStringView name = match.capturedView(1);
        for (Offset at = findOrEnd(line, name, 0); at < line.size(); at = findOrEnd(line, name, at + 1)) {
            if (wordAt(line, at).length() == name.size())
                return at;
        }
    }
    return std::nullopt;
}

} // namespace

QString essenceOf(QStringView line)
{
    // nvcc quotes the text after the preprocessor, where these keywords have become attributes.
    static const QRegularExpression attribute(uR"(__attribute__\(\((global|device|host|shared|constant)\)\))"_s);
    QString essence = line.first(findOrEnd(line, u"//", 0)).toString();
    if (essence.contains(u"__attribute__"))
        essence.replace(attribute, uR"(__\1__)"_s);
    return essence.removeIf([](QChar c) { return c.isSpace(); });
}

QString noteOfHeader(QStringView path, int line)
{
    return u" (in %1:%2)"_s.arg(baseNameOf(path), QString::number(line));
}

DiagnosticMapper::DiagnosticMapper(const Kernel &kernel, QString fileName, int linesBefore)
    : m_kernel(kernel)
    , m_text(kernel.text.string())
    , m_fileName(std::move(fileName))
    , m_linesBefore(linesBefore)
{
}

const LogPlace *DiagnosticMapper::ownPlace(const Diagnostic &diagnostic) const
{
    const auto isOwn = [this](const LogPlace &place) { return baseNameOf(place.file) == m_fileName; };
    const auto found = std::ranges::find_if(diagnostic.trail, isOwn);
    return isOwn(diagnostic.place) ? &diagnostic.place : found == diagnostic.trail.end() ? nullptr : &*found;
}

/// The line with the quoted text: the numbered one or, if the source has been edited since, the nearest.
std::optional<int> DiagnosticMapper::lineQuoted(const Diagnostic &diagnostic) const
{
    constexpr int ShortestDistinct = 8;
    constexpr int Furthest = 500;
    const QString wanted = essenceOf(diagnostic.excerpt);
    const int numbered = diagnostic.place.line - 1 - m_linesBefore;
    // A line such as } is everywhere, and proves nothing but in its own place.
    const int reach = wanted.size() < ShortestDistinct ? 0 : Furthest;
    for (int step = 0; !wanted.isEmpty() && step <= 2 * reach; ++step) {
        const int line = numbered + (step % 2 == 0 ? step / 2 : -(step + 1) / 2);
        if (line >= 0 && line < m_text.lineCount() && essenceOf(m_text.line(line)) == wanted)
            return line;
    }
    return std::nullopt;
}

DiagnosticMapper::Fit DiagnosticMapper::fitOf(const Diagnostic &diagnostic) const
{
    const LogPlace *place = ownPlace(diagnostic);
    if (!place)
        return Fit::Elsewhere;
    if (place == &diagnostic.place && lineQuoted(diagnostic))
        return Fit::Confirmed;
    // A placeholder may stand for any number of lines.
    const int line = place->line - 1 - m_linesBefore;
    if (line > m_text.lineCount())
        return Fit::Contradicted;
    if (place != &diagnostic.place || diagnostic.excerpt.trimmed().isEmpty() || line < 0 || line == m_text.lineCount())
        return Fit::Possible;
    // Macros, hipify and filled-in placeholders change a line, but leave some of its words.
    static const QRegularExpression word(uR"(\w+)"_s);
    const QStringView text = m_text.line(line);
    int shared = 0;
    int total = 0;
    for (const auto &match : word.globalMatch(text.first(findOrEnd(text, u"//", 0)).toString())) {
        shared += diagnostic.excerpt.contains(match.capturedView()) ? 1 : 0;
        ++total;
    }
    constexpr int ShortestTelling = 3;
    return (total > 0 && 2 * shared >= total) || essenceOf(diagnostic.excerpt).size() < ShortestTelling
               ? Fit::Possible
               : Fit::Contradicted;
}

Range DiagnosticMapper::rangeIn(int line, const LogPlace &place, const Diagnostic &diagnostic) const
{
    const QStringView text = m_text.line(line);
    const bool isDirect = &place == &diagnostic.place;
    std::optional<Offset> column = isDirect ? offsetOfCaret(text, diagnostic) : std::nullopt;
    // Hipify keeps lines but not columns.
    if (!column && (place.column == 0 || m_linesBefore > 0))
        column = offsetOfQuotedName(text, diagnostic.message);
    if (!column && place.column > 0)
        column = offsetOfColumn(text, place.column, diagnostic.countsBytes);
    if (!column)
        return Range{lengthOf(indentationOf(text)), lengthOf(text)}.shifted(m_text.lineStart(line));
    const Offset end = std::max(skipWhile(text, *column, isWordCharacter), std::min(*column + 1, lengthOf(text)));
    return Range{*column, end}.shifted(m_text.lineStart(line));
}

Problem DiagnosticMapper::problemOf(const Diagnostic &diagnostic, const QStringList &files) const
{
    const LogPlace &place = *ownPlace(diagnostic);
    const bool isDirect = &place == &diagnostic.place;
    const int line = (isDirect ? lineQuoted(diagnostic) : std::nullopt)
                         .value_or(std::clamp(place.line - 1 - m_linesBefore, 0, m_text.lineCount() - 1));
    const Range range = rangeIn(line, place, diagnostic);
    Problem problem{m_kernel.text.toSource(range), diagnostic.severity, diagnostic.code, diagnostic.message};
    const Piece *piece = m_kernel.text.pieceAt(range.begin);
    problem.gist = isDirect ? QString() : diagnostic.message;
    if (!isDirect)
        problem.message += noteOfHeader(diagnostic.place.file, diagnostic.place.line);
    else if (piece && piece->origin == Origin::File)
        problem.message +=
            noteOfHeader(files[piece->index], piece->lineInFile + line + 1 - m_text.lineAt(piece->range.begin));
    return problem;
}

} // namespace kernelpad

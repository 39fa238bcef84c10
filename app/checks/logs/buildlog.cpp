#include "checks/logs/buildlog.h"

#include "checks/logs/latefailures.h"
#include "files/lineprefix.h"
#include "files/textformat.h"
#include "text/characters.h"

#include <QRegularExpression>
#include <QSet>

namespace kernelpad {
namespace {

/// Longer lines are command lines, of which only the start matters.
constexpr int LongestLine = 8000;
/// Each error gets a copy of the places that led to it, of which the two ends matter.
constexpr int LongestTrail = 64;

void extend(std::vector<LogPlace> &trail, const LogPlace &place)
{
    if (countOf(trail) >= LongestTrail)
        trail.erase(trail.begin() + LongestTrail / 2);
    trail.push_back(place);
}

/// mlir-opt counts lines from the start of each part of a split file: "within split at FILE:5 offset :4:23: ".
QString withWholeFileLine(const QString &line)
{
    static const QRegularExpression split(
        uR"(within split at (?<file>.+?):(?<part>\d{1,9}) offset :(?<line>\d{1,9}))"_s);
    const auto match = split.match(line);
    if (!match.hasMatch())
        return line;
    const int number = match.capturedView(u"part").toInt() + match.capturedView(u"line").toInt() - 1;
    return line.first(match.capturedStart()) + match.captured(u"file") + u':' + QString::number(number)
           + line.sliced(match.capturedEnd());
}

/// PoCL and Clang's OpenCL library put the place second: "error: FILE:3:5: message".
QString withPlaceFirst(QString line)
{
    static const QRegularExpression late(uR"(^(error|warning): (\S+\.cl:\d+:\d+)(?: <Spelling=[^>]*>)?: )"_s);
    return line.replace(late, uR"(\2: \1: )"_s);
}

QString withoutPrefix(const QString &line)
{
    // With the bar of GCC's quotation after it, pytest's E would pass for the name of a container.
    static const QRegularExpression margin(uR"((?<!\S)(?:E {3,11}(?=\S)|E {7}))"_s);
    QString storage;
    const auto match = margin.match(line);
    if (match.hasMatch() && bareLine(QStringView(line).first(match.capturedStart()), storage).isEmpty())
        return line.sliced(match.capturedEnd());
    return bareLine(line, storage).toString();
}

QStringList linesOf(QString log)
{
    static const QRegularExpression colour(
        uR"((?:\x1b|\\x1b|\\u001b|\\033)(?:\[[0-9;?]*[A-Za-z]|\]8;[^\a\x1b]*(?:\a|\x1b\\)))"_s);
    static const QRegularExpression escaped(uR"(\\([n'"\\t]))"_s);
    static const QRegularExpression bareCaret(uR"(^[ ~]*\^~*$)"_s);
    log.replace(QChar::Nbsp, u' '); // As copied from a web page.
    normaliseLineEndings(log.remove(colour));
    QStringList lines;
    QString previous;
    for (QString &line : log.split(u'\n')) {
        // A caret with no prefix points into a line with none, even if that starts like one, as in "45: ^bb2".
        if (!lines.empty() && line.contains(bareCaret))
            lines.back() = previous;
        previous = line;
        // The repr() of an exception, or a notebook's JSON, has a whole log on one line.
        if (line.count(u"\\n"_s) > 1 && line.contains(u"error")) {
            line.replace(u"\\\\"_s, u"\x01"_s)
                .replace(u"\\n"_s, u"\n"_s)
                .replace(u"\\t"_s, u"\t"_s)
                .replace(escaped, u"\\1"_s)
                .replace(u'\x01', u'\\');
            for (const QString &part : line.split(u'\n'))
                lines.append(withoutPrefix(part));
        } else {
            lines.append(withoutPrefix(line));
        }
    }
    return lines;
}

/// FILE:LINE:COLUMN, FILE(LINE), FILE(LINE,COLUMN) or "FILE":LINE:COLUMN. A name starts after the last space, unless
/// it is an absolute path that starts the line or follows a colon, a quote or "from".
const QString PlacePattern = uR"re((?|(?:^\s*|(?<=: |"|from ))((?:[A-Za-z]:[\\/]|/)(?:[^\s:'"]| (?![-/]))+?)|)re"
                             uR"re((?:^|(?<=[\s'"(]))([^\s:'"()]+(?::[\\/][^\s:'"()]+)?)))re"
                             uR"re("?(?|:(\d+)(?::(\d+))?|\((\d+)(?:,(\d+))?\)))re"_s;

LogPlace placeOf(const QRegularExpressionMatch &match)
{
    constexpr int FileGroup = 1;
    constexpr int LineGroup = 2;
    constexpr int ColumnGroup = 3;
    return {match.captured(FileGroup).replace(u'\\', u'/'), match.capturedView(LineGroup).toInt(),
            match.capturedView(ColumnGroup).toInt()};
}

class Parser
{
public:
    /// It reads only what compilers say unless it is given a reader for the rest.
    std::vector<Diagnostic> parse(const QStringList &lines, LateFailureReader *late = nullptr);

private:
    void noteBuild(const QString &line);
    bool readPlacedLine(const QString &line);
    void readExcerpt(const QString &previous, const QString &line);

    std::vector<Diagnostic> m_found;
    std::vector<LogPlace> m_instantiations; ///< GCC names these once, before all errors in them.
    std::vector<LogPlace> m_includes;
    QString m_module;
    bool m_isClang = false;
    bool m_takesExcerpt = false;
    bool m_isInIncludes = false;
    bool m_hasNotedContext = false;
    std::size_t m_firstOfCommand = 0;
    int m_followingNotes = 0;
};

void Parser::noteBuild(const QString &line)
{
    static const QRegularExpression module(uR"((?:building extension \\?'|-DTORCH_EXTENSION_NAME=)(\w+))"_s);
    static const QRegularExpression clangCount(uR"(\d+ errors? generated)"_s);
    if (const auto match = module.match(line); match.hasMatch())
        m_module = match.captured(1);
    if (line.contains(u" -c ") && line.contains(u" -o ")) {
        m_isClang = line.contains(u"clang") || line.contains(u"hipcc");
        m_firstOfCommand = m_found.size();
        m_includes.clear();
        m_instantiations.clear();
    } else if (line.contains(clangCount)) {
        for (; m_firstOfCommand < m_found.size(); ++m_firstOfCommand)
            m_found[m_firstOfCommand].countsBytes = true;
    } else if (line.contains(u": In ") || line.contains(u": At global scope")) {
        m_instantiations.clear();
    }
}

bool Parser::readPlacedLine(const QString &line)
{
    static const QRegularExpression headline(
        PlacePattern
        + uR"(\)? ?: +(?:(?:fatal |catastrophic )?(?<kind>error|warning|note|remark)(?: #?[\w-]+)?: )?)"
          uR"((?<text>.*))"_s);
    static const QRegularExpression include(uR"((?:included|^\s+) from )"_s + PlacePattern);
    static const QRegularExpression nvccStep(uR"(\bat line (\d+)(?: of (?:.* )?(\S+))?\s*$)"_s);
    const auto included = include.match(line);
    const bool wasInIncludes = std::exchange(m_isInIncludes, included.hasMatch());
    if (m_isInIncludes) {
        if (!wasInIncludes)
            m_includes.clear();
        m_takesExcerpt = false;
        extend(m_includes, placeOf(included));
        return true;
    }
    if (const auto match = nvccStep.match(line); match.hasMatch() && !m_found.empty() && !line.contains(u"error")) {
        Diagnostic &last = m_found.back();
        const QString file = match.hasCaptured(2) ? match.captured(2)
                             : last.trail.empty() ? last.place.file
                                                  : last.trail.back().file;
        extend(last.trail, {file, match.capturedView(1).toInt()});
        return true;
    }
    const auto match = headline.match(line);
    if (!match.hasMatch())
        return false;
    const QStringView kind = match.capturedView(u"kind");
    const QString message = match.captured(u"text").trimmed();
    const bool isMlirError = kind.isEmpty() && line.contains(u"error: \"");
    m_takesExcerpt = false;
    if (kind == u"error" || kind == u"warning" || isMlirError) {
        Diagnostic diagnostic{placeOf(match), kind == u"warning" ? Severity::Warning : Severity::Error, message,
                              m_instantiations};
        // Clang leaves out the notes of an error that is in the same instantiation as the one before.
        m_hasNotedContext =
            m_hasNotedContext && m_instantiations.empty() && m_found.back().place.file == diagnostic.place.file;
        if (m_hasNotedContext) {
            diagnostic.trail.clear();
            for (const LogPlace &place : m_found.back().trail)
                extend(diagnostic.trail, place);
        }
        for (const LogPlace &place : m_includes)
            extend(diagnostic.trail, place);
        diagnostic.countsBytes = m_isClang;
        diagnostic.module = m_module;
        m_found.push_back(std::move(diagnostic));
        m_followingNotes = 0;
        m_takesExcerpt = true;
    } else if (kind.isEmpty() && message.contains(u"required ")) {
        extend(m_instantiations, placeOf(match));
    } else if (!m_found.empty()
               && (message == u"here" || message.startsWith(u"in ") || message.startsWith(u"while "))) {
        std::vector<LogPlace> &trail = m_found.back().trail;
        if (m_followingNotes == LongestTrail)
            trail[m_followingNotes - 1] = placeOf(match);
        else
            trail.insert(trail.begin() + m_followingNotes++, placeOf(match));
        m_hasNotedContext |= message.startsWith(u"in instantiation");
    }
    return true;
}

void Parser::readExcerpt(const QString &previous, const QString &line)
{
    static const QRegularExpression caretLine(uR"(^(\s*\| ?)?[\s~]*(\^)[~\s]*$)"_s);
    const auto match = m_takesExcerpt ? caretLine.match(line) : QRegularExpressionMatch();
    if (!match.hasMatch())
        return;
    const qsizetype margin = match.capturedLength(1);
    m_found.back().excerpt = previous.mid(margin);
    m_found.back().caret = static_cast<int>(match.capturedStart(2) - margin);
    m_takesExcerpt = false;
}

std::vector<Diagnostic> Parser::parse(const QStringList &lines, LateFailureReader *late)
{
    QString previous;
    for (const QString &whole : lines) {
        const QString line = withPlaceFirst(withWholeFileLine(whole.left(LongestLine)));
        noteBuild(line);
        static const QRegularExpression quotedSource(uR"(^\s*\d* \|)"_s);
        const bool isQuoted = line.contains(quotedSource);
        if (auto failure = late && !isQuoted ? late->read(line) : std::nullopt) {
            if (failure->module.isEmpty() && failure->code != u"run")
                failure->module = m_module;
            m_found.push_back(std::move(*failure));
            m_takesExcerpt = false;
            m_followingNotes = 0;
        } else if (isQuoted || !readPlacedLine(line)) {
            readExcerpt(previous, line);
        }
        previous = line;
    }
    // A traceback repeats the log, and nvcc repeats an error for each architecture.
    QSet<QString> seen;
    std::erase_if(m_found, [&seen](const Diagnostic &each) {
        QString key = each.place.file + QString::number(each.place.line) + u':' + QString::number(each.place.column)
                      + each.message + each.symbol;
        if (!each.trail.empty())
            key += QString::number(each.trail.back().line);
        const qsizetype before = seen.size();
        seen.insert(key);
        return seen.size() == before;
    });
    return std::move(m_found);
}

} // namespace

std::vector<Diagnostic> parseBuildLog(QString log)
{
    return Parser().parse(linesOf(std::move(log)));
}

std::vector<Diagnostic> failuresIn(QString log)
{
    LateFailureReader late;
    std::vector<Diagnostic> found = Parser().parse(linesOf(std::move(log)), &late);
    std::erase_if(found, [](const Diagnostic &each) { return each.severity != Severity::Error; });
    if (!std::ranges::all_of(found, &Diagnostic::isConsequence))
        std::erase_if(found, [](const Diagnostic &each) { return each.isConsequence; });
    return found;
}

std::optional<TracebackFrame> tracebackFrameIn(const QString &line)
{
    static const QRegularExpression frame(uR"re(^\s*\KFile (?|"([^"<][^"]*)", line (\d{1,9})|(/[^:]+):(\d{1,9})))re"_s);
    const auto match = frame.match(line);
    if (!match.hasMatch())
        return std::nullopt;
    const Range range{static_cast<Offset>(match.capturedStart()), static_cast<Offset>(match.capturedEnd())};
    return TracebackFrame{range, {match.captured(1), match.capturedView(2).toInt()}};
}

} // namespace kernelpad

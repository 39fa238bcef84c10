#include "checks/lints/filechecklints.h"

#include "checks/lints/lints.h"
#include "checks/lints/slips.h"
#include "text/translation.h"

#include <QRegularExpression>

namespace kernelpad {
namespace {

const QStringList CheckSuffixes = u"NEXT SAME NOT DAG LABEL EMPTY"_s.split(u' ');

QSet<QString> firstCapturesOf(const QRegularExpression &pattern, const QString &text)
{
    QSet<QString> captures;
    for (const auto &match : pattern.globalMatch(text))
        captures.insert(match.captured(1));
    return captures;
}

/// With their continuations joined, and the definitions that they may use.
QString commandsIn(const QString &text)
{
    static const QRegularExpression command(uR"(\b(?:RUN|(?:RE)?DEFINE):(.*))"_s);
    QString commands;
    for (const auto &match : command.globalMatch(text))
        commands += match.capturedView(1).trimmed().toString() + u'\n';
    return commands.replace(u"\\\n"_s, u" "_s);
}

using Prefixes = QSet<QString>;

/// For each run of FileCheck. Nothing if one is made by a substitution.
std::vector<Prefixes> prefixesEnabledBy(const QString &commands)
{
    static const QRegularExpression invocation(uR"(FileCheck\b[^|\n]*)"_s);
    static const QRegularExpression option(uR"re(-check-prefix(?:es)?[= ]+["']?([^\s"']+))re"_s);
    const auto prefixesIn = [](const QString &text) {
        const QStringList listed = firstCapturesOf(option, text).values().join(u',').split(u',', Qt::SkipEmptyParts);
        return Prefixes(listed.begin(), listed.end());
    };
    Prefixes ofDefinitions = prefixesIn(commands);
    if (ofDefinitions.values().join(QChar()).contains(u'%'))
        return {};
    std::vector<Prefixes> runs;
    for (const auto &match : invocation.globalMatch(commands))
        runs.push_back(match.captured().contains(option) ? prefixesIn(match.captured()) : Prefixes{u"CHECK"_s});
    for (const Prefixes &run : runs)
        ofDefinitions -= run;
    // Nothing tells which run those go to.
    for (Prefixes &run : runs)
        run += ofDefinitions;
    return runs;
}

class CheckLineLinter
{
public:
    CheckLineLinter(const QString &commands, std::vector<Prefixes> runs)
        : m_runs(std::move(runs))
    {
        static const QRegularExpression onCommandLine(uR"re(\s-D\s*["']?(?:#(?:%[^,]*,)?)?(\$?\w+)=)re"_s);
        m_givenVariables = firstCapturesOf(onCommandLine, commands);
        for (const Prefixes &run : m_runs)
            m_prefixes += run;
    }

    /// Every line is to be noted before any is linted.
    void noteDefinitions(QStringView line)
    {
        static const QRegularExpression definition(uR"(\[\[(?:#[^\]:]*?)?(\$?\b[A-Za-z_]\w*)\s*:)"_s);
        for (const QString &name :
             line.contains(u"[[") ? firstCapturesOf(definition, line.toString()) : QSet<QString>()) {
            Prefixes &definers = m_definers[name];
            for (const QString &prefix : std::as_const(m_prefixes)) {
                if (line.first(line.indexOf(u"[[")).contains(prefix))
                    definers.insert(prefix);
            }
        }
    }

    /// The match is of a comment: its first word, any modifier, any colon, and the rest.
    void lintLine(const QRegularExpressionMatch &line)
    {
        static const QRegularExpression suffix(u"-(?:%1|COUNT-\\d+)$"_s.arg(CheckSuffixes.join(u'|')));
        static const QRegularExpression ofIr(uR"(^\s+:|[%@]\w|\[\[|\{\{|\b[a-z]\w+\.[a-z]\w+)"_s);
        static const QRegularExpression setAside(u"TODO|FIXME|DISABLED|XXX"_s);
        const QString word = line.captured(u"word");
        const Range place = Range::at(static_cast<Offset>(line.capturedStart(u"word")), lengthOf(word));
        const QString prefix = m_prefixes.contains(word) ? word : QString(word).remove(suffix);
        const bool isEnabled = m_prefixes.contains(prefix);
        const bool hasColon = line.capturedLength(u"colon") > 0;
        if (!hasColon && !(isEnabled && (prefix != word || line.captured(u"rest").contains(ofIr))))
            return;
        if (!hasColon)
            warn(place, u"check-without-colon",
                 tr("With no colon right after %1, FileCheck takes this for a comment").arg(word));
        if (isEnabled) {
            if (line.capturedLength(u"modifier") == 0)
                lintCaptures(prefix, line.captured(u"rest"), static_cast<Offset>(line.capturedStart(u"rest")));
        } else if (const QString meant = directiveMeantBy(word); !meant.isEmpty()) {
            warn(place, u"misspelt-check", tr("FileCheck passes over %1; was %2 meant?").arg(word, meant));
            m_problems.back().fix = {tr("Write %1").arg(meant), {{place, meant}}};
        } else if (const QString like = prefixMeantBy(prefix); !like.isEmpty() && !word.contains(setAside)) {
            warn(place, u"misspelt-check", tr("No RUN line enables %1; was %2 meant?").arg(prefix, like));
        } else if ((prefix != word || word.startsWith(u"CHECK")) && !word.contains(setAside)
                   && !m_reported.contains(prefix)) {
            m_reported.insert(prefix);
            warn(place, u"unused-check-prefix", tr("No RUN line enables %1, so its lines check nothing").arg(prefix));
        }
    }

    Problems take() { return std::move(m_problems); }

private:
    QString directiveMeantBy(const QString &word) const
    {
        const qsizetype joint = std::max(word.lastIndexOf(u'-'), word.lastIndexOf(u'_'));
        const QString typed = word.left(joint);
        const QString prefix = m_prefixes.contains(typed) ? typed : typed.toUpper();
        const auto isMeant = [&](const QString &suffix) { return isSlipFor(word.sliced(joint + 1), suffix); };
        const auto suffix = std::ranges::find_if(CheckSuffixes, isMeant);
        if (joint < 0 || suffix == CheckSuffixes.end() || !m_prefixes.contains(prefix))
            return {};
        return prefix + u'-' + *suffix;
    }

    /// Prefixes that differ in a digit, or are short, are often meant to differ.
    QString prefixMeantBy(const QString &typed) const
    {
        constexpr int ShortestTelling = 8;
        static const QRegularExpression ofCapitals(uR"(^[A-Z_-]+$)"_s);
        const auto isMeant = [&typed](const QString &prefix) {
            return prefix.contains(ofCapitals) && isSlipFor(typed, prefix);
        };
        const auto found = std::ranges::find_if(m_prefixes, isMeant);
        return typed.size() < ShortestTelling || !typed.contains(ofCapitals) || found == m_prefixes.end() ? QString()
                                                                                                          : *found;
    }

    void lintCaptures(const QString &prefix, const QString &pattern, Offset start)
    {
        static const QRegularExpression use(
            uR"(\{\{.*?\}\}(*SKIP)(*FAIL)|\[\[(?|(\$?[A-Za-z_]\w*)|#\s*(\$?[A-Za-z_]\w*)\s*(?:[-+]\s*\d+)?)\]\])"_s);
        for (const auto &match : use.globalMatch(pattern)) {
            const QString name = match.captured(1);
            const auto lacksIt = [&](const Prefixes &run) {
                return run.contains(prefix) && !run.intersects(m_definers.value(name));
            };
            if (m_givenVariables.contains(name) || std::ranges::none_of(m_runs, lacksIt))
                continue;
            warn(Range::at(start + static_cast<Offset>(match.capturedStart(1)), lengthOf(name)), u"undefined-capture",
                 m_definers.contains(name) ? tr("No line that is checked along with %1 defines %2").arg(prefix, name)
                                           : tr("No check line defines %1").arg(name));
        }
    }

    void warn(Range place, QStringView code, const QString &message)
    {
        m_problems.push_back({place, Severity::Warning, code.toString(), message});
    }

    std::vector<Prefixes> m_runs;
    Prefixes m_prefixes;
    QSet<QString> m_givenVariables;
    QHash<QString, Prefixes> m_definers; ///< Of each variable.
    QSet<QString> m_reported;
    Problems m_problems;
};

} // namespace

Problems lintCheckLines(const QString &text)
{
    static const QRegularExpression comment(
        uR"(^[ \t]*//+[ \t]*(?<word>[A-Za-z][\w-]*+)(?<modifier>\{LITERAL\})?(?<colon>:?)(?<rest>.*))"_s,
        QRegularExpression::MultilineOption);
    static const QRegularExpression runWithoutColon(uR"(^[ \t]*//+[ \t]*(RUN)[ \t].*(?:%s\b|FileCheck))"_s,
                                                    QRegularExpression::MultilineOption);
    const QString commands = text.contains(u"FileCheck") ? commandsIn(text) : QString();
    Problems problems;
    if (const auto runs = prefixesEnabledBy(commands); !runs.empty()) {
        CheckLineLinter linter(commands, runs);
        for (const QStringView line : QStringView(text).tokenize(u'\n'))
            linter.noteDefinitions(line);
        for (const auto &line : comment.globalMatch(text))
            linter.lintLine(line);
        problems = linter.take();
    }
    for (const auto &match : runWithoutColon.globalMatch(text)) {
        problems.push_back({narrowed(Extent{match.capturedStart(1), match.capturedEnd(1)}), Severity::Warning,
                            u"check-without-colon"_s,
                            tr("With no colon right after RUN, lit takes this for a comment")});
    }
    dropSilenced(problems, text);
    return problems;
}

} // namespace kernelpad

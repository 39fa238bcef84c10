#include "checks/lints/filechecklints.h"

#include "checks/lints/lints.h"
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

/// Nothing if one is made by a substitution.
std::optional<QSet<QString>> prefixesEnabledBy(const QString &commands)
{
    static const QRegularExpression invocation(uR"(FileCheck\b[^|\n]*)"_s);
    static const QRegularExpression option(uR"re(-check-prefix(?:es)?[= ]+["']?([^\s"']+))re"_s);
    if (firstCapturesOf(option, commands).values().join(QChar()).contains(u'%'))
        return std::nullopt;
    QStringList prefixes = firstCapturesOf(option, commands).values().join(u',').split(u',', Qt::SkipEmptyParts);
    for (const auto &match : invocation.globalMatch(commands)) {
        if (!match.captured().contains(option))
            prefixes.append(u"CHECK"_s);
    }
    return QSet(prefixes.begin(), prefixes.end());
}

/// By a letter that is wrong, lost, added or in the wrong place, or by its case.
bool isSlipFor(const QString &typed, const QString &meant)
{
    constexpr int ShortestWithSlips = 4;
    QString rest = typed.toUpper();
    int missing = 0;
    for (const QChar letter : meant) {
        if (const qsizetype at = rest.indexOf(letter); at >= 0)
            rest.remove(at, 1);
        else
            ++missing;
    }
    const int allowed = meant.size() >= ShortestWithSlips ? 1 : 0;
    return missing <= allowed && rest.size() <= allowed;
}

class CheckLineLinter
{
public:
    CheckLineLinter(const QString &text, const QString &commands, QSet<QString> prefixes)
        : m_prefixes(std::move(prefixes))
    {
        static const QRegularExpression definition(uR"(\[\[(?:#[^\]:]*?)?(\$?\b[A-Za-z_]\w*)\s*:)"_s);
        static const QRegularExpression onCommandLine(uR"re(\s-D\s*["']?#?(\$?\w+)=)re"_s);
        m_variables = firstCapturesOf(definition, text) + firstCapturesOf(onCommandLine, commands);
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
                lintCaptures(line.captured(u"rest"), static_cast<Offset>(line.capturedStart(u"rest")));
        } else if (const QString meant = directiveMeantBy(word); !meant.isEmpty()) {
            warn(place, u"misspelt-check", tr("FileCheck passes over %1; was %2 meant?").arg(word, meant));
            m_problems.back().fix = {tr("Write %1").arg(meant), {{place, meant}}};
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
        const auto isMeant = [&](const QString &suffix) { return isSlipFor(word.sliced(joint + 1), suffix); };
        const auto suffix = std::ranges::find_if(CheckSuffixes, isMeant);
        if (joint < 0 || suffix == CheckSuffixes.end() || !m_prefixes.contains(word.first(joint)))
            return {};
        return word.first(joint) + u'-' + *suffix;
    }

    void lintCaptures(const QString &pattern, Offset start)
    {
        static const QRegularExpression use(uR"(\{\{.*?\}\}(*SKIP)(*FAIL)|\[\[(\$?[A-Za-z_]\w*)\]\])"_s);
        for (const auto &match : use.globalMatch(pattern)) {
            const QString name = match.captured(1);
            if (!m_variables.contains(name))
                warn(Range::at(start + static_cast<Offset>(match.capturedStart(1)), lengthOf(name)),
                     u"undefined-capture", tr("No check line defines %1").arg(name));
        }
    }

    void warn(Range place, QStringView code, const QString &message)
    {
        m_problems.push_back({place, Severity::Warning, code.toString(), message});
    }

    QSet<QString> m_prefixes;
    QSet<QString> m_variables;
    QSet<QString> m_reported;
    Problems m_problems;
};

} // namespace

Problems lintCheckLines(const QString &text)
{
    static const QRegularExpression comment(
        uR"(^[ \t]*//+[ \t]*(?<word>[A-Za-z][\w-]*+)(?<modifier>\{LITERAL\})?(?<colon>:?)(?<rest>.*))"_s,
        QRegularExpression::MultilineOption);
    const QString commands = text.contains(u"FileCheck") ? commandsIn(text) : QString();
    const auto prefixes = prefixesEnabledBy(commands);
    if (!prefixes || prefixes->empty())
        return {};
    CheckLineLinter linter(text, commands, *prefixes);
    for (const auto &line : comment.globalMatch(text))
        linter.lintLine(line);
    Problems problems = linter.take();
    dropSilenced(problems, text);
    return problems;
}

} // namespace kernelpad

#include "checks/mlir/runlines.h"

#include "checks/mlir/commandwords.h"
#include "checks/mlir/opttool.h"
#include "text/translation.h"
#include "tools/programs.h"

#include <QDir>
#include <QRegularExpression>

namespace kernelpad {
namespace {

using Words = std::vector<CommandWord>;
using Sink = TestCommand::Sink;

class RunLineReader
{
public:
    explicit RunLineReader(const TestPlan::Setting &setting)
        : m_setting(setting)
    {
        const QFileInfo file(setting.path);
        m_paths = {{u"s"_s, file.absoluteFilePath()},
                   {u"S"_s, file.absolutePath()},
                   {u"p"_s, file.absolutePath()},
                   {u"t"_s, QDir(setting.scratchFolder).filePath(file.fileName() + u".tmp"_s)},
                   {u"T"_s, setting.scratchFolder},
                   {u"basename_t"_s, file.fileName()},
                   {u"%"_s, u"%"_s}};
    }

    void define(const QString &definition)
    {
        m_definitions.insert(definition.section(u'=', 0, 0).trimmed(), definition.section(u'=', 1).trimmed());
    }

    RunLine read(Range range, const QString &text) const
    {
        RunLine line{range, text, {}};
        auto words = commandWordsOf(withDefinitions(text));
        line.commands = words ? commandsOf(*words) : words.error();
        if (line.commands) {
            QStringList shown;
            for (const CommandWord &word : *words)
                shown.append(word.isOperator ? word.text : quotedIfNeeded(word.text));
            line.shown = shown.join(u' ');
        }
        return line;
    }

private:
    QString withDefinitions(QString text) const
    {
        constexpr int DeepestNesting = 20;
        constexpr qsizetype Longest = 1'000'000;
        for (int round = 0; round < DeepestNesting && text.contains(u"%{"); ++round) {
            for (auto each = m_definitions.begin(); each != m_definitions.end(); ++each) {
                if (text.size() + text.count(each.key()) * each.value().size() <= Longest)
                    text.replace(each.key(), each.value());
            }
        }
        return text;
    }

    /// After the line is split, so that a path with a blank stays one word.
    Result<> substitute(CommandWord &word) const
    {
        static const QRegularExpression substitution(
            uR"(%(%|basename_t|[sSpT](?![A-Za-z_])|t|\{?[A-Za-z][\w-]*\}?))"_s);
        QString made;
        qsizetype done = 0;
        for (const auto &match : substitution.globalMatch(word.text)) {
            if (!m_paths.contains(match.captured(1)) && !word.isQuoted)
                return Error{tr("only the project's lit configuration knows what %1 is").arg(match.captured())};
            made += word.text.sliced(done, match.capturedStart() - done)
                    + m_paths.value(match.captured(1), match.captured());
            done = match.capturedEnd();
        }
        word.text = made + word.text.sliced(done);
        return {};
    }

    Result<QString> pathOfProgram(const QString &name) const
    {
        static const QRegularExpression version(uR"(-\d+$)"_s);
        const QFileInfo chosen(m_setting.optTool);
        if (name == chosen.fileName().remove(version))
            return m_setting.optTool;
        const auto besideTool = [&name](const QString &tool) {
            return tool.isEmpty() ? QString() : QFileInfo(QFileInfo(tool).canonicalFilePath()).dir().filePath(name);
        };
        const auto installed = optToolOf({});
        for (const QString &path : {QDir::isAbsolutePath(name) ? name : QString(), besideTool(m_setting.optTool),
                                    findVersionedProgram(name), besideTool(installed ? *installed : QString())}) {
            if (QFileInfo(path).isFile() && QFileInfo(path).isExecutable())
                return path;
        }
        return Error{(name.endsWith(u"-opt") ? tr("%1 was not found; choose it as this folder's opt tool")
                                             : tr("%1 is neither on PATH nor beside the opt tool"))
                         .arg(name)};
    }

    /// Takes a word that is no operator. A program's name becomes its path.
    Result<> addWord(TestCommand &command, CommandWord &word) const
    {
        static const QRegularExpression variable(uR"(^[A-Za-z_]\w*=)"_s);
        using enum TestCommand::Expectation;
        if (!command.program.isEmpty()) {
            command.arguments.append(word.text);
        } else if (word.text == u"not") {
            command.expectation = command.expectation == Success ? Failure : Success;
        } else if (word.text == u"--crash" && command.expectation == Failure) {
            command.expectation = Crash;
        } else if (word.text.contains(variable)) {
            command.environment.append(word.text);
        } else if (word.text != u"env") {
            const auto path = pathOfProgram(word.text);
            if (!path)
                return path.error();
            command.program = word.text = *path;
        }
        return {};
    }

    static void redirect(TestCommand &command, QStringView sign, const QString &path)
    {
        const Sink file{sign.endsWith(u">>") ? Sink::Kind::EndOfFile : Sink::Kind::File, path};
        if (sign == u"<")
            command.inputFile = path;
        if (sign != u"<" && !sign.startsWith(u'2'))
            command.output = file;
        if (sign.startsWith(u'2') || sign.startsWith(u'&'))
            command.errors = file;
    }

    Result<std::vector<TestCommand>> commandsOf(Words &words) const
    {
        using enum TestCommand::Joint;
        static const QHash<QString, TestCommand::Joint> joints{
            {u";"_s, Always}, {u"|"_s, Pipe}, {u"&&"_s, IfPassed}, {u"||"_s, IfFailed}};
        for (CommandWord &word : words) {
            if (const auto substituted = substitute(word); !substituted)
                return substituted.error();
        }
        std::vector<TestCommand> commands(1);
        for (auto word = words.begin(); word != words.end(); ++word) {
            TestCommand &command = commands.back();
            const auto next = std::next(word);
            if (!word->isOperator) {
                if (const auto added = addWord(command, *word); !added)
                    return added.error();
            } else if (joints.contains(word->text)) {
                commands.push_back({.joint = joints.value(word->text)});
            } else if (word->text == u"2>&1") {
                command.errors = command.output;
            } else if (word->text.endsWith(u">&2")) {
                command.output = command.errors;
            } else if (word->text != u"&" && next != words.end() && !next->isOperator) {
                redirect(command, word->text, next->text);
                ++word;
            } else {
                return Error{tr("its %1 cannot be followed").arg(word->text)};
            }
        }
        if (std::ranges::any_of(commands, [](const TestCommand &each) { return each.program.isEmpty(); }))
            return Error{tr("a command has no program")};
        return commands;
    }

    const TestPlan::Setting &m_setting;
    QHash<QString, QString> m_paths;
    QMap<QString, QString> m_definitions;
};

} // namespace

TestPlan TestPlan::of(const QString &text, const Setting &setting)
{
    static const QRegularExpression directive(uR"(\b(RUN|DEFINE|REDEFINE|REQUIRES|UNSUPPORTED|XFAIL):[ \t]*(.*))"_s);
    TestPlan plan;
    RunLineReader reader(setting);
    QString pending;
    Range first;
    for (const auto &match : directive.globalMatch(text)) {
        const QStringView keyword = match.capturedView(1);
        if (pending.isEmpty())
            first = narrowed(Extent{match.capturedStart(), match.capturedEnd()});
        pending += match.capturedView(2).trimmed();
        if (pending.endsWith(u'\\')) {
            pending.back() = u' ';
            continue;
        }
        const QString whole = std::exchange(pending, {});
        if (keyword.endsWith(u"DEFINE"))
            reader.define(whole);
        else if (keyword != u"RUN")
            plan.conditions.append(u"%1: %2"_s.arg(keyword, whole));
        else if (!whole.isEmpty())
            plan.lines.push_back(reader.read(first, whole));
    }
    if (!pending.isEmpty())
        plan.lines.push_back({first, pending, Error{tr("it ends in a backslash, and no line follows")}});
    return plan;
}

QStringList TestPlan::shown() const
{
    QStringList all;
    for (const RunLine &line : lines)
        all.append(line.shown);
    return all;
}

} // namespace kernelpad

#include "checks/lints/lints.h"

#include "checks/lints/launches.h"
#include "text/characters.h"
#include "text/translation.h"

namespace kernelpad {
namespace {

void lintArgumentCount(const SourceUnit &unit, const ActiveCode &code, int name, Range arguments, Problems &problems)
{
    const auto found = unit.named(code[name].toString());
    if (found.size() != 1 || found[0]->kind != CppFunction::Kind::Kernel || found[0]->isConditional || !unit.isPlain)
        return;
    const QStringView parameters = found[0]->parameters.of(unit.body);
    const auto isMacro = [&code](const QStringList &tokens) {
        return tokens.size() == 1 || (!tokens.empty() && code.isMacro(tokens.front()));
    };
    const QStringView written =
        Range{code.rangeOf(arguments.begin - 1).begin, code.rangeOf(arguments.end).end}.of(unit.body);
    if (parameters.contains(u'=') || parameters.contains(u"...") || parameters.contains(u'#') || written.contains(u'#')
        || written.contains(u"...") || std::ranges::any_of(found[0]->parameterTokens, isMacro))
        return;
    // A comma may also stand between a template's arguments, or in a macro.
    const std::vector<Range> items = code.itemsIn(arguments);
    for (const Range item : items) {
        const QStringView text = code.textOf(item);
        if (text.count(u'<') > text.count(u'>') || (code.isMacro(code[item.begin]) && !code.valueOf(item)))
            return;
    }
    if (items.size() != found[0]->parameterTokens.size())
        problems.push_back({unit.sourceOf(code.rangeOf(name)), Severity::Error, u"launch-arguments"_s,
                            wrongCountMessage(found[0]->name, countOf(found[0]->parameterTokens), countOf(items))});
}

/// Of `__shared__ float a[4][8], b[2];`. What is not known counts as nothing.
qint64 bytesDeclaredAt(const ActiveCode &code, int shared)
{
    const auto element = code.isMacro(code[shared + 1]) ? std::nullopt : bytesOfType(code[shared + 1]);
    qint64 total = 0;
    int at = shared + 1;
    while (element && code[at + 2] == u"[") {
        qint64 bytes = *element;
        for (at += 2; code[at] == u"["; at = code.closerOf(at) + 1) {
            const qint64 length = code.valueOf({at + 1, code.closerOf(at)}).value_or(0);
            bytes = std::min<qint64>(bytes, std::numeric_limits<int>::max())
                    * std::clamp<qint64>(length, 0, std::numeric_limits<int>::max());
        }
        total += std::min<qint64>(bytes, std::numeric_limits<int>::max());
        if (code[at] != u",")
            break;
    }
    return total;
}

} // namespace

QString wrongCountMessage(const QString &function, int taken, int given)
{
    return tr("%1 takes %n argument(s), but gets %2", nullptr, taken).arg(function, QString::number(given));
}

std::optional<Problem> tooManyThreads(qint64 threads, Range place)
{
    constexpr int MostThreads = 1024;
    if (threads <= MostThreads)
        return std::nullopt;
    return Problem{place, Severity::Error, u"too-many-threads"_s,
                   tr("A block has at most 1,024 threads, and this one has %1").arg(threads)};
}

void lintChevronLaunches(const SourceUnit &unit, const ActiveCode &code, Problems &problems)
{
    for (const Launch &launch : launchesIn(code)) {
        const auto threads = threadsIn(code, launch.block);
        if (const auto problem =
                threads ? tooManyThreads(*threads, unit.sourceOf(code.rangeOf(launch.block.begin))) : std::nullopt)
            problems.push_back(*problem);
        if (launch.arguments && launch.templateArguments.empty())
            lintArgumentCount(unit, code, launch.name, *launch.arguments, problems);
    }
}

void lintSharedMemory(const SourceUnit &unit, const ActiveCode &code, Problems &problems)
{
    constexpr qint64 MostStaticBytes = 48LL * 1024;
    if (unit.kernel.language != Language::Cuda)
        return;
    QHash<const CppFunction *, qint64> totals;
    for (const int shared : code.placesOf(u"__shared__")) {
        const CppFunction *kernel = code.declarationAround(shared);
        // The compiler drops an array that is not used, and a template may leave a branch out.
        if (!kernel || kernel->kind != CppFunction::Kind::Kernel || kernel->isTemplate
            || code.placesOf(code[shared + 2]).size() <= 2)
            continue;
        const qint64 before = std::exchange(totals[kernel], totals[kernel] + bytesDeclaredAt(code, shared));
        if (before <= MostStaticBytes && totals[kernel] > MostStaticBytes)
            problems.push_back(
                {unit.sourceOf(code.rangeOf(shared + 2)), Severity::Error, u"too-much-shared-memory"_s,
                 tr("With this, %1 has %2 bytes of static shared memory, and 49152 is the most; more must be dynamic")
                     .arg(kernel->name, QString::number(totals[kernel]))});
    }
}

} // namespace kernelpad

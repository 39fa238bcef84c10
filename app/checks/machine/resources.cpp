#include "checks/machine/resources.h"

#include "checks/logs/latefailures.h"

#include <QCollator>
#include <QRegularExpression>

namespace kernelpad {
namespace {

QString withoutReturnType(const QString &symbol)
{
    static const QRegularExpression noise(uR"(^void |\(anonymous namespace\)::)"_s);
    return demangled(symbol).remove(noise);
}

/// The name without a bracket that ends it.
QString withoutLastBracket(const QString &name, QChar opener, QChar closer)
{
    int depth = 0;
    for (qsizetype at = name.size() - 1; name.endsWith(closer) && at >= 0; --at) {
        depth += int(name[at] == closer) - int(name[at] == opener);
        if (depth == 0)
            return name.first(at);
    }
    return name;
}

std::vector<KernelResources> named(std::vector<KernelResources> all)
{
    QHash<QString, int> counts;
    for (KernelResources &each : all) {
        each.name = readableName(each.symbol);
        ++counts[each.name];
    }
    for (KernelResources &each : all) {
        if (counts[each.name] > 1)
            each.name = withoutReturnType(each.symbol);
    }
    QCollator collator(QLocale::English);
    collator.setNumericMode(true);
    std::ranges::sort(all, collator, &KernelResources::name);
    return all;
}

int sumOf(const QRegularExpression &pattern, const QString &text)
{
    int sum = 0;
    for (const auto &match : pattern.globalMatch(text))
        sum += match.capturedView(1).toInt();
    return sum;
}

QHash<QString, int> launchBoundsIn(const QString &ptx)
{
    static const QRegularExpression bound(
        uR"(\.entry ([\w$]+)\([^{]*?\.(?:max|req)ntid (\d+)(?:, (\d+))?(?:, (\d+))?)"_s);
    QHash<QString, int> bounds;
    for (const auto &match : bound.globalMatch(ptx)) {
        int &threads = bounds[match.captured(1)] = 1;
        for (const QString &side : match.capturedTexts().mid(2))
            threads *= side.toInt();
    }
    return bounds;
}

} // namespace

QString readableName(const QString &symbol)
{
    return withoutLastBracket(withoutReturnType(symbol), u'(', u')');
}

QString bareName(const QString &name)
{
    return withoutLastBracket(withoutLastBracket(name, u'(', u')'), u'<', u'>').section(u"::"_s, -1);
}

std::vector<KernelResources> resourcesFromPtxas(const QString &log, const QString &ptx)
{
    // The section of a kernel has a line for each function that it calls, too.
    static const QRegularExpression registers(uR"(Used (\d+) registers)"_s);
    static const QRegularExpression shared(uR"((\d+) bytes smem)"_s);
    static const QRegularExpression spills(uR"((\d+) bytes spill stores)"_s);
    static const QRegularExpression stack(uR"((\d+) bytes stack frame)"_s);
    static const QRegularExpression barriers(uR"(used (\d+) barriers)"_s);
    const QHash<QString, int> bounds = launchBoundsIn(ptx);
    std::vector<KernelResources> all;
    for (const QString &section : log.split(u"Compiling entry function '"_s).mid(1)) {
        const QString symbol = section.section(u'\'', 0, 0);
        all.push_back({.symbol = symbol,
                       .registers = sumOf(registers, section),
                       .sharedBytes = sumOf(shared, section),
                       .spillBytes = sumOf(spills, section),
                       .localBytes = sumOf(stack, section),
                       .barriers = sumOf(barriers, section),
                       .mostThreads = bounds.contains(symbol) ? std::optional(bounds[symbol]) : std::nullopt});
    }
    return named(std::move(all));
}

std::vector<KernelResources> resourcesFromAmdAssembly(const QString &assembly)
{
    static const QRegularExpression entry(uR"(^    \.(\w+): +'?([^\s']+))"_s, QRegularExpression::MultilineOption);
    constexpr int BytesPerRegister = 4;
    constexpr int UnboundedThreads = 1024;
    std::vector<KernelResources> all;
    const QString metadata = assembly.section(u"\namdhsa.kernels:"_s, 1).section(u"\namdhsa."_s, 0, 0);
    for (const QString &section : metadata.split(u"\n  - "_s).mid(1)) {
        QHash<QString, QString> values;
        for (const auto &match : entry.globalMatch(u"    "_s + section))
            values.insert(match.captured(1), match.captured(2));
        const auto number = [&values](const QString &key) { return values.value(key).toInt(); };
        const int bound = number(u"max_flat_workgroup_size"_s);
        all.push_back({.symbol = values.value(u"name"_s),
                       .registers = number(u"vgpr_count"_s),
                       .scalarRegisters = number(u"sgpr_count"_s),
                       .sharedBytes = number(u"group_segment_fixed_size"_s),
                       .spillBytes = BytesPerRegister * number(u"vgpr_spill_count"_s),
                       .localBytes = number(u"private_segment_fixed_size"_s),
                       .warpSize = number(u"wavefront_size"_s),
                       .mostThreads = bound < UnboundedThreads ? std::optional(bound) : std::nullopt});
    }
    return named(std::move(all));
}

} // namespace kernelpad

#include "ui/pages/passviews.h"

#include "ir/irdiff.h"
#include "text/translation.h"

namespace kernelpad {

LongList::Row rowOfPass(const ir::Pass &pass, int number, const QString &effect, const Appearance &appearance)
{
    const bool isOfWhole = pass.depth == 0 && !pass.banner.scope.contains(u'@');
    return {.name = pass.banner.pass.section(u"::"_s, -1), // Without (anonymous namespace) and the like.
            .detail = effect,
            .colour = pass.banner.hasFailed ? appearance.scheme().look(Style::Error).colour : QColor(),
            .number = number,
            .depth = pass.depth,
            .remark = isOfWhole ? QString() : pass.banner.scope.section(u' ', -1)};
}

Result<QString> irOfPass(const ByteSource &source, const ir::Pass &pass)
{
    constexpr qint64 Largest = 128 * Megabyte;
    if (pass.ir.size() > Largest)
        return Error{
            tr("A dump of more than %1 MB can be edited only where it is, and not compared.").arg(Largest / Megabyte)};
    ir::DumpReader reader(source, pass.ir, pass.capture);
    QByteArray body;
    while (const auto line = reader.next())
        body.append(line->text).append('\n');
    if (const auto &fault = reader.fault())
        return Error{tr("The file %1.").arg(fault->message)};
    return QString::fromUtf8(body);
}

DiffPage::Subject diffOfPass(const SharedBytes &source, const std::shared_ptr<const ir::PassDump> &dump, int pass,
                             int number)
{
    const ir::Banner &banner = dump->passes()[pass].banner;
    const QString name = banner.scope.isEmpty() ? banner.pass : tr("%1 on %2").arg(banner.pass, banner.scope);
    const auto compare = [source, dump, pass](Progress &) -> Result<Comparison> {
        auto rows = ir::diffOf(*source, *dump, pass);
        if (!rows)
            return Error{tr("No diff: %1.").arg(rows.error().message)};
        return Comparison{std::move(*rows), dump->passes()[pass].language()};
    };
    return {tr("%1 (pass %2)").arg(banner.pass, QString::number(number)), tr("Before %1").arg(name),
            tr("After %1").arg(name), compare};
}

DiffPage::Subject diffOfDumps(const SharedBytes &source, const std::shared_ptr<const ir::PassDump> &dump, int first,
                              int second)
{
    const auto titleOf = [&dump](int pass) {
        const ir::Banner &banner = dump->passes()[pass].banner;
        const QString title = banner.isBefore ? tr("Before %1 (pass %2)") : tr("After %1 (pass %2)");
        return title.arg(banner.pass, QString::number(pass + 1));
    };
    const auto compare = [source, dump, first, second](Progress &) -> Result<Comparison> {
        const auto before = irOfPass(*source, dump->passes()[first]);
        const auto after = irOfPass(*source, dump->passes()[second]);
        if (!before || !after)
            return (before ? after : before).error();
        const Language language = dump->passes()[second].language();
        return Comparison{ir::diffOfIr(*before, *after, language), language};
    };
    return {tr("Passes %1 and %2").arg(first + 1).arg(second + 1), titleOf(first), titleOf(second), compare};
}

} // namespace kernelpad

#include "kernels/containeranalysis.h"

#include "kernels/scriptanalysis.h"
#include "text/characters.h"

#include <QDir>
#include <QRegularExpression>

namespace kernelpad {
namespace {

template <typename T>
void moveToEnd(std::vector<T> &all, std::vector<T> &more)
{
    std::ranges::move(more, std::back_inserter(all));
}

/// Both are of one text.
void absorb(Analysis &whole, Analysis part)
{
    const int literals = countOf(whole.literals);
    const int kernels = countOf(whole.kernels);
    for (Region &region : part.regions) {
        region.literal += literals;
        region.kernel += kernels;
    }
    for (Kernel &kernel : part.kernels) {
        kernel.call += kernel.call < 0 ? 0 : countOf(whole.calls);
        for (Piece &piece : kernel.text.editablePieces()) {
            if (piece.isWritten())
                piece.index += literals;
            else if (piece.origin == Origin::File)
                piece.index += countOf(whole.files);
        }
    }
    for (HostCall &call : part.calls) {
        for (int &kernel : call.kernels)
            kernel += kernels;
    }
    for (FormatUse &use : part.formatUses)
        use.literal += literals;
    moveToEnd(whole.literals, part.literals);
    moveToEnd(whole.comments, part.comments);
    moveToEnd(whole.magics, part.magics);
    moveToEnd(whole.definitions, part.definitions);
    moveToEnd(whole.regions, part.regions);
    moveToEnd(whole.kernels, part.kernels);
    moveToEnd(whole.calls, part.calls);
    moveToEnd(whole.callsWithoutCode, part.callsWithoutCode);
    moveToEnd(whole.formatUses, part.formatUses);
    moveToEnd(whole.unboundNames, part.unboundNames);
    moveToEnd(whole.noneAttributes, part.noneAttributes);
    whole.files += part.files;
    if (!whole.hiddenCall)
        whole.hiddenCall = part.hiddenCall;
}

/// Each cell has its own first error. Outside of a notebook's cells, what holds no kernel need not be meant as Python.
void noteSyntaxErrors(Analysis &whole, const Analysis &part, const python::Script &script, const std::stop_token &stop)
{
    for (const Range cell : part.syntaxError ? script.cells : std::vector<Range>()) {
        const auto error = python::parse(whole.source, {{cell}, script.hasMagics}, stop).error();
        const bool hasKernel = !part.regionsIn(cell).empty();
        if (error && hasKernel && !whole.syntaxError)
            whole.syntaxError = error;
        else if (error && (hasKernel || script.hasMagics))
            whole.otherSyntaxErrors.push_back(*error);
    }
}

/// A fence may show no more than a few statements.
bool standsAlone(const Section &section, QStringView source)
{
    static const QRegularExpression start(uR"(^\s*(#\s*include|(extern "C" )?__global__|module\b|func\.func\b))"_s,
                                          QRegularExpression::MultilineOption);
    const QStringView heading = section.heading.of(source).trimmed();
    if (!heading.startsWith(u"%%"))
        return section.range.of(source).toString().contains(start);
    // A magic of the notebook's own may put anything around the cell.
    return !source.contains(u"def %1("_s.arg(wordAt(heading, 2).of(heading)));
}

void addKernel(Analysis &analysis, const Section &section)
{
    const QStringView source = analysis.source;
    const int literal = countOf(analysis.literals);
    analysis.literals.push_back(python::StringLiteral::verbatim(section.range));
    const QString name = section.fileName.isEmpty() ? QString() : QDir::cleanPath(section.fileName);
    const auto isBegun = [&name](const Kernel &each) { return each.writtenTo == name; };
    const auto begun = section.isAppended ? std::find_if(analysis.kernels.rbegin(), analysis.kernels.rend(), isBegun)
                                          : analysis.kernels.rend();
    const bool isNew = begun == analysis.kernels.rend() || name.isEmpty();
    Kernel &kernel = isNew ? analysis.kernels.emplace_back() : *begun;
    if (isNew) {
        kernel = {.title = name.isEmpty() ? u"kernel."_s + defaultExtension(section.language) : name.section(u'/', -1),
                  .language = section.language,
                  .isExact = true,
                  .isVerbatim = true,
                  .isFile = standsAlone(section, source),
                  .writtenTo = name};
    } else if (!kernel.text.string().endsWith(u'\n')) {
        kernel.text.append(u"\n", Origin::Generated, section.heading);
    }
    kernel.text.append(section.range.of(source), Origin::Literal, section.range, literal);
    kernel.body = {0, kernel.text.length()};
    analysis.regions.push_back(
        {section.range, kernel.language, section.heading.isEmpty() ? Reason::Content : Reason::Heading, name,
         section.heading.isEmpty() ? u"statements"_s : section.heading.of(source).trimmed().toString(), literal,
         static_cast<int>(&kernel - analysis.kernels.data())});
}

/// A file that a cell writes is read from that cell, whatever is on disk.
python::FileReader readerOfWrittenFiles(const Analysis &analysis, const python::FileReader &fromDisk)
{
    QHash<QString, QString> files;
    for (const Section &section : analysis.sections) {
        if (section.fileName.isEmpty())
            continue;
        QString &content = files[QDir::cleanPath(section.fileName)];
        content = (section.isAppended ? content : QString()) + section.range.of(analysis.source).toString();
        if (!content.endsWith(u'\n'))
            content += u'\n';
    }
    return [files, fromDisk](const QString &path) -> std::optional<QString> {
        if (const auto written = files.constFind(QDir::cleanPath(path)); written != files.cend())
            return *written;
        return fromDisk ? fromDisk(path) : std::nullopt;
    };
}

} // namespace

Analysis analyseContainer(const QString &source, const Surroundings &surroundings)
{
    Analysis whole{.source = source, .language = surroundings.language};
    whole.sections = sectionsOf(source, whole.language);
    whole.scripts = scriptsOf(whole.sections, whole.language);
    Surroundings within = surroundings;
    within.readFile = readerOfWrittenFiles(whole, surroundings.readFile);
    for (const python::Script &script : whole.scripts) {
        Analysis part = analyseScript(source, script, within);
        whole.trials.insert(part.trials);
        noteSyntaxErrors(whole, part, script, surroundings.stop);
        absorb(whole, std::move(part));
    }
    for (const Section &section : whole.sections) {
        if (section.role == Section::Role::Kernel)
            addKernel(whole, section);
    }
    setMagicsApart(whole.sections, source, whole.magics);
    std::ranges::sort(whole.regions, {}, [](const Region &each) { return each.range.begin; });
    std::ranges::sort(whole.definitions, {}, [](const PythonDefinition &each) { return each.range.begin; });
    std::ranges::sort(whole.comments, {}, &Range::begin);
    std::ranges::sort(whole.unboundNames, {}, &Range::begin);
    return whole;
}

} // namespace kernelpad

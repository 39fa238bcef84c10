#include "ide/stages.h"

#include "checks/logs/diagnostics.h"
#include "checks/machine/listing.h"
#include "files/textfile.h"
#include "ir/origins.h"
#include "text/translation.h"

#include <QDateTime>
#include <QFileInfo>

namespace kernelpad {
namespace {

struct StageKind {
    QStringView extension;
    QStringView title;
};

constexpr auto StageKinds = std::to_array<StageKind>({{u".ttir", u"TTIR"},
                                                      {u".ttgir", u"TTGIR"},
                                                      {u".llir", u"LLVM IR"},
                                                      {u".ptx", u"PTX"},
                                                      {u".amdgcn", u"AMD ISA"},
                                                      {u".sass", u"SASS"}});
constexpr qint64 LargestStage = 64 * Megabyte;

/// Empty if there is none.
QString pathOfStage(const QString &stem, const StageKind &kind)
{
    for (const QString &path : {stem + kind.extension.toString(), stem + kind.extension.toString().toUpper()}) {
        if (QFileInfo(path).isFile())
            return path;
    }
    return {};
}

Result<Stages::Stage> readStage(const QString &title, const QString &path, Language language)
{
    const auto read = readTextFile(path, LargestStage);
    if (!read)
        return Error{path + u' ' + read.error().message};
    return Stages::Stage{title, path, language, read->text, std::vector<QList<int>>(read->text.count(u'\n') + 1)};
}

/// The first operation with a location is the kernel's function, and so names its file.
void linkIr(Stages::Stage &stage, std::optional<ir::SourceLocation> &kernel)
{
    const ir::Origins origins =
        stage.language == Language::Mlir ? ir::originsInMlir(stage.text) : ir::originsInLlvm(stage.text);
    for (int line = 0; line < countOf(origins); ++line) {
        if (!kernel && !origins[line].empty())
            kernel = origins[line].back();
        for (const auto &[file, location] : origins[line]) {
            if (kernel && baseNameOf(file) == baseNameOf(kernel->first))
                stage.sourceLines[line].append(location.line - 1);
        }
    }
}

/// With no IR before it, the first file of its line table is taken for the kernel's.
void linkMachineCode(Stages::Stage &stage, std::optional<ir::SourceLocation> &kernel)
{
    const QString file = kernel ? kernel->first : Listing::firstFileIn(stage.text, stage.language);
    for (const Listing::Line &line : Listing::of(stage.text, stage.language, baseNameOf(file).toString()).lines) {
        if (line.calls.empty())
            continue;
        stage.sourceLines[line.lineInOutput] = line.calls;
        if (!kernel)
            kernel = {file, {line.calls.back() + 1}};
    }
}

bool definesNear(const QString &source, int line, const QString &name)
{
    constexpr int LongestHead = 60; // With its decorators and its parameters.
    return source.section(u'\n', std::max(0, line - LongestHead), line + LongestHead).contains(u"def "_s + name);
}

} // namespace

QString stemOfStage(const QString &path)
{
    for (const StageKind &kind : StageKinds) {
        if (path.endsWith(kind.extension, Qt::CaseInsensitive))
            return path.chopped(kind.extension.size());
    }
    return {};
}

QStringList stemsOfStagesAmong(const QStringList &paths)
{
    QHash<QString, int> counts;
    std::multimap<QDateTime, QString, std::greater<>> byAge;
    for (const QString &path : paths) {
        if (const QString stem = stemOfStage(path); !stem.isEmpty() && ++counts[stem] == 2)
            byAge.emplace(QFileInfo(path).lastModified(), stem);
    }
    QStringList stems;
    for (const auto &[time, stem] : byAge)
        stems.append(stem);
    return stems;
}

std::vector<int> Stages::Stage::linesMadeFrom(int sourceLine) const
{
    std::vector<int> lines;
    for (int line = 0; line < countOf(sourceLines); ++line) {
        if (sourceLines[line].contains(sourceLine))
            lines.push_back(line);
    }
    return lines;
}

Result<Stages> Stages::read(const QString &stem, const SourceFinder &finder)
{
    Stages all;
    std::optional<ir::SourceLocation> kernel;
    for (const StageKind &kind : StageKinds) {
        const QString path = pathOfStage(stem, kind);
        if (path.isEmpty())
            continue;
        auto stage = readStage(kind.title.toString(), path, languageOfFileName(path));
        if (!stage)
            return stage.error();
        if (stage->language == Language::Mlir || stage->language == Language::Llvm)
            linkIr(*stage, kernel);
        else
            linkMachineCode(*stage, kernel);
        all.stages.push_back(std::move(*stage));
    }
    if (all.stages.empty())
        return Error{tr("The files of %1 are gone").arg(stem)};
    if (!kernel) {
        all.caveat = tr("The IR has no locations, so nothing is linked. Is TRITON_DISABLE_LINE_INFO set?");
        return all;
    }
    const QString path = finder.find(kernel->first, stem);
    if (path.isEmpty()) {
        all.missingSource = kernel->first;
        return all;
    }
    auto source = readStage(QFileInfo(path).fileName(), path, languageOfFileName(path));
    if (!source)
        return source.error();
    for (int line = 0; line < countOf(source->sourceLines); ++line)
        source->sourceLines[line] = {line};
    // Inductor calls every kernel's function triton_.
    if (!definesNear(source->text, kernel->second.line, QFileInfo(stem).fileName().section(u'_', 0, 0)))
        all.caveat = tr("%1 has no such kernel at line %2. It may have changed since it was compiled.")
                         .arg(source->title, QString::number(kernel->second.line));
    all.stages.insert(all.stages.begin(), std::move(*source));
    return all;
}

} // namespace kernelpad

#include "ide/comparison.h"

#include "checks/machine/machinecode.h"
#include "files/notebook.h"
#include "files/textfile.h"
#include "ir/irdiff.h"
#include "ir/textdiff.h"
#include "kernels/classifier.h"
#include "text/translation.h"
#include "tools/git.h"

#include <QFileInfo>

namespace kernelpad {
namespace {

Result<FileVersion> versionOf(const QString &path, const Result<QByteArray> &bytes, const QByteArray &encoding)
{
    const auto failure = [&path](const QString &cause) { return Error{u"%1 %2"_s.arg(path, cause)}; };
    if (!bytes)
        return failure(bytes.error().message);
    // One that is broken, as by a merge, is compared as text.
    if (const auto notebook = languageOfFileName(path) == Language::Notebook ? Notebook::of(*bytes) : Error())
        return FileVersion{path, (*notebook)->text(), Language::Notebook};
    const auto file = decodeFile(withoutGzipSuffix(path), *bytes, encoding);
    if (!file)
        return failure(file.error().message);
    // Bytes that did not decode would all look alike.
    if (file->firstBadLine)
        return failure(tr("cannot be compared: %1").arg(file->describeBadLine()));
    const Language language = languageOfFile(path, file->text);
    return FileVersion{path, file->text, language == Language::Notebook ? Language::Text : language};
}

/// The bars of cells become comments, as they hold nothing that a reader could see.
QString readableText(const FileVersion &version)
{
    if (version.language != Language::Notebook)
        return version.text;
    QStringList lines = version.text.split(u'\n');
    for (QString &line : lines) {
        const auto bar = CellBar::atStartOf(line);
        if (!bar)
            continue;
        static const QHash<CellBar::Kind, QString> kinds{{CellBar::Kind::Markdown, u" [markdown]"_s},
                                                         {CellBar::Kind::Raw, u" [raw]"_s},
                                                         {CellBar::Kind::Output, u" [output]"_s}};
        line = u"# %%"_s + kinds.value(bar->kind) + line.sliced(CellBar::Length);
    }
    return lines.join(u'\n');
}

/// Makes the text that stands for one aspect of a version.
class Portrayal
{
public:
    Portrayal(const FileVersion &version, const ComparisonSetup &setup, Comparison &comparison)
        : m_setup(setup)
        , m_comparison(comparison)
        , m_request{
              holdsKernels(version.language)
                  ? std::make_shared<Analysis>(analyse(version.text, surroundingsOf(version.path, version.language)))
                  : CompileRequest::analysisOfWholeFile(version.text, deviceLanguageOf(version.language, version.text)),
              version.path, setup.python, CompileRequest::defaultCacheFolder()}
    {
        if (m_request.analysis->syntaxError || m_request.analysis->hiddenCall)
            noteGap(tr("its Python could not be read in full"));
    }

    QString kernels(bool withResources)
    {
        const Analysis &analysis = *m_request.analysis;
        const std::vector<int> onDevice = withResources ? deviceKernelsOf(analysis) : std::vector<int>();
        QString text;
        for (int index = 0; index < countOf(analysis.kernels); ++index) {
            const Kernel &kernel = analysis.kernels[index];
            if (!kernel.isCompiled || kernel.text.length() == 0)
                continue;
            if (m_comparison.language == Language::Text || m_comparison.language == Language::Cpp)
                m_comparison.language = kernel.language;
            m_hasOnlyMlir &= kernel.language == Language::Mlir;
            // A file's own name, or its variable's, is not what is compared.
            if (kernel.parameter && !kernel.parameter->fileName.isEmpty())
                text += u"// ---- %1 ----\n"_s.arg(kernel.title);
            else if (!text.isEmpty())
                text += u"// ----\n"_s;
            if (const auto code = std::ranges::count(onDevice, index) > 0 ? build(index) : std::nullopt) {
                for (const KernelResources &each : code->kernels) {
                    m_figures.append(u"// %1 on %2: %3"_s.arg(each.name, code->architecture, code->describe(each)));
                    text += m_figures.back() + u'\n';
                }
            }
            text += kernel.text.string() + (kernel.text.string().endsWith(u'\n') ? QString() : u"\n"_s);
        }
        return text;
    }

    QString machineCode(bool isSass)
    {
        QString text;
        for (const int index : deviceKernelsOf(*m_request.analysis)) {
            const auto code = build(index);
            if (!code)
                continue;
            const auto listing = isSass && code->assembly
                                     ? disassemble(*code, m_request.cacheFolder, m_setup.supervision)
                                     : code->listing;
            if (!listing) {
                noteGap(listing.error().message);
                continue;
            }
            m_comparison.language = listing->language;
            text += listing->tidied().text();
        }
        return text;
    }

    bool hasOnlyMlir() const { return m_hasOnlyMlir; }
    /// The lines of kernels() that tell of resources.
    const QStringList &figures() const { return m_figures; }

private:
    std::optional<MachineCode> build(int kernel)
    {
        const Kernel &built = m_request.analysis->kernels[kernel];
        const QString usual = built.language == Language::Hip ? m_setup.usualForHip : m_setup.usualForCuda;
        const bool namesOwn = !ownArchitectureOf(*m_request.analysis, built).isEmpty();
        auto code = buildMachineCode(m_request, kernel, namesOwn ? QString() : usual, m_setup.supervision);
        if (!code) {
            noteGap(code.error().message);
            return std::nullopt;
        }
        if (!code->caveat().isEmpty())
            m_comparison.notes.append(code->caveat());
        return std::move(*code);
    }

    void noteGap(const QString &cause)
    {
        m_comparison.hasGaps = true;
        m_comparison.notes.append(tr("Not all of %1 is here: %2.").arg(QFileInfo(m_request.path).fileName(), cause));
    }

    const ComparisonSetup &m_setup;
    Comparison &m_comparison;
    CompileRequest m_request;
    QStringList m_figures;
    bool m_hasOnlyMlir = true;
};

} // namespace

Result<FileVersion> FileVersion::onDisk(const QString &path, const QByteArray &encoding)
{
    auto stream = InputStream::open(path, 0);
    return versionOf(path, stream ? stream->readAll(LargestTextFile) : stream.error(), encoding);
}

Result<FileVersion> FileVersion::committed(const QString &path, const QByteArray &encoding)
{
    return versionOf(path, committedBytesOf(path), encoding);
}

Result<Comparison> compare(const FileVersion &before, const FileVersion &after, Aspect aspect,
                           const ComparisonSetup &setup)
{
    if (aspect == Aspect::Text) {
        const Language language = after.language == Language::Text ? before.language : after.language;
        if (language == Language::Mlir)
            return Comparison{ir::diffOfIr(before.text, after.text), language};
        return Comparison{ir::diffOfTexts(readableText(before), readableText(after)),
                          language == Language::Notebook ? Language::Python : language};
    }
    Comparison comparison;
    Portrayal old(before, setup, comparison);
    Portrayal now(after, setup, comparison);
    const bool isSource = aspect == Aspect::Kernels || aspect == Aspect::Resources;
    const auto portray = [&](Portrayal &side) {
        return isSource ? side.kernels(aspect == Aspect::Resources) : side.machineCode(aspect == Aspect::Sass);
    };
    const QString oldText = portray(old);
    const QString newText = portray(now);
    comparison.notes.removeDuplicates();
    // The listing of one side alone would read as added or removed.
    if (comparison.hasGaps && !isSource)
        return Error{comparison.notes.join(u' ')};
    if (!isSource && oldText.isEmpty() && newText.isEmpty())
        return Error{tr("The compiler made no CUDA or HIP kernel of either. A template needs an instance.")};
    if (!isSource)
        comparison.rows = ir::diffOfTexts(oldText, newText, ir::Ignoring::RegisterNumbers);
    else if (old.hasOnlyMlir() && now.hasOnlyMlir())
        comparison.rows = ir::diffOfIr(oldText, newText);
    else
        comparison.rows = ir::diffOfTexts(oldText, newText);
    for (ir::DiffRow &row : comparison.rows)
        row.staysInSight = row.after && now.figures().contains(row.after->text);
    return comparison;
}

} // namespace kernelpad

#include "kernels/sections.h"

#include "kernels/classifier.h"
#include "text/cells.h"
#include "text/characters.h"

#include <QRegularExpression>

namespace kernelpad {
namespace {

using SectionRole = Section::Role;

/// For code whose fence or field does not say.
Language languageOfCode(QStringView code)
{
    if (startsLikePython(code))
        return Language::Python;
    const Reading reading = classify(code);
    return reading.verdict == Reading::Verdict::Code ? reading.language : Language::Text;
}

/// Code that is given as C or C++ may well be CUDA or HIP.
Section codeSection(QStringView text, Range range, Language language, SectionRole roleOfPython)
{
    if (language == Language::Python)
        return {range, roleOfPython, language};
    if (language == Language::Text || holdsKernels(language))
        return {range, SectionRole::Shown, language == Language::Markdown ? language : Language::Text};
    const bool isOpen = language == Language::Cpp || language == Language::Cuda;
    return {range, SectionRole::Kernel, isOpen ? refinedLanguage(language, classify(range.of(text))) : language};
}

Language languageOfFence(QStringView info, QStringView code)
{
    static const QRegularExpression name(uR"([\w+]+)"_s);
    const QString word = name.match(info.toString()).captured().toLower();
    if (word.isEmpty())
        return languageOfCode(code);
    if (isOneOf(word, {u"python3", u"py3", u"ipython", u"ipython3", u"triton"}))
        return Language::Python;
    return languageNamed(word).value_or(Language::Text);
}

struct Fence {
    QChar sign;
    int length = 0;
    Range info;

    /// Any indentation counts, since a fence may be in a list.
    static std::optional<Fence> on(QStringView text, Range line)
    {
        constexpr int Shortest = 3;
        const Offset begin = skipWhile(text.first(line.end), line.begin, isBlank);
        const QChar sign = characterAt(text, begin);
        if (sign != u'`' && sign != u'~')
            return std::nullopt;
        const Range info{skipWhile(text.first(line.end), begin, [sign](QChar c) { return c == sign; }), line.end};
        const bool isFence = info.begin - begin >= Shortest && (sign == u'~' || !info.of(text).contains(sign));
        return isFence ? std::optional(Fence{sign, info.begin - begin, info}) : std::nullopt;
    }

    bool closes(const Fence &opening, QStringView text) const
    {
        return sign == opening.sign && length >= opening.length && info.of(text).trimmed().isEmpty();
    }
};

Range lineFrom(QStringView text, Offset begin)
{
    return {begin, findOrEnd(text, u'\n', begin)};
}

void appendCodeCell(Sections &sections, QStringView text, Offset begin);

/// The text ends where the Markdown does. A fence that is never closed runs to there.
Sections sectionsOfMarkdown(QStringView text, Offset begin, SectionRole roleOfPython)
{
    Sections sections;
    Offset prose = begin;
    for (Offset at = begin; at < text.size();) {
        const Range heading = lineFrom(text, at);
        at = heading.end + 1;
        const auto opening = at < text.size() ? Fence::on(text, heading) : std::nullopt;
        if (!opening)
            continue;
        Range code{at, lengthOf(text)};
        while (at < text.size()) {
            const Range line = lineFrom(text, at);
            at = line.end + 1;
            if (const auto fence = Fence::on(text, line); fence && fence->closes(*opening, text)) {
                code.end = line.begin - 1;
                break;
            }
        }
        if (code.length() < 0)
            continue;
        sections.push_back({{std::exchange(prose, code.end + 1), heading.end}, SectionRole::Shown, Language::Markdown});
        if (code.of(text).startsWith(u"%%")) {
            appendCodeCell(sections, text.first(code.end), code.begin);
            continue;
        }
        sections.push_back(
            codeSection(text, code, languageOfFence(opening->info.of(text), code.of(text)), roleOfPython));
        sections.back().heading = heading;
    }
    if (prose <= text.size())
        sections.push_back({{prose, lengthOf(text)}, SectionRole::Shown, Language::Markdown});
    return sections;
}

/// IPython takes such a line for a magic, without its %, if the cell has no other.
bool isBareMagic(QStringView cell)
{
    static const QRegularExpression command(
        uR"(\A\s*(?:#.*\n\s*)*+(?:pip|conda|mamba|uv|cd|ls|ll|cat|pwd|mkdir|rm|rmdir|cp|mv|env|run|time|timeit|)"
        uR"((?:re)?load_ext|matplotlib)[ \t]+(?![=(,]|[-+*/]=).*\s*\z)"_s);
    constexpr qsizetype Longest = 2000;
    return cell.size() < Longest && command.match(cell.toString()).hasMatch();
}

/// The last word, or for nvcc4jupyter's magics the value of --name.
QString fileNameIn(QStringView magic, const QString &arguments)
{
    static const QRegularExpression named(uR"re((?:^|\s)(?:-n|--name)[ =]+["']?([^\s"']+))re"_s);
    static const QRegularExpression last(uR"re((?|"([^"]+)"|'([^']+)'|(\S+))\s*$)re"_s);
    const bool writes = magic == u"writefile" || magic == u"file";
    return (writes ? last : named).match(arguments).captured(1);
}

/// What follows a line such as %%cuda, which the match is of.
Section bodyOfCellMagic(QStringView text, Range body, const QRegularExpressionMatch &match)
{
    static const QHash<QStringView, Language> languages{{u"cuda", Language::Cuda},
                                                        {u"cu", Language::Cuda},
                                                        {u"nvcc", Language::Cuda},
                                                        {u"cuda_group_save", Language::Cuda},
                                                        {u"hip", Language::Hip},
                                                        {u"cpp", Language::Cpp},
                                                        {u"c", Language::Cpp},
                                                        {u"pybind11", Language::Cpp},
                                                        {u"cl_kernel", Language::OpenCl},
                                                        {u"mlir", Language::Mlir},
                                                        {u"python", Language::Python},
                                                        {u"python3", Language::Python},
                                                        {u"markdown", Language::Markdown}};
    static const QRegularExpression appends(uR"((?:^|\s)(?:-a|--append)\s)"_s);
    const QStringView magic = match.capturedView(u"magic");
    if (isOneOf(magic, {u"time", u"timeit", u"capture", u"prun", u"debug", u"memit"}))
        return {body, SectionRole::Script, Language::Python};
    const QString arguments = match.captured(u"arguments");
    const QString fileName = fileNameIn(magic, arguments);
    Language language = languages.value(magic, languageOfFileName(fileName));
    if (language == Language::Text && isHeaderName(fileName))
        language = Language::Cpp;
    Section section = codeSection(text, body, language, SectionRole::Module);
    section.fileName = fileName;
    section.isAppended = arguments.contains(appends);
    return section;
}

void appendCodeCell(Sections &sections, QStringView text, Offset begin)
{
    // Colab lets comments, such as a cell's title, come first.
    static const QRegularExpression cellMagic(uR"(\A\s*+(?:#.*\n\s*+)*+\K%%(?<magic>[\w!]+)(?<arguments>.*))"_s);
    constexpr qsizetype HeadLength = 2000;
    const Range cell{begin, lengthOf(text)};
    const auto match = cellMagic.match(cell.of(text).left(HeadLength).toString());
    if (!match.hasMatch()) {
        const bool isMagic = isBareMagic(cell.of(text));
        sections.push_back({cell, isMagic ? SectionRole::Magic : SectionRole::Script, Language::Python});
        return;
    }
    const Range heading = lineFrom(text, begin + static_cast<Offset>(match.capturedStart()));
    sections.push_back({{begin, heading.end}, SectionRole::Magic, Language::Python});
    if (heading.end < cell.end) {
        sections.push_back(bodyOfCellMagic(text, {heading.end + 1, cell.end}, match));
        sections.back().heading = heading;
    }
}

void appendField(Sections &sections, QStringView text, Offset begin)
{
    const Range field{begin, lengthOf(text)};
    const Sections fenced = sectionsOfMarkdown(text, begin, SectionRole::Module);
    // A fence in a docstring does not make Markdown of a script.
    if (fenced.size() > 1 && !startsLikePython(field.of(text)))
        sections.insert(sections.end(), fenced.begin(), fenced.end());
    else
        sections.push_back(codeSection(text, field, languageOfCode(field.of(text)), SectionRole::Module));
}

Sections sectionsOfNotebook(const QString &source)
{
    const IndexedText indexed(source);
    const Cells cells{StringSource(indexed)};
    Sections sections;
    for (const Cells::Block &block : cells.blocks()) {
        const Range body = narrowed(block.body);
        const QStringView text = QStringView(source).first(body.end);
        switch (block.bar.kind) {
        case CellBar::Kind::Code: appendCodeCell(sections, text, body.begin); break;
        case CellBar::Kind::Field: appendField(sections, text, body.begin); break;
        case CellBar::Kind::Raw: sections.push_back({body}); break;
        case CellBar::Kind::Output: sections.push_back({body, SectionRole::Output}); break;
        case CellBar::Kind::Markdown: // Code in a notebook's prose is never run.
            for (const Section &section : sectionsOfMarkdown(text, body.begin, SectionRole::Shown))
                sections.push_back({section.range, SectionRole::Shown, section.language});
            break;
        }
    }
    return sections;
}

} // namespace

Sections sectionsOf(const QString &text, Language language)
{
    if (language == Language::Notebook)
        return sectionsOfNotebook(text);
    return language == Language::Markdown ? sectionsOfMarkdown(text, 0, SectionRole::Script) : Sections();
}

std::vector<python::Script> scriptsOf(const Sections &sections, Language language)
{
    std::vector<python::Script> scripts{{.hasMagics = language == Language::Notebook}};
    for (const Section &section : sections) {
        if (section.role == SectionRole::Script)
            scripts.front().cells.push_back(section.range);
        else if (section.role == SectionRole::Module)
            scripts.push_back({{section.range}});
    }
    std::erase_if(scripts, [](const python::Script &script) { return script.cells.empty(); });
    return scripts;
}

void setMagicsApart(Sections &sections, QStringView text, std::vector<Range> magics)
{
    std::ranges::sort(magics, {}, &Range::begin);
    auto magic = magics.begin();
    for (Section section : std::exchange(sections, {})) {
        for (; magic != magics.end() && section.range.contains(*magic); ++magic) {
            const Range lines{lineAround(text, magic->begin).begin, magic->end};
            if (lines.begin > section.range.begin)
                sections.push_back({{section.range.begin, lines.begin - 1}, section.role, section.language});
            sections.push_back({lines, SectionRole::Magic, Language::Python});
            section.range.begin = lines.end + 1;
        }
        if (section.range.length() >= 0)
            sections.push_back(std::move(section));
    }
}

} // namespace kernelpad

#include "kernels/imports.h"

#include "text/characters.h"

#include <QRegularExpression>

namespace kernelpad {
namespace {

QString fileOfModule(QString name)
{
    return name.replace(u'.', u'/') + u".py"_s;
}

/// The words of the expressions that the hosts' arguments lack a value for.
QSet<QStringView> unknownWordsOf(const Analysis &analysis)
{
    QSet<QStringView> words;
    for (const Kernel &kernel : analysis.kernels) {
        for (const Piece &piece : kernel.text.pieces()) {
            const QStringView text = piece.origin == Origin::Placeholder && kernel.call >= 0
                                         ? piece.source.of(analysis.source)
                                         : QStringView();
            for (Offset at = 0; at < text.size();) {
                const Range word{at, skipWhile(text, at, isWordCharacter)};
                words.insert(word.of(text));
                at = word.end + 1;
            }
        }
    }
    return words;
}

bool callsHost(const QString &module)
{
    static const QRegularExpression call(uR"((?<![\w.])[\w.]++(?=\())"_s);
    for (const auto &match : call.globalMatch(module)) {
        if (hostNamed(match.capturedView()))
            return true;
    }
    return false;
}

} // namespace

Imports::Imports(const python::SyntaxTree &tree, python::Script script, const Analysis &alone,
                 const python::FileReader &readFile)
    : m_text(tree.source())
    , m_ownLength(lengthOf(m_text))
    , m_script(std::move(script))
{
    constexpr int MostModules = 8;
    constexpr qsizetype LongestModule = 500'000;
    const QSet<QStringView> unknownWords = unknownWordsOf(alone);
    const bool hasLooseKernel = std::ranges::any_of(alone.kernels, [](const Kernel &each) { return each.call < 0; });
    if (!readFile || (unknownWords.empty() && !hasLooseKernel))
        return;
    QSet<QString> settled;
    for (python::NodeId id = 0; id < tree.size() && countOf(m_modules) < MostModules; ++id) {
        if (tree[id].kind != python::NodeKind::Import)
            continue;
        const bool isMissed = unknownWords.contains(tree.name(id)) || (tree.name(id) == u"*" && !unknownWords.empty());
        for (const QString &name : isMissed || hasLooseKernel ? python::modulesNamedBy(tree, id) : QStringList()) {
            const auto module = settled.contains(name) ? std::nullopt : readFile(fileOfModule(name));
            if (!module || module->size() > LongestModule || *module == tree.source()) {
                settled.insert(name);
            } else if (isMissed || callsHost(*module)) {
                settled.insert(name);
                m_text += u'\n' + *module;
                const Offset mark = module->startsWith(QChar::ByteOrderMark) ? 1 : 0;
                m_modules.push_back({name, {lengthOf(m_text) - lengthOf(*module) + mark, lengthOf(m_text)}});
                m_script.cells.push_back(m_modules.back().range);
                m_statements.push_back(tree[id].range);
            }
        }
    }
}

void Imports::confine(Kernel &kernel, Range place, int firstFile) const
{
    for (Piece &piece : kernel.text.editablePieces()) {
        const auto holdsIt = [&piece](const python::ImportedModule &each) {
            return each.range.touches(piece.source.begin);
        };
        const auto module = std::ranges::find_if(m_modules, holdsIt);
        if (module == m_modules.end())
            continue;
        const auto index = static_cast<int>(module - m_modules.begin());
        if (piece.isWritten()) {
            const qsizetype line = Range{module->range.begin, piece.source.begin}.of(m_text).count(u'\n');
            piece.origin = Origin::File;
            piece.rewrites = {};
            piece.lineInFile = static_cast<quint16>(std::min<qsizetype>(line, std::numeric_limits<quint16>::max()));
            piece.index = firstFile + index;
        }
        piece.source = piece.origin == Origin::File || place.isEmpty() ? m_statements[index] : place;
    }
}

void Imports::confineToScript(Analysis &analysis) const
{
    const auto isForeign = [this](Range range) { return range.begin > m_ownLength; };
    const int firstFile = countOf(analysis.files);
    for (const python::ImportedModule &module : m_modules)
        analysis.files.append(fileOfModule(module.name));
    for (Kernel &kernel : analysis.kernels)
        confine(kernel, kernel.call >= 0 ? analysis.calls[kernel.call].caller : Range(), firstFile);
    std::erase_if(analysis.callsWithoutCode, [&](const HostCall &call) { return isForeign(call.source); });
    for (HostCall &call : analysis.calls) {
        const auto bringBack = [&](Range &range) { range = isForeign(range) ? call.caller : range; };
        call.isImported = isForeign(call.source);
        bringBack(call.source);
        for (CallArgument &argument : call.arguments) {
            bringBack(argument.source);
            for (CallArgument::Item &item : argument.items)
                bringBack(item.source);
        }
        std::erase_if(call.uses, [&](const python::ObservedUse &use) { return isForeign(use.source); });
        for (python::ObservedUse &use : call.uses)
            bringBack(use.selectorSource);
    }
    if (analysis.hiddenCall && isForeign(*analysis.hiddenCall))
        analysis.hiddenCall = m_statements.front();
    std::erase_if(analysis.formatUses,
                  [&](const FormatUse &use) { return isForeign(analysis.literals[use.literal].range); });
    // They keep their numbers.
    for (python::StringLiteral &literal : analysis.literals) {
        if (isForeign(literal.range))
            literal = python::StringLiteral::verbatim(Range::at(m_ownLength));
    }
}

} // namespace kernelpad

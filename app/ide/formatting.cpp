#include "ide/formatting.h"

#include "checks/compile/buildplan.h"
#include "cpp/cpplexer.h"
#include "document/journal.h"
#include "files/textfile.h"
#include "ide/layout.h"
#include "text/translation.h"
#include "tools/clangformat.h"

#include <QCoreApplication>

namespace kernelpad {
namespace {

SharedAnalysis analysisFor(const FormatRequest &request)
{
    return holdsKernels(request.language)
               ? std::make_shared<const Analysis>(analyse(request.text, surroundingsOf(request.path, request.language)))
               : CompileRequest::analysisOfWholeFile(request.text, request.language);
}

/// What must be the same before and after: a compiler's view of a kernel, and where its directives end.
QStringList essenceOf(const Kernel &kernel)
{
    const QString &text = kernel.text.string();
    if (!isCFamily(kernel.language))
        return {text};
    QStringList words;
    bool isInDirective = false;
    CppLexer lexer(text);
    for (CppToken token = lexer.next(); token.kind != CppToken::Kind::End; token = lexer.next()) {
        QString word = token.range.of(text).toString();
        if (token.kind == CppToken::Kind::Comment)
            word.removeIf([](QChar c) { return c.isSpace(); });
        if (token.kind != CppToken::Kind::LineBreak || std::exchange(isInDirective, false))
            words.append(word);
        isInDirective |= word == u"#";
    }
    return words;
}

bool meansTheSame(const Analysis &before, const Analysis &after)
{
    const auto isSame = [](const Kernel &a, const Kernel &b) {
        return a.isExact == b.isExact && essenceOf(a) == essenceOf(b);
    };
    return !after.syntaxError && before.literals.size() == after.literals.size()
           && std::equal(before.kernels.begin(), before.kernels.end(), after.kernels.begin(), after.kernels.end(),
                         isSame);
}

Result<Formatted> formatOnce(const FormatRequest &request, const Analysis &analysis, const Supervision &supervision)
{
    const bool isOneKernel = request.cursor && !analysis.literals.empty();
    const auto chosen = isOneKernel ? analysis.kernelAt(*request.cursor) : std::nullopt;
    const auto isSelected = [&request](Range range) {
        return !request.selection || request.selection->touches(range.end);
    };
    Formatted formatted;
    for (int index = 0; index < countOf(analysis.kernels); ++index) {
        const Kernel &kernel = analysis.kernels[index];
        const auto isInSelection = [&request](const Piece &piece) {
            return !request.selection || piece.source.overlaps(*request.selection);
        };
        if (!isCFamily(kernel.language) || (isOneKernel && index != chosen)
            || std::ranges::none_of(kernel.text.pieces(), isInSelection))
            continue;
        const KernelLayout layout(analysis, index);
        if (!layout.isFree())
            continue;
        if (layout.mayBeTemplate()) {
            ++formatted.templates;
            continue;
        }
        const auto code = runClangFormat(layout.code(), CompileRequest{.path = request.path}.folder(), supervision);
        const auto edits = code ? layout.editsFor(*code) : code.error();
        if (!edits)
            return edits.error();
        ++formatted.kernels;
        std::ranges::copy_if(*edits, std::back_inserter(formatted.edits), isSelected, &TextEdit::range);
    }
    std::ranges::stable_sort(formatted.edits, {}, [](const TextEdit &edit) { return edit.range.begin; });
    return formatted;
}

} // namespace

QString noteOnTemplates(const Formatted &formatted)
{
    if (formatted.templates == 0)
        return {};
    return QCoreApplication::translate("kernelpad",
                                       "Left alone: %n string(s) with fields that may be filled out of sight.", nullptr,
                                       formatted.templates);
}

Result<Formatted> formatKernels(const FormatRequest &request, const Supervision &supervision)
{
    // clang-format does not always agree with its own result.
    constexpr int MostRounds = 4;
    constexpr Offset Million = 1'000'000;
    constexpr Offset Longest = 32 * Million;
    if (request.text.size() > Longest)
        return Error{tr("it has more than %1 million characters").arg(Longest / Million)};
    FormatRequest present = request;
    SharedAnalysis analysis = analysisFor(present);
    if (analysis->syntaxError)
        return Error{tr("the Python has a syntax error")};
    Formatted all;
    Shifts shifts;
    for (int round = 0; round < MostRounds; ++round) {
        const auto formatted = formatOnce(present, *analysis, supervision);
        if (!formatted)
            return formatted.error();
        all.kernels = std::max(all.kernels, formatted->kernels);
        all.templates = formatted->templates;
        if (formatted->edits.empty())
            break;
        const Shifts step(formatted->edits);
        combined(present.text, formatted->edits).applyTo(present.text);
        if (present.selection)
            present.selection = step.map(*present.selection);
        if (present.cursor)
            present.cursor = step.map(*present.cursor);
        const SharedAnalysis before = std::exchange(analysis, analysisFor(present));
        if (!meansTheSame(*before, *analysis))
            return Error{tr("Python relies on the white space of a kernel, as with replace() or a slice")};
        shifts = composed(shifts, step);
    }
    for (const Shifts::Part &part : shifts.parts()) {
        TextEdit edit{narrowed(part.shift.removed), narrowed(part.inserted()).of(present.text).toString()};
        if (edit.text != edit.range.of(request.text))
            all.edits.push_back(std::move(edit));
    }
    return all;
}

} // namespace kernelpad

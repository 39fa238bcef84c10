#include "editing/rename.h"

#include "editing/mlircontext.h"
#include "editing/symbols.h"
#include "editing/words.h"
#include "text/characters.h"

namespace kernelpad {
namespace {

bool isStringPrefix(const Colouring &colouring, Range name)
{
    const QStringView text = colouring.text().string();
    const auto isQuoteAt = [text](Offset at) {
        return characterAt(text, at) == u'"' || characterAt(text, at) == u'\'';
    };
    return python::LiteralScanner::isPrefix(name.of(text)) && isQuoteAt(name.end) && !isQuoteAt(name.begin - 1);
}

/// A letter or two in a string or a comment are a format or a word.
bool isChanceLetters(Colouring &colouring, Range name)
{
    constexpr int MostLetters = 2;
    if (name.length() > MostLetters)
        return false;
    const auto span = spanAt(colouring, name.begin, QDeadlineTimer::Forever);
    return span && span->isCommentOrString();
}

} // namespace

bool RenameScope::takes(const QString &name) const
{
    const Range whole{0, lengthOf(name)};
    return !name.isEmpty() && !isDigit(name.front())
           && (wordAt(name, 0) == whole || (isMlir && mlirNameAt(name, whole.end) == whole));
}

Outcome RenameScope::renamedTo(const QString &name, Offset cursor) const
{
    Outcome outcome{{}, Selection::at(cursor)};
    int growth = 0;
    for (const Range place : places) {
        if (place.touches(cursor))
            outcome.selection = Selection::at(place.begin + growth);
        growth += outcome.change.edits.emplace_back(TextEdit{place, name}).growth();
    }
    return outcome;
}

std::vector<RenameScope> renameScopesAt(const TextModel &model, Offset cursor)
{
    using Kind = RenameScope::Kind;
    Colouring &colouring = model.colouring();
    const Range name = nameAt(colouring, cursor);
    const Range whole{0, model.text().length()};
    const auto mlir = MlirContext::at(colouring, cursor);
    std::vector<RenameScope> scopes;
    const auto offer = [&](Kind kind, const std::vector<Range> &places) {
        if (!places.empty() && std::ranges::count(scopes, places, &RenameScope::places) == 0)
            scopes.push_back({kind, places, mlir.has_value()});
    };
    std::vector<Range> everywhere = occurrencesOf(colouring, name, whole);
    std::erase_if(everywhere, [&colouring](Range place) { return isStringPrefix(colouring, place); });
    const bool isInKernel = colouring.languageAt(cursor) != colouring.language(); // A field of an f-string is not.
    const Region *own = isInKernel ? colouring.analysis()->regionAt(cursor) : nullptr;
    if (mlir)
        offer(Kind::Uses, mlir->uses(whole));
    else if (definitionOf(SymbolSource::of(model), model.text().slice(name), {name.end}))
        offer(Kind::Text, everywhere);

    std::vector<Range> alike = everywhere;
    const QStringView text = model.text().string();
    std::erase_if(alike, [&](Range place) {
        return place != name && (isMember(text, place) != isMember(text, name) || isChanceLetters(colouring, place));
    });
    std::vector<Range> inKernel = own ? alike : std::vector<Range>();
    std::erase_if(inKernel, [&](Range place) {
        const Region *region = colouring.analysis()->regionAt(place.begin);
        return !region || region->kernel != own->kernel;
    });
    offer(Kind::Kernel, inKernel);
    offer(Kind::File, alike);
    offer(Kind::Text, everywhere);
    return scopes;
}

} // namespace kernelpad

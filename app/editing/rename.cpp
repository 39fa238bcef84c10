#include "editing/rename.h"

#include "editing/mlircontext.h"
#include "editing/symbols.h"
#include "editing/words.h"

namespace kernelpad {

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
    const Colouring &colouring = model.colouring();
    const Range name = nameAt(colouring, cursor);
    const Range whole{0, model.text().length()};
    std::vector<RenameScope> scopes;
    const auto offer = [&scopes](Kind kind, const std::vector<Range> &places) {
        if (!places.empty() && std::ranges::count(scopes, places, &RenameScope::places) == 0)
            scopes.push_back({kind, places});
    };
    const std::vector<Range> everywhere = occurrencesOf(colouring, name, whole);
    const bool isInKernel = colouring.languageAt(cursor) != colouring.language(); // A field of an f-string is not.
    const Region *own = isInKernel ? colouring.analysis()->regionAt(cursor) : nullptr;
    if (const auto mlir = MlirContext::at(colouring, cursor))
        offer(Kind::Uses, mlir->uses(whole));
    else if (own && definitionOf(SymbolSource::of(model), model.text().slice(name), {cursor}))
        offer(Kind::File, everywhere);
    std::vector<Range> inKernel = own ? everywhere : std::vector<Range>();
    std::erase_if(inKernel, [&](Range place) {
        const Region *region = colouring.analysis()->regionAt(place.begin);
        return !region || region->kernel != own->kernel;
    });
    offer(Kind::Kernel, inKernel);
    offer(Kind::File, everywhere);
    return scopes;
}

} // namespace kernelpad

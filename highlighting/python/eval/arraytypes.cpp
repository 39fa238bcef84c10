#include "python/eval/arraytypes.h"

#include "python/eval/knownnames.h"
#include "text/characters.h"

namespace kernelpad::python {
namespace {

bool isArrayLibrary(const DottedName *name)
{
    return name && !name->parent && isOneOf(name->last, {u"cupy", u"numpy"});
}

Element elementNamed(const DottedName *type)
{
    static const QHash<QStringView, Element> elements{{u"float32", Element::Float32}, {u"float64", Element::Float64},
                                                      {u"int32", Element::Int32},     {u"uint32", Element::Int32},
                                                      {u"int64", Element::Int64},     {u"uint64", Element::Int64}};
    return type && isArrayLibrary(type->parent) ? elements.value(type->last, Element::Unknown) : Element::Unknown;
}

} // namespace

ArrayType arrayTypeFrom(const DottedName &function, const Arguments &arguments)
{
    const bool isOfLibrary = isArrayLibrary(function.parent);
    const bool converts = function.last == u"astype";
    if ((!isOfLibrary && !converts) || arguments.areIncomplete)
        return {};
    if (const Element scalar = elementNamed(&function); scalar != Element::Unknown)
        return {scalar, false};
    const bool isFilled = isOneOf(function.last, {u"zeros", u"ones", u"empty"});
    const Argument *given = arguments.find(converts ? 0 : isFilled ? 1 : -1, u"dtype");
    if (!given)
        return {isFilled ? Element::Float64 : Element::Unknown, true};
    // A reduction takes a type too, but gives no array of it.
    const bool makesArray = converts || isFilled || isOneOf(function.last, {u"array", u"asarray", u"arange", u"full"});
    return {makesArray && !given->value.isGuess ? elementNamed(dottedNameOf(given->value)) : Element::Unknown, true};
}

} // namespace kernelpad::python

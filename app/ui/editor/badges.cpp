#include "ui/editor/badges.h"

namespace kernelpad {
namespace {

Badge badgeIn(const ColourScheme &scheme, Style style, QChar letter)
{
    return {letter, scheme.look(style).colour};
}

} // namespace

Badge badgeOf(Suggestion::Kind kind, const ColourScheme &scheme)
{
    using enum Suggestion::Kind;
    switch (kind) {
    case Keyword: return badgeIn(scheme, Style::Keyword, u'k');
    case Function: return badgeIn(scheme, Style::Function, u'f');
    case Variable: return badgeIn(scheme, Style::Variable, u'v');
    case Field: return badgeIn(scheme, Style::Variable, u'm');
    case Constant: return badgeIn(scheme, Style::Constant, u'c');
    case Type: return badgeIn(scheme, Style::DataType, u'T');
    case Module: return badgeIn(scheme, Style::Import, u'n');
    case Macro: return badgeIn(scheme, Style::Preprocessor, u'#');
    case Word: break;
    }
    return badgeIn(scheme, Style::Comment, u'w');
}

Badge badgeOf(Symbol::Kind kind, const ColourScheme &scheme)
{
    using enum Symbol::Kind;
    using Like = Suggestion::Kind;
    switch (kind) {
    case Kernel: return badgeIn(scheme, Style::String, u'K');
    case DeviceFunction: return badgeIn(scheme, Style::String, u'd');
    case Pass: return badgeIn(scheme, Style::Keyword, u'P');
    case Class:
    case Struct:
    case Type: return badgeOf(Like::Type, scheme);
    case Module:
    case Namespace: return badgeOf(Like::Module, scheme);
    case Field: return badgeOf(Like::Field, scheme);
    case Constant: return badgeOf(Like::Constant, scheme);
    case Variable: return badgeOf(Like::Variable, scheme);
    case Macro: return badgeOf(Like::Macro, scheme);
    case HostFunction:
    case Function: break;
    }
    return badgeOf(Like::Function, scheme);
}

Badge badgeOf(Severity severity, const ColourScheme &scheme)
{
    switch (severity) {
    case Severity::Error: return {u"×"_s, scheme.look(Style::Error).colour, true};
    case Severity::Warning: return {u"!"_s, scheme.look(Style::Warning).colour, true};
    case Severity::Note: break;
    }
    return {u"i"_s, scheme.look(Style::Function).colour, true};
}

Badge badgeOfFile(const QString &path, const Appearance &appearance)
{
    const Language language = languageOfFileName(path);
    const QString name = language == Language::Notebook ? u"nb"_s : defaultExtension(language);
    QString letters = name.left(2).toUpper();
    if (language == Language::Mlir)
        letters = u"IR"_s;
    else if (language == Language::Cpp)
        letters = u"C"_s;
    return {letters, appearance.colourOf(language)};
}

} // namespace kernelpad

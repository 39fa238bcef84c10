#pragma once

#include "text/range.h"

#include <optional>
#include <span>

namespace kernelpad {

enum class Language : quint8 {
    Text,
    Python,
    Cpp,
    Cuda,
    Hip,
    Mlir,
    OpenCl,
    Metal,
    Ptx,
    Markdown,
    Notebook,
    Sass,
    Amdgcn,
    Llvm
};

struct LanguageInfo {
    Language language;
    QStringView id;         ///< As on the command line and in JSON.
    QStringView title;      ///< As shown in the window.
    QStringView definition; ///< The name of its KSyntaxHighlighting definition.
    QStringView extensions; ///< Separated by spaces; the first is used for new files.
    QStringView lineComment;
};

std::span<const LanguageInfo> allLanguages();
const LanguageInfo &infoOf(Language language);

/// Accepts an id, a title or an extension, in any case.
std::optional<Language> languageNamed(QStringView name);
/// By the extension alone, in any case; Language::Text if it is not known.
Language languageOfFileName(QStringView fileName);
/// Whether it is a header of the C family, by its extension.
bool isHeaderName(QStringView fileName);
QString defaultExtension(Language language);

/// C++ and the languages that share its comments, strings and braces.
constexpr bool isCFamily(Language language)
{
    using enum Language;
    return language == Cpp || language == Cuda || language == Hip || language == OpenCl || language == Metal;
}

/// Those whose texts are searched for the kernels in them.
constexpr bool holdsKernels(Language language)
{
    using enum Language;
    return language == Python || language == Markdown || language == Notebook;
}

/// Those that kernelpad can give to a compiler.
constexpr bool canCompile(Language language)
{
    using enum Language;
    return language == Cpp || language == Cuda || language == Hip || language == Mlir;
}

} // namespace kernelpad

#include "text/language.h"

#include <QStringList>

#include <QList>
#include <QStringTokenizer>

#include <array>

namespace kernelpad {
namespace {

constexpr auto Languages = std::to_array<LanguageInfo>({
    {Language::Text, u"text", u"Plain Text", u"None", u"txt", u""},
    {Language::Python, u"python", u"Python", u"Quick Python", u"py pyi pyw", u"#"},
    {Language::Cpp, u"cpp", u"C++", u"ISO C++", u"cpp cc cxx c++ c h hh hpp hxx inl sycl", u"//"},
    {Language::Cuda, u"cuda", u"CUDA", u"CUDA", u"cu cuh", u"//"},
    {Language::Hip, u"hip", u"HIP", u"HIP", u"hip", u"//"},
    {Language::Mlir, u"mlir", u"MLIR", u"MLIR", u"mlir ttir ttgir", u"//"},
    {Language::OpenCl, u"opencl", u"OpenCL", u"OpenCL", u"cl", u"//"},
    {Language::Metal, u"metal", u"Metal", u"Metal", u"metal", u"//"},
    {Language::Ptx, u"ptx", u"PTX", u"PTX", u"ptx", u"//"},
    {Language::Markdown, u"markdown", u"Markdown", u"Quick Markdown", u"md markdown", u""},
    {Language::Notebook, u"notebook", u"Notebook", u"Quick Python", u"ipynb", u""},
    {Language::Sass, u"sass", u"SASS", u"NVIDIA SASS", u"sass", u"//"},
    {Language::Amdgcn, u"amdgcn", u"AMD ISA", u"AMD GPU Assembly", u"amdgcn", u";"},
    {Language::Llvm, u"llvm", u"LLVM IR", u"LLVM IR", u"ll llir", u";"},
});

bool isSame(QStringView a, QStringView b)
{
    return a.compare(b, Qt::CaseInsensitive) == 0;
}

std::optional<Language> languageWithExtension(QStringView extension)
{
    for (const LanguageInfo &info : Languages) {
        for (const QStringView known : info.extensions.tokenize(u' ')) {
            if (isSame(known, extension))
                return info.language;
        }
    }
    return std::nullopt;
}

} // namespace

std::span<const LanguageInfo> allLanguages()
{
    return Languages;
}

const LanguageInfo &infoOf(Language language)
{
    return Languages[static_cast<std::size_t>(language)];
}

std::optional<Language> languageNamed(QStringView name)
{
    for (const LanguageInfo &info : Languages) {
        if (isSame(info.id, name) || isSame(info.title, name))
            return info.language;
    }
    return languageWithExtension(name);
}

Language languageOfFileName(QStringView fileName)
{
    const qsizetype dot = fileName.lastIndexOf(u'.');
    return dot < 0 ? Language::Text : languageWithExtension(fileName.sliced(dot + 1)).value_or(Language::Text);
}

bool isHeaderName(QStringView fileName)
{
    static const QStringList extensions = u".h .hh .hpp .hxx .cuh .inl .inc"_s.split(u' ');
    return std::ranges::any_of(extensions,
                               [fileName](auto &each) { return fileName.endsWith(each, Qt::CaseInsensitive); });
}

QString defaultExtension(Language language)
{
    return infoOf(language).extensions.split(u' ').first().toString();
}

} // namespace kernelpad

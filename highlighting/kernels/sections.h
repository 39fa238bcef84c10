#pragma once

#include "python/syntax/script.h"
#include "text/language.h"

namespace kernelpad {

/// Whole lines of a notebook or of Markdown that are in one language.
struct Section {
    enum class Role : quint8 {
        Shown,  ///< Only coloured.
        Script, ///< Python that shares its names with the other such sections.
        Module, ///< Python that stands alone, such as a file that a cell writes.
        Kernel,
        Magic,
        Output,
    };

    Range range;
    Role role = Role::Shown;
    Language language = Language::Text;
    /// The line that makes it what it is: a cell magic, or a fence.
    Range heading = {};
    QString fileName = {}; ///< That it is written to, if any.
    bool isAppended = false;
};

using Sections = std::vector<Section>;

/// In order. There are none unless the language is that of a notebook or Markdown.
Sections sectionsOf(const QString &text, Language language);
/// The Python of the sections, parted into what is run together.
std::vector<python::Script> scriptsOf(const Sections &sections, Language language);
/// Gives the lines with these magics sections of their own.
void setMagicsApart(Sections &sections, QStringView text, std::vector<Range> magics);

} // namespace kernelpad

#pragma once

#include "text/language.h"

namespace kernelpad {

/// What a text looks like by its content alone.
struct Reading {
    enum class Verdict : quint8 {
        Foreign,   ///< Prose, a regular expression, or another programming language.
        Unclear,   ///< A word, a path, some flags.
        Beginning, ///< Blank, a comment, or the first words of something.
        Plausible, ///< Could be code, given another reason to think so.
        Code,
    };

    Verdict verdict = Verdict::Unclear;
    /// Language::Text if nothing points to one; Language::Python for Python, whose verdict is Foreign.
    Language language = Language::Text;
    QString marker; ///< What shows the language.
    bool hasDeviceCode = false;
    bool isLlvmIr = false;
    bool isFragment = false; ///< It has a statement in C's syntax, whichever language that is from.

    bool mayBeCode() const { return verdict == Verdict::Plausible || verdict == Verdict::Code; }
};

/// Takes one pass, over a bounded part of a long text.
Reading classify(QStringView text);

/// The language that code has, given what it was declared as and what it looks like.
Language refinedLanguage(Language declared, const Reading &reading);

/// A quick test for text that is known to be C++, CUDA or HIP: false if its reading cannot change which.
bool mayRefine(Language declared, QStringView text);

/// Whether the first line that is no comment is one that a script could start with, and prose or C++ hardly would.
bool startsLikePython(QStringView text);

/// The language of a whole file: by its extension, or else by how it starts.
Language languageOfFile(QStringView path, QStringView text);

} // namespace kernelpad

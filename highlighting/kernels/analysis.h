#pragma once

#include "kernels/formatuses.h"
#include "kernels/hostcall.h"
#include "kernels/sections.h"
#include "python/eval/noneattributes.h"
#include "python/syntax/syntaxerror.h"

#include <QMap>

#include <memory>
#include <stop_token>

namespace kernelpad {

/// Why a string is taken for code, the strongest first.
enum class Reason : quint8 { Comment, Heading, Argument, Name, Content };

/// The text between the quotes of one literal that holds code, or the code of a cell or a fence.
struct Region {
    Range range;
    Language language = Language::Text;
    Reason reason = Reason::Content;
    QString name;     ///< The variable or parameter, if any.
    QString evidence; ///< The comment, parameter, name or word behind the reason.
    int literal = -1;
    int kernel = -1; ///< The kernel that it is coloured as part of.

    QStringView reasonId() const;
    /// The reason as a sentence.
    QString explanation() const;
};

/// One text as its compiler sees it.
struct Kernel {
    QString title; ///< The generated file's name, or else the variable's or the parameter's.
    Language language = Language::Text;
    MappedText text;
    Range body;             ///< The user's strings, without what the host puts around them.
    bool isGuess = false;   ///< It depends on a condition or value that is not known.
    bool isExact = false;   ///< The body has neither a guess nor a placeholder.
    bool isCompiled = true; ///< False for an empty argument, which the host writes no file for.
    int call = -1;
    const CodeParameter *parameter = nullptr;
    bool isVerbatim = false; ///< It is a cell or a fence, and in no string.
    bool isFile = false;     ///< A compiler gets it as it is, with no host.
    QString writtenTo = {};  ///< The path that its cell writes.

    /// The text with its placeholders masked, for lexing.
    QString maskedText() const;
};

/// Overwrites a range with characters that leave a lexer of the language in the state it was in.
void maskForLexer(QString &text, Range range, Language language);

/// Values that the user tries for run-time fields and constants, by name. They change no file.
using TrialValues = QMap<QString, QString>;

struct PythonDefinition {
    Range name;
    Range range;
    bool isClass = false;
};

/// Everything that is known about the code embedded in one text. Immutable, and safe to share.
struct Analysis {
    QString source;
    Language language = Language::Python;
    Sections sections; ///< With the scripts, only for a notebook or Markdown.
    std::vector<python::Script> scripts;
    std::vector<python::StringLiteral> literals;
    std::vector<Range> comments;
    std::vector<Range> magics;
    std::vector<PythonDefinition> definitions;
    std::vector<Region> regions; ///< In order; they never overlap.
    std::vector<Kernel> kernels;
    std::vector<HostCall> calls;
    std::vector<HostCall> callsWithoutCode; ///< Their sources are missing, None or numbers.
    /// The first place where a bound kept a host call from being looked at in full.
    std::optional<Range> hiddenCall;
    std::vector<FormatUse> formatUses;
    QStringList files; ///< Those that kernels were read from, or would be if they could be.
    std::optional<python::SyntaxError> syntaxError;     ///< The first place where Python would refuse the text.
    std::vector<python::SyntaxError> otherSyntaxErrors; ///< In cells, where they leave the kernels as they are.
    std::vector<python::NoneAttribute> noneAttributes;  ///< They are looked for only if a host's result is used.
    /// Names that nothing binds, in order, in the fields of f-strings and in the arguments of host calls.
    std::vector<Range> unboundNames;
    TrialValues trials; ///< Those that were given and have found a use.

    /// The regions that overlap or touch the range.
    std::span<const Region> regionsIn(Range range) const;
    const Region *regionAt(Offset offset) const;
    /// The kernel that belongs to a cursor: that of its region, or the first of the call around it.
    std::optional<int> kernelAt(Offset offset) const;
    /// What has become of a kernel of an earlier version of the text.
    std::optional<int> successorOf(const Analysis &earlier, int kernel) const;
    /// The kernels that are compiled together with this one, itself included.
    std::vector<int> siblingsOf(int kernel) const;
    /// The Python that runs together with that at an offset.
    python::Script scriptAt(Offset offset) const;
};

using SharedAnalysis = std::shared_ptr<const Analysis>;

/// Where a text lives, for the kernels that it reads from files. Analysis itself does no I/O.
struct Surroundings {
    QString path;
    python::FileReader readFile;
    Language language = Language::Python; ///< One that holds kernels.
    std::stop_token stop = {};            ///< Makes the analysis return early, with a result that is not to be used.
    TrialValues trials = {};
    /// Quicker, for colours alone: neither exactness nor the uses of a module are worked out.
    bool wantsOnlyRegions = false;
};

/// The source's lines end in \n. Nothing is run or imported.
Analysis analyse(const QString &source, const Surroundings &surroundings = {});

} // namespace kernelpad

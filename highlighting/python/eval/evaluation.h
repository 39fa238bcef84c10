#pragma once

#include "python/eval/stringpool.h"

#include <QSet>

#include <QMap>

namespace kernelpad::python {

enum class Element : quint8 { Unknown, Float32, Float64, Int32, Int64 };

/// Of something from NumPy or CuPy.
struct ArrayType {
    Element element = Element::Unknown;
    bool isArray = false;

    friend bool operator==(ArrayType, ArrayType) = default;
};

/// A value as it was when it was passed to a call.
struct Snapshot {
    enum class Kind : quint8 { Unknown, None, Number, String, List, Tuple, Set, Dict };

    Kind kind = Kind::Unknown;
    bool isGuess = false;
    bool isTrue = false; ///< For a Number, which includes True and False.
    bool isFloat = false;
    bool isFunction = false; ///< Its kind is Unknown, as is that of an array.
    ArrayType array = {};
    std::optional<qint64> integer = {};
    Str *string = nullptr;
    std::vector<Snapshot> items;
    std::vector<Snapshot> keys;
};

struct ObservedArgument {
    QString keyword; ///< Empty if positional.
    Snapshot value;
    Range source;
};

/// One way in which a watched function is called.
struct ObservedCall {
    QString callee; ///< With imports and aliases resolved, as far as they can be.
    Range source;
    /// The outermost call of this file's own functions that leads here; the call itself if there is none.
    Range caller;
    std::vector<ObservedArgument> arguments;
    bool hasUnknownArguments = false;
    bool isGuess = false;
    bool isUnreachable = false;
    int run = 0;
};

/// A call of what a watched call gave: of the thing itself, of a member, or of what get_function() took from it.
struct ObservedUse {
    std::pair<Offset, Offset> made; ///< Where the source and the caller of that watched call begin.
    QString selector;               ///< The name that get_function() was given, if what is called came from there.
    Range selectorSource;
    QString member;
    Range source;
    std::vector<ObservedArgument> arguments; ///< Without their strings.
    bool hasUnknownArguments = false;
    bool isGuess = false;
    bool isGuarded = false; ///< An exception from it may be caught.
};

/// Part of the tree's text that is another file's, and runs before the rest.
struct ImportedModule {
    QString name;
    Range range;
};

/// The dotted names that an import may mean a module by: all of its path, and then that without its last part.
QStringList modulesNamedBy(const SyntaxTree &tree, NodeId import);

struct EvaluationOptions {
    /// Which calls to observe: first by the last part of the name, which is quick, then by the dotted name.
    QSet<QStringView> watchedEndings;
    std::function<bool(QStringView)> isWatched;
    /// Whether a watched function adds to a list that it gets at this position, or by this keyword if there is one.
    std::function<bool(QStringView callee, int position, QStringView keyword)> addsToList;
    /// Code that has nothing to do with such a literal, or with a watched call, may be left out.
    std::function<bool(const StringLiteral &)> isWanted;
    /// The value of __file__, if known.
    QString path;
    std::vector<ImportedModule> modules = {};
    /// Variables that read as these values, whatever the program gives them.
    QMap<QString, QString> trials = {};
    std::function<void(const QString &name)> noteTried = {};
    /// Otherwise only what can reach a watched call or a wanted literal is walked. Then there are no uses to rely on,
    /// and a value may be a guess without saying so.
    bool isThorough = true;
};

struct Evaluation {
    std::vector<ObservedCall> calls;
    std::vector<ObservedUse> uses;
    /// The strings that stand on their own and may hold a literal, the most complete first.
    std::vector<Str *> strings;
    /// The places where a bound kept a watched call, or what it is given, from being looked at.
    std::vector<Range> hiddenCalls;
};

/// Works out as much as can be known without running anything. The strings belong to the pool.
/// Time and memory are linear in the size of the file; what would take more becomes unknown.
Evaluation evaluate(const SyntaxTree &tree, StringPool &strings, const EvaluationOptions &options);

} // namespace kernelpad::python

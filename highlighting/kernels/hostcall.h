#pragma once

#include "kernels/hosts.h"
#include "python/eval/evaluation.h"

namespace kernelpad {

/// An argument of a host call, as far as it is known.
struct CallArgument {
    struct Item {
        std::optional<QString> text;
        Range source;
        QString value;           ///< In a dict.
        QString knownStart = {}; ///< Of a text that is not known in full.
        bool isGuess = false;
        bool isFunction = false;
    };

    QString name; ///< Also for a positional one, if the host's order is known.
    python::Snapshot::Kind kind = python::Snapshot::Kind::Unknown;
    bool isPositional = false;
    bool isGuess = false;
    bool isTrue = false;
    Range source;
    std::vector<Item> items; ///< The string itself, the strings of a list, or the keys of a dict.
};

struct HostCall {
    const Host *host = nullptr;
    QString callee;
    QString name; ///< Of the module or kernel that it builds, if known.
    Range source;
    Range caller; ///< Differs from source where a wrapper in the same file makes the call.
    std::vector<CallArgument> arguments;
    bool hasUnknownArguments = false;
    bool isUnreachable = false;
    bool isImported = false; ///< The call itself is in another file, so its places are all those of the caller.
    std::vector<int> kernels;
    std::vector<python::ObservedUse> uses;

    const CallArgument *argument(QStringView parameter) const;
    /// The value of a True or False parameter, if it is certain.
    std::optional<bool> flag(QStringView parameter, bool byDefault) const;
};

} // namespace kernelpad

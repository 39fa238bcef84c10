#pragma once

#include "python/eval/evaluation.h"
#include "python/eval/library.h"
#include "python/eval/relevance.h"

namespace kernelpad::python {

/// Walks a module as Python would, with partly known values. Where a condition is unknown it takes every way
/// and merges the results into guesses. Functions that nothing in the file calls are walked last, with unknown
/// arguments. Its parts are interpreter.cpp (the whole run) and the files named below.
class Interpreter
{
public:
    Interpreter(const SyntaxTree &tree, StringPool &strings, const EvaluationOptions &options, Relevance relevance);

    Evaluation run();

private:
    enum class Flow : quint8 { Next, Return, Raise, Break, Continue };

    struct Frame {
        Scope *scope = nullptr;
        Scope *owner = nullptr; ///< The class whose method this is.
        Scope *self = nullptr;
        Value result{Undefined{}};
        bool mayHaveReturned = false;
        bool mayHaveJumped = false;
        bool hasFinally = false;
    };

    struct NodeState {
        Str *constant = nullptr;
        quint8 fruitlessCalls = 0; ///< Calls of this function that were followed and told nothing.
        bool wasWalked = false;
        bool wasDefined = false;
        bool wasCalled = false;
        bool leadsToWatched = false; ///< A watched call was made while this function ran.
    };

    /// A call that a bound kept from being followed, or from being observed in full.
    struct CutCall {
        Range caller;
        int run = 0;
        NodeId function = SyntaxTree::MissingNode; ///< Missing for a watched one.
    };

    /// What a watched call gives, or a function that is taken from that.
    struct Product {
        std::pair<Offset, Offset> made;
        QString selector = {};
        Range selectorSource = {};
    };

    using Way = std::function<Flow()>;

    // interpreter.cpp
    void walkUncalled();
    /// Once a function that is walked alone makes a watched call, any other may change its arguments.
    bool mustWalkAll() const { return m_options.isThorough && m_calls.size() > m_moduleCalls; }
    bool mustWalk(NodeId function) const { return m_isRelevant[function] || mustWalkAll(); }
    /// Its steps are saved up, as they would be after a walk.
    void skip(NodeId function)
    {
        withAllowance(function, [] {});
    }
    /// These two return false if they left something out.
    bool walkDefinition(Value definition);
    bool walkMethods(Scope *type);
    void walkAlone(const Value &function, const Scope *type = nullptr);
    /// Gives the action its share of the steps, unless it is part of one that already has a share.
    void withAllowance(NodeId node, const std::function<void()> &action);
    /// Walks code that runs an unknown number of times.
    void repeatedly(const std::function<void()> &body);
    /// Leaves one observation of each call in the rounds that start at these two indices.
    void mergeRounds(std::size_t first, std::size_t second);
    /// For a call that may see other values than it was observed with.
    void doubtArguments(ObservedCall &call) const;
    /// Evaluates an expression that is only reached on some ways.
    Value evaluatePerhaps(NodeId node);
    /// Walks code that does not run here, once, for the kernels in it.
    void walkUnreachable(NodeId node);
    Evaluation collect();

    // observation.cpp
    /// Returns whether the callee is watched.
    bool observe(const DottedName &callee, NodeId spelled, const Arguments &arguments);
    /// Gives the number of what the call makes, if the callee comes from a watched call and that can be told.
    std::optional<int> observeUse(const Value &callee, const Arguments &arguments);
    int productFor(const Product &product);
    void payForObserving(const ObservedCall &call);
    void doubtExtendedLists(QStringView callee, const Arguments &arguments);
    Snapshot snapshot(const Value &value, int depth);
    void noteCut(const Arguments &arguments, NodeId function);

    // statements.cpp
    Flow execute(NodeId node);
    Flow executeBlock(std::span<const NodeId> statements);
    Flow executeOneOf(const std::vector<Way> &ways);
    Flow executeIf(NodeId node);
    Flow executeFor(NodeId node);
    /// Nothing if the allowance ran out.
    std::optional<Flow> unroll(NodeId loop, const std::vector<Value> &elements);
    Flow executeWith(NodeId node);
    Flow executeUnknownLoop(const Way &body, NodeId otherwise);
    Flow executeTry(NodeId node);
    Flow executeGuarded(NodeId body, NodeId otherwise, std::span<const NodeId> handlers);
    bool isWorthUnrolling(NodeId body, const std::vector<Value> &elements);

    // modules.cpp
    void loadModule(const ImportedModule &module);
    /// Those of the module that the running code is in.
    Scope *globals() const;
    /// False if the import is of no module that has been loaded.
    bool importLoaded(NodeId node);
    void executeImport(NodeId node);

    // assignments.cpp
    void executeAugment(NodeId node);
    /// Gives a name of the running scope a value.
    void bind(QStringView name, const Value &value);
    /// Type parameters get no scope of their own, so the variables that they hide become guesses.
    void doubtNamesakes(NodeId typeParameters);
    void declare(NodeId node);
    void assign(NodeId target, const Value &value);
    void remove(NodeId target);
    void unpack(NodeId targets, const Value &value);
    void label(const Value &value, QStringView name);

    // expressions.cpp
    Value evaluate(NodeId node);
    /// For a value that is used up before any other code runs, so that it may be lazy and still exact.
    Value evaluateForUse(NodeId node);
    Value evaluateKnownKind(NodeId node);
    Argument operand(NodeId node) { return {{}, evaluate(node), m_tree[node].range}; }
    Value evaluateName(NodeId node);
    Value trialValueOf(const QString &name, Range source);
    Value evaluateAttribute(NodeId node);
    Value evaluateStrings(NodeId node);
    void appendLiteral(NodeId literalNode, std::vector<Str *> &parts, bool &isGuess);
    Value evaluateField(const Field &field, std::span<const NodeId> &expressions);
    Value evaluateChain(NodeId node);
    Value evaluateLogical(std::span<const NodeId> operands, bool stopsAt);
    /// Only a comparison counts: a flag that is guessed is mostly a default, which callers change.
    bool isProbablyFalse(NodeId node, const Value &condition) const;
    Value evaluateConditional(NodeId node);
    Value evaluateSubscript(NodeId node);
    Value evaluateSequence(NodeId node);
    Value evaluateDict(NodeId node);

    // comprehensions.cpp
    Value evaluateComprehension(NodeId node);
    void comprehend(std::span<const NodeId> clauses, NodeId element, const Value &result);

    // functions.cpp
    Value defineFunction(NodeId node);
    Value decorate(Value subject, NodeId decorators);
    void bindParameters(const Callable &function, const Arguments &arguments);

    // classes.cpp
    Value defineClass(NodeId node);
    Scope *newInstance(Scope *type);
    Value instantiate(Scope *type, const Arguments &arguments);
    Value superOf(const Arguments &arguments);
    Value attribute(const Argument &object, QStringView name);
    void setAttribute(const Value &object, QStringView name, const Value &value);

    // calls.cpp
    Value evaluateCall(NodeId node);
    Arguments evaluateArguments(NodeId call);
    Value call(const Value &callee, NodeId spelled, Arguments arguments);
    Value callUnknown(const DottedName *name, NodeId spelled, const Arguments &arguments);
    std::optional<Value> callReflective(const DottedName &function, const Arguments &arguments);
    Value variablesOf(const Scope *scope, Range source);
    Value callMemoised(const Callable &function, const Arguments &arguments);
    Value callFunction(const Callable &function, const Arguments &arguments);
    void escape(const Arguments &arguments);
    void postpone(const Arguments &arguments);
    /// For a function of the library, which may call back into this file through what it is given.
    void escapeCode(const Arguments &arguments);

    const SyntaxTree &m_tree;
    const EvaluationOptions &m_options;
    StringPool &m_strings;
    Store m_store;
    Library m_library;
    Scope *m_module;
    Frame m_frame;
    std::vector<NodeState> m_nodes;
    std::vector<bool> m_isRelevant;

    std::vector<Value> m_definitions;                        ///< Functions and classes, in case nothing calls them.
    std::vector<NodeId> m_runRoots{SyntaxTree::MissingNode}; ///< The function that each run started from.
    /// Functions, with their class, that change and observe nothing, so that one walk of them is enough.
    QSet<std::pair<NodeId, const Scope *>> m_inertRoots;
    std::vector<NodeId> m_callStack;
    std::vector<ObservedCall> m_calls;
    std::vector<CutCall> m_cutCalls;
    std::vector<Product> m_products;
    QHash<std::pair<std::pair<Offset, Offset>, QString>, int> m_productNumbers;
    std::vector<ObservedUse> m_uses;
    QSet<std::pair<Offset, int>> m_usedPlaces;
    QHash<QString, Scope *> m_loadedModules;
    QSet<Offset> m_observedPlaces;
    std::size_t m_moduleCalls = 0; ///< How many of the calls the top level made.
    std::optional<Range> m_caller;
    bool m_watchesAnything;
    qint64 m_reserve; ///< The most steps that can be saved up.
    qint64 m_steps;
    int m_run = 0;
    int m_firstEpochOfRun = 0;
    int m_depth = 0;
    bool m_hasAllowance = false;
    bool m_isUnreachable = false;
    bool m_isGuarded = false; ///< Something around this code may catch an exception.
};

} // namespace kernelpad::python

#include "ir/valueflow.h"

#include "ir/optree.h"
#include "text/characters.h"

#include <map>

namespace kernelpad::ir {
namespace {

using Mentions = OpTree::Mentions;

/// Values, and the uses that carry one into another. Each use is a node of its own, so that a yield counts only for
/// the operands that lead somewhere.
class FlowGraph
{
public:
    struct Occurrence {
        OpTree::Mention mention;
        Range operation;
        int node;
    };

    FlowGraph(QStringView text, const OpTree &tree)
        : m_tree(tree)
        , m_forward(tree.valueCount)
        , m_backward(tree.valueCount)
        , m_ops(tree.ops.size())
    {
        for (const OpTree::Block &block : tree.blocks) {
            const Range line = block.head.values.empty() ? Range() : lineAround(text, block.head.values[0].range.begin);
            const Nodes arguments = definitions(block.head.values, line);
            m_blocks[{block.parent, block.region, block.head.label}] = arguments;
            if (block.isEntry && block.parent >= 0)
                m_ops[block.parent].entries[block.region] = arguments;
        }
        for (int index = 0; index < countOf(tree.ops); ++index)
            addOp(index);
    }

    const std::vector<Occurrence> &occurrences() const { return m_occurrences; }
    std::vector<bool> after(const std::vector<int> &starts) const { return reached(starts, m_forward); }
    std::vector<bool> before(const std::vector<int> &starts) const { return reached(starts, m_backward); }

private:
    using Nodes = std::vector<int>;
    using Edges = std::vector<Nodes>;
    struct OpNodes {
        Nodes results;
        Nodes bound;
        std::map<int, Nodes> entries; ///< The arguments of each region's first block.
    };

    static std::vector<bool> reached(Nodes open, const Edges &edges)
    {
        std::vector<bool> isReached(edges.size());
        while (!open.empty()) {
            const int node = open.back();
            open.pop_back();
            for (const int next : edges[node]) {
                if (!isReached[next])
                    open.push_back(next);
                isReached[next] = true;
            }
        }
        return isReached;
    }

    int addNode()
    {
        m_forward.emplace_back();
        m_backward.emplace_back();
        return countOf(m_forward) - 1;
    }

    void link(int from, int to)
    {
        m_forward[from].push_back(to);
        m_backward[to].push_back(from);
    }

    void linkAll(const Nodes &from, const Nodes &to)
    {
        const int hub = addNode();
        for (const int node : from)
            link(node, hub);
        for (const int node : to)
            link(hub, node);
    }

    /// Where the two lists differ in length, nothing tells which goes where.
    void linkInTurn(const Nodes &from, const Nodes &to)
    {
        if (from.size() != to.size())
            return linkAll(from, to);
        for (std::size_t index = 0; index < from.size(); ++index)
            link(from[index], to[index]);
    }

    Nodes definitions(const Mentions &mentions, Range operation)
    {
        Nodes nodes;
        for (const OpTree::Mention &mention : mentions) {
            nodes.push_back(mention.value);
            m_occurrences.push_back({mention, operation, mention.value});
        }
        return nodes;
    }

    Nodes uses(const Mentions &mentions, Range operation)
    {
        Nodes nodes;
        for (const OpTree::Mention &mention : mentions) {
            nodes.push_back(addNode());
            link(mention.value, nodes.back());
            m_occurrences.push_back({mention, operation, nodes.back()});
        }
        return nodes;
    }

    void addOp(int index)
    {
        const OpTree::Op &op = m_tree.ops[index];
        OpNodes &own = m_ops[index];
        const Nodes operands = uses(op.operands, op.header);
        own.results = definitions(op.results, op.header);
        // A linalg operation's inputs reach its results through its body, and each result starts as one of its outs.
        const bool isStructured = op.name.startsWith(u"linalg.") && own.entries.contains(0)
                                  && own.entries[0].size() == operands.size() && own.results.size() <= operands.size();
        if (isStructured)
            linkInTurn(Nodes(operands.end() - std::ssize(own.results), operands.end()), own.results);
        else
            linkAll(operands, own.results);
        linkAll(operands, definitions(op.arguments, op.header));
        Nodes initials;
        for (const OpTree::Binding &binding : op.bindings) {
            initials.push_back(uses({binding.initial}, op.header).front());
            own.bound.push_back(definitions({binding.argument}, op.header).front());
        }
        linkInTurn(initials, own.bound);
        if (!op.name.endsWith(u"while")) // Any other loop may run no round.
            linkInTurn(initials, own.results);
        if (op.bindings.empty()) {
            for (const auto &[region, arguments] : own.entries)
                linkInTurn(operands, arguments);
        }
        for (const OpTree::BlockList &branch : op.branches) {
            const Nodes &arguments = m_blocks[{op.parent, op.region, branch.label}];
            // The generic form has what it passes among its operands.
            linkInTurn(branch.values.empty() ? operands : uses(branch.values, op.header), arguments);
        }
        if (op.parent >= 0 && op.results.empty())
            addTerminator(op, operands);
    }

    void addTerminator(const OpTree::Op &op, const Nodes &operands)
    {
        const OpTree::Op &parent = m_tree.ops[op.parent];
        OpNodes &outer = m_ops[op.parent];
        const bool yields = op.name.endsWith(u"yield") || op.name.endsWith(u"return");
        if (op.name.endsWith(u"condition") && !operands.empty()) {
            const Nodes passed(operands.begin() + 1, operands.end());
            linkAll({operands.front()}, outer.results);
            linkInTurn(passed, outer.results);
            linkInTurn(passed, outer.entries[op.region + 1]);
        } else if (yields && parent.name.endsWith(u"while")) {
            linkInTurn(operands, outer.bound.empty() ? outer.entries[0] : outer.bound);
        } else if (yields) {
            linkInTurn(operands, outer.bound);
            if (parent.name.endsWith(u".for") && outer.entries[op.region].size() == operands.size() + 1)
                linkInTurn(operands, Nodes(outer.entries[op.region].begin() + 1, outer.entries[op.region].end()));
            // The regions of scf.reduce give the results of the loop around it.
            const bool isPassedOn = parent.results.empty() && parent.name == u"scf.reduce" && parent.parent >= 0;
            linkInTurn(operands, isPassedOn ? m_ops[parent.parent].results : outer.results);
        } else if (op.name.contains(u"parallel_insert") && parent.parent >= 0) {
            linkAll(operands, m_ops[parent.parent].results);
        }
    }

    const OpTree &m_tree;
    Edges m_forward;
    Edges m_backward;
    std::vector<OpNodes> m_ops;
    std::map<std::tuple<int, int, QStringView>, Nodes> m_blocks;
    std::vector<Occurrence> m_occurrences;
};

} // namespace

std::optional<ValueFlow> ValueFlow::at(QStringView text, Range function, Offset cursor)
{
    const OpTree tree = OpTree::of(text, function);
    const FlowGraph graph(text, tree);
    std::vector<int> picked; // All of them, at the definition of several results.
    for (const FlowGraph::Occurrence &each : graph.occurrences()) {
        if (each.mention.range.touches(cursor))
            picked.push_back(each.mention.value);
    }
    if (picked.empty())
        return std::nullopt;
    const std::vector<bool> before = graph.before(picked);
    const std::vector<bool> after = graph.after(picked);
    const auto isPicked = [&picked](int value) { return std::ranges::count(picked, value) > 0; };

    ValueFlow flow;
    for (const auto &[mention, operation, node] : graph.occurrences()) {
        if (isPicked(mention.value))
            flow.own.push_back(mention.range);
        else if (before[node] || after[node])
            (before[mention.value] ? flow.sources : flow.dependants).push_back(mention.range);
        else
            continue;
        flow.operations.push_back(operation);
    }
    for (int value = 0; value < tree.valueCount; ++value) {
        if (isPicked(value))
            continue;
        flow.sourceCount += before[value] ? 1 : 0;
        flow.dependantCount += after[value] && !before[value] ? 1 : 0;
        flow.carriedCount += before[value] && after[value] ? 1 : 0;
    }
    for (std::vector<Range> *ranges : {&flow.own, &flow.sources, &flow.dependants, &flow.operations}) {
        std::ranges::sort(*ranges, {}, &Range::begin);
        ranges->erase(std::ranges::unique(*ranges).begin(), ranges->end());
    }
    return flow;
}

} // namespace kernelpad::ir

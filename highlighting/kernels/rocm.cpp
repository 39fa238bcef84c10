#include "kernels/rocm.h"

#include "text/characters.h"

#include <QRegularExpression>

namespace kernelpad {
namespace {

using python::NodeId;
using python::NodeKind;
using python::SyntaxTree;

struct EnvironmentSetting {
    QStringView variable;
    QStringView value; ///< As it is written.
};

/// Finds what a script puts into its environment, whichever GPU it has.
class EnvironmentReader
{
public:
    explicit EnvironmentReader(const SyntaxTree &tree)
        : m_tree(tree)
    {
    }

    std::vector<EnvironmentSetting> read();

private:
    bool isEnvironment(NodeId node) const { return m_tree.text(node).endsWith(u"environ"); }
    bool asksForPlatform(NodeId branching) const;
    void add(NodeId key, NodeId value);
    void readAssignment(std::span<const NodeId> parts);
    void readCall(NodeId callee, std::span<const NodeId> arguments);

    const SyntaxTree &m_tree;
    std::vector<EnvironmentSetting> m_settings;
};

bool EnvironmentReader::asksForPlatform(NodeId branching) const
{
    // To ask whether the variable is set already is not to ask for the platform.
    static const QRegularExpression platform(u"hip|rocm(?!_arch)|amd|cuda(?!_arch|.is_available)|nvidia"_s,
                                             QRegularExpression::CaseInsensitiveOption);
    return std::ranges::any_of(m_tree.children(branching), [this](NodeId part) {
        return m_tree[part].kind != NodeKind::Block && m_tree.text(part).contains(platform);
    });
}

void EnvironmentReader::add(NodeId key, NodeId value)
{
    if (m_tree[key].kind != NodeKind::Strings || m_tree[key].childCount != 1)
        return;
    const python::StringLiteral &literal = m_tree.lexemes().literals[m_tree[m_tree.children(key).front()].literal];
    m_settings.push_back({literal.content.of(m_tree.source()), m_tree.text(value)});
}

void EnvironmentReader::readAssignment(std::span<const NodeId> parts)
{
    for (const NodeId target : parts.first(parts.size() - 1)) {
        const auto sides = m_tree.children(target);
        if (m_tree[target].kind == NodeKind::Subscript && isEnvironment(sides.front())
            && m_tree[parts.back()].kind != NodeKind::Conditional)
            add(sides.back(), parts.back());
    }
}

void EnvironmentReader::readCall(NodeId callee, std::span<const NodeId> arguments)
{
    if (m_tree[callee].kind != NodeKind::Attribute)
        return;
    const QStringView method = m_tree.name(callee);
    if (method != u"putenv" && !isEnvironment(m_tree.children(callee).front()))
        return;
    if (isOneOf(method, {u"putenv", u"setdefault"}) && arguments.size() == 2)
        add(arguments.front(), arguments.back());
    if (method != u"update")
        return;
    for (const NodeId argument : arguments) {
        if (m_tree[argument].kind == NodeKind::Keyword)
            m_settings.push_back({m_tree.name(argument), m_tree.text(argument)});
        for (const NodeId entry : m_tree.children(argument)) {
            if (m_tree[entry].kind == NodeKind::Pair)
                add(m_tree.children(entry).front(), m_tree.children(entry).back());
        }
    }
}

std::vector<EnvironmentSetting> EnvironmentReader::read()
{
    for (std::vector pending{m_tree.root()}; !pending.empty();) {
        python::throwIfStopped(m_tree.stop());
        const NodeId node = pending.back();
        pending.pop_back();
        const NodeKind kind = m_tree[node].kind;
        const auto parts = m_tree.children(node);
        if (parts.empty() || (kind == NodeKind::If && asksForPlatform(node)))
            continue;
        if (kind == NodeKind::Assign)
            readAssignment(parts);
        else if (kind == NodeKind::Call)
            readCall(parts.front(), parts.subspan(1));
        else
            pending.insert(pending.end(), parts.begin(), parts.end());
    }
    return m_settings;
}

} // namespace

bool setsUpRocm(const SyntaxTree &tree)
{
    if (!containsByRarest(tree.source(), u"PYTORCH_ROCM_ARCH", u'Y')
        && !containsByRarest(tree.source(), u"hipcc", u'p'))
        return false;
    bool hasRocmSetting = false;
    for (const auto &[variable, value] : EnvironmentReader(tree).read()) {
        if (variable == u"TORCH_CUDA_ARCH_LIST")
            return false;
        hasRocmSetting |= variable == u"PYTORCH_ROCM_ARCH" || (variable == u"CXX" && value.contains(u"hipcc"));
    }
    return hasRocmSetting;
}

bool buildsForRocm(const HostCall &call, QStringView source, bool scriptSetsUpRocm)
{
    const auto isAmdOption = [](QStringView option) {
        return option.contains(u"--offload-arch") || option.contains(u"--amdgpu-target")
               || option.contains(u"-D__HIP_PLATFORM_AMD__") || option == u"hip";
    };
    const auto isNvidiaOption = [](QStringView option) {
        return option.contains(u"-gencode") || option.contains(u"=sm_") || option.contains(u"=compute_");
    };
    bool isForRocm = scriptSetsUpRocm && call.host->kind == Host::Kind::TorchExtension;
    for (const CallArgument &argument : call.arguments) {
        if (!argument.name.endsWith(u"flags") && !argument.name.endsWith(u"options") && argument.name != u"backend")
            continue;
        for (const CallArgument::Item &item : argument.items) {
            // An option with a field in it has no value, but its spelling tells as much.
            const QStringView option = item.text ? QStringView(*item.text) : item.source.of(source);
            if (isNvidiaOption(option))
                return false;
            // Options that depend on a condition may be those of one platform out of two.
            isForRocm |= !argument.isGuess && isAmdOption(option);
        }
    }
    return isForRocm;
}

} // namespace kernelpad

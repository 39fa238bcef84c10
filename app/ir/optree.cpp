#include "ir/optree.h"

#include "ir/lineforms.h"
#include "text/characters.h"

#include <QHash>

namespace kernelpad::ir {
namespace {

bool isOfOperationName(QChar c)
{
    return isWordCharacter(c) || c == u'.' || c == u'$';
}

class OpTreeReader
{
public:
    explicit OpTreeReader(QStringView text)
        : m_text(text)
    {
    }

    void readLine(Range line)
    {
        m_line = line;
        m_list = nullptr;
        Offset at = line.begin + lengthOf(indentationOf(line.of(m_text)));
        if (level().depth == 0)
            at = readStart(at);
        while (at < line.end && !m_text.sliced(at).startsWith(u"//"))
            at = readToken(at);
    }

    OpTree take() { return std::move(m_tree); }

private:
    /// The top, or a region.
    struct Level {
        int parent = -1;
        int region = 0;
        int op = -1;     ///< The last that began in it.
        int depth = 0;   ///< Of the brackets that are open in that.
        int regions = 0; ///< How many it has had.
    };
    /// A name stands for one value, or for the several of %name:3.
    struct Values {
        int first;
        int count;
        bool isDefined;
    };

    Level &level() { return m_levels.back(); }
    QStringView restOf(Offset at) const { return Range{std::min(at, m_line.end), m_line.end}.of(m_text); }
    Range nameAt(Offset at) const { return mlirNameAt(m_text.first(m_line.end), at + 1); }
    Range digitsAfter(Offset at, QChar sign) const
    {
        return characterAt(m_text, at) == sign ? Range{at + 1, skipWhile(m_text, at + 1, isDigit)} : Range::at(at);
    }

    /// A name that was used before it is defined, as in a later block, keeps its value.
    int define(Range name, int count)
    {
        const auto used = m_values.find(name.of(m_text));
        if (used != m_values.end() && !used->isDefined && count == 1) {
            used->isDefined = true;
            return used->first;
        }
        m_values.insert(name.of(m_text), {m_tree.valueCount, count, true});
        return std::exchange(m_tree.valueCount, m_tree.valueCount + count);
    }

    OpTree::Mention use(Range name)
    {
        if (!m_values.contains(name.of(m_text)))
            m_values.insert(name.of(m_text), {m_tree.valueCount++, 1, false});
        const Values values = m_values.value(name.of(m_text));
        const Range number = digitsAfter(name.end, u'#');
        return {{name.begin, number.end}, values.first + std::clamp(number.of(m_text).toInt(), 0, values.count - 1)};
    }

    /// Where the results end with their equals sign, if the line starts with some.
    std::optional<Offset> endOfResults(Offset at) const
    {
        const auto isOfResults = [](QChar c) { return isOfOperationName(c) || isOneOf(c, u"%,:- \t"); };
        const Offset sign = skipWhile(m_text, at, isOfResults);
        const bool isAssignment =
            m_text[at] == u'%' && characterAt(m_text, sign) == u'=' && !restOf(sign + 1).trimmed().startsWith(u'%');
        return isAssignment ? std::optional(sign + 1) : std::nullopt;
    }

    Offset readStart(Offset at)
    {
        constexpr int MostResults = 1000;
        if (at == m_line.end)
            return at;
        if (m_text[at] == u'^' && restOf(at).contains(u':') && isOneOf(characterAt(m_text, nameAt(at).end), u"(:")
            && !restOf(at).contains(u" : ")) {
            m_tree.blocks.push_back({{nameAt(at).of(m_text), {}}, level().parent, level().region, level().op < 0});
            m_list = &m_tree.blocks.back().head.values;
            m_isDeclaring = true;
            return nameAt(at).end;
        }
        const auto resultsEnd = endOfResults(at);
        const Offset nameStart =
            skipWhile(m_text, resultsEnd.value_or(at), [](QChar c) { return isOneOf(c, u" \t\""); });
        const Range nameRange{nameStart, skipWhile(m_text, nameStart, isOfOperationName)};
        const QStringView name = nameRange.of(m_text);
        const bool isOperation = name.indexOf(u'.') > 0 || isOneOf(name, {u"return", u"call", u"yield", u"func"});
        if (!resultsEnd && !isOperation)
            return at;
        level().op = countOf(m_tree.ops);
        level().regions = 0;
        OpTree::Op &op = m_tree.ops.emplace_back(OpTree::Op{name, m_line, level().parent, level().region});
        for (; resultsEnd && (at = findOrEnd(m_text.first(*resultsEnd), u'%', at)) < *resultsEnd; ++at) {
            const Range result = nameAt(at);
            const int count = std::clamp(digitsAfter(result.end, u':').of(m_text).toInt(), 1, MostResults);
            const int first = define(result, count);
            for (int index = 0; index < count; ++index)
                op.results.push_back({result, first + index});
        }
        return std::min(m_line.end, nameRange.end + (characterAt(m_text, nameRange.end) == u'"' ? 1 : 0));
    }

    Offset readToken(Offset at)
    {
        const QChar c = m_text[at];
        if (c == u'%')
            return readValue(at);
        if (c == u'"')
            return findOrEnd(m_text.first(m_line.end), u'"', at + 1) + 1;
        if (c == u'^' && level().op >= 0) {
            const Range label = nameAt(at);
            auto &branch = m_tree.ops[level().op].branches.emplace_back(OpTree::BlockList{label.of(m_text), {}});
            m_list = characterAt(m_text, label.end) == u'(' ? &branch.values : nullptr;
            m_isDeclaring = false;
            return std::max(at + 1, label.end);
        }
        if (c == u'{' && opensRegion(at))
            m_levels.push_back({level().op, level().regions++});
        else if (c == u'}' && level().depth == 0 && m_levels.size() > 1)
            m_levels.pop_back();
        else if (isOneOf(c, u"([{"))
            ++level().depth;
        else if (isOneOf(c, u")]}"))
            level().depth = std::max(0, level().depth - 1);
        if (c == u')' && !m_isDeclaring)
            m_list = nullptr;
        return at + 1;
    }

    /// An attribute dictionary over several lines passes for a region, which holds no operations.
    bool opensRegion(Offset brace) const
    {
        const QStringView rest = restOf(brace + 1).trimmed();
        return rest.isEmpty() || rest.startsWith(u"//");
    }

    Offset readValue(Offset at)
    {
        const Range name = nameAt(at);
        if (name.length() < 2)
            return at + 1;
        if (m_list) {
            m_list->push_back(m_isDeclaring ? OpTree::Mention{name, define(name, 1)} : use(name));
            return name.end;
        }
        if (level().op < 0)
            return name.end;
        OpTree::Op &op = m_tree.ops[level().op];
        if (level().regions == 0)
            op.header.end = m_line.end;
        const QStringView rest = restOf(name.end).trimmed();
        const bool isBound = level().depth > 0 && rest.startsWith(u'=') && rest.sliced(1).trimmed().startsWith(u'%');
        if (isBound) {
            const OpTree::Mention initial = use(nameAt(findOrEnd(m_text, u'%', name.end)));
            op.bindings.push_back({{name, define(name, 1)}, initial});
            return initial.range.end;
        }
        const bool isNewArgument = level().depth > 0 && rest.startsWith(u':') && op.name.endsWith(u"func");
        if (isNewArgument || (line().size() <= LongestDeclaring && defines(line(), name.shifted(-m_line.begin))))
            op.arguments.push_back({name, define(name, 1)});
        else
            op.operands.push_back(use(name));
        return name.end;
    }

    QStringView line() const { return m_line.of(m_text); }

    /// Each test for a definition reads the line, so a giant one would take the square of its length.
    static constexpr qsizetype LongestDeclaring = 20'000;

    QStringView m_text;
    Range m_line;
    OpTree m_tree;
    std::vector<Level> m_levels{Level()};
    QHash<QStringView, Values> m_values;
    OpTree::Mentions *m_list = nullptr; ///< Of the block or the branch that is being read.
    bool m_isDeclaring = false;
};

} // namespace

OpTree OpTree::of(QStringView text, Range function)
{
    OpTreeReader reader(text);
    for (Offset at = function.begin; at < function.end;) {
        const Range line{at, findOrEnd(text, u'\n', at)};
        reader.readLine(line);
        at = line.end + 1;
    }
    return reader.take();
}

} // namespace kernelpad::ir

#include "ir/operations.h"

#include <algorithm>

namespace kernelpad::ir {
namespace {

QByteArray withDialect(const QByteArray &name)
{
    if (name == "module" || name == "unrealized_conversion_cast")
        return "builtin." + name;
    if (name == "return" || name == "call" || name == "call_indirect" || name == "constant")
        return "func." + name;
    return name;
}

} // namespace

QByteArray operationOf(QByteArrayView line)
{
    constexpr QByteArrayView Assignment = " = ";
    line = line.trimmed();
    if (line.startsWith('%')) {
        const qsizetype sign = line.indexOf(Assignment);
        line = sign < 0 ? QByteArrayView() : line.sliced(sign + Assignment.size());
    }
    line = line.sliced(line.startsWith('"') ? 1 : 0);
    const auto isOfName = [](char c) {
        return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' || c == '.' || c == '$';
    };
    const QByteArray name =
        withDialect(QByteArrayView(line.begin(), std::ranges::find_if_not(line, isOfName)).toByteArray());
    return name.indexOf('.') > 0 ? name : QByteArray();
}

QByteArray verbOf(const QByteArray &operation)
{
    return operation.sliced(operation.lastIndexOf('.') + 1);
}

OperationCounter::OperationCounter(const QByteArray &name)
    : m_name(withDialect(name))
    , m_ending(m_name.sliced(m_name.indexOf('.') + 1))
{
}

bool OperationCounter::read(QByteArrayView line)
{
    const bool isOne = std::string_view(line.data(), line.size()).find(m_ending.constData()) != std::string_view::npos
                       && operationOf(line) == m_name;
    m_count += isOne ? 1 : 0;
    return isOne;
}

Result<std::vector<int>> countsAcrossPasses(const ByteSource &source, const PassDump &dump, const QByteArray &operation,
                                            const std::stop_token &stop)
{
    std::vector<int> counts;
    for (const Pass &pass : dump.passes()) {
        OperationCounter counter(operation);
        DumpReader reader(source, pass.ir, pass.capture);
        while (const auto line = stop.stop_requested() ? std::nullopt : reader.next())
            counter.read(line->text);
        if (const auto &fault = reader.fault())
            return *fault;
        counts.push_back(counter.count());
    }
    return counts;
}

} // namespace kernelpad::ir

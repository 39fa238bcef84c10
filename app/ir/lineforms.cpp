#include "ir/lineforms.h"

#include "ir/capture.h"
#include "text/characters.h"

namespace kernelpad::ir {
namespace {

/// Whether a name that a colon follows is an argument or a list of results, and not an operand before its type.
bool isDeclaredWithColon(QStringView line, Range name)
{
    const QStringView before = line.first(name.begin);
    const QStringView list = before.left(before.lastIndexOf(u'('));
    if (list.endsWith(u"ins") || list.endsWith(u"outs"))
        return false;
    const QStringView code = line.trimmed();
    if (code.startsWith(u'^') || isIsolated(line))
        return true;
    const bool startsOperation = code.front().isLetter() || code.front() == u'"' || before.contains(u'=');
    return line[name.end] == u':' && (!startsOperation || code.endsWith(u'{') || code.endsWith(u','));
}

QStringView withoutComment(QStringView line)
{
    qsizetype slashes = line.indexOf(u"//");
    while (slashes >= 0 && line.first(slashes).count(u'"') % 2 == 1)
        slashes = line.indexOf(u"//", slashes + 1);
    return line.left(slashes).trimmed();
}

/// A header may go on over several lines, so its brace need not be on the first.
bool opensBody(QStringView line)
{
    return line.count(u'{') > line.count(u'}') || line.count(u'(') > line.count(u')')
           || (line.contains(u'%') && !line.contains(u'{'));
}

} // namespace

std::optional<Header> headerOf(QStringView line)
{
    const QStringView text = line.trimmed();
    if (text.isEmpty() || !(text.front().isLetter() || text.front() == u'"'))
        return std::nullopt;
    const QStringView head = text.left(HeadLength);
    if (!head.contains(u'@') && !head.contains(u"module") && !head.contains(u"sym_name"))
        return std::nullopt; // Spares most lines their conversion.
    auto header = Header::ofAny(withoutComment(head).toUtf8());
    const auto isUse = [&](const char *word) { return header->operation.contains(word); };
    const bool defines = header && (header->operation == "module" || !header->symbol.isEmpty()) && !isUse("call")
                         && !isUse("launch") && !isUse("store") && !isUse("include") && !isUse("dispatch")
                         && !isUse("instance");
    return defines ? header : std::nullopt;
}

bool separatesInputs(QStringView line)
{
    return line.startsWith(u"// -----") || bannerIn(line.left(HeadLength)).has_value();
}

bool startsFunction(QStringView line)
{
    const auto header = headerOf(line);
    return separatesInputs(line) || (header && (header->isFunction() || withoutComment(line).endsWith(u'{')));
}

bool isIsolated(QStringView line)
{
    const auto header = headerOf(line);
    return header && (header->isModule() || header->isFunction());
}

std::optional<Banner> bannerIn(QStringView line)
{
    const QLatin1StringView keyword(Banner::Keyword);
    if (!line.contains(keyword.front()) || !line.contains(keyword))
        return std::nullopt;
    const QByteArray bytes = line.toUtf8();
    QByteArray storage;
    const QByteArrayView plain = withoutColourCodes(bytes, storage);
    return Banner::parse(Capture(plain).afterPrefix(plain));
}

std::optional<Unit> unitIn(QStringView line)
{
    const auto header = headerOf(line);
    if (!header || !startsFunction(line))
        return std::nullopt;
    const QString symbol = QString::fromUtf8(header->symbol);
    QString spelling = symbol.isEmpty() ? u"module"_s : symbol;
    if (!symbol.isEmpty() && !line.contains(symbol)) // The generic form has it as a string.
        spelling = u'"' + symbol.sliced(1) + u'"';
    const Range name = Range::at(findOrEnd(line, spelling, 0), lengthOf(spelling));
    return Unit{name.clampedTo({0, lengthOf(line)}), header->isFunction(), opensBody(withoutComment(line))};
}

QString genericDefinitionOf(QStringView symbol)
{
    return u"sym_name = \"%1\""_s.arg(symbol.sliced(1));
}

bool defines(QStringView line, Range name)
{
    const QChar sigil = line[name.begin];
    const QStringView rest = line.sliced(name.end);
    if (sigil == u'@') {
        const auto header = headerOf(line);
        return header && line.indexOf(u'@') == name.begin;
    }
    const bool isFirst = name.begin == indentationOf(line).size();
    if (sigil != u'%')
        return isFirst && (sigil == u'^' || rest.trimmed().startsWith(u'='));
    // %a, %b = ...   (%i, %j) = ...   (%x, %y) in ...
    const Offset afterList =
        skipWhile(rest, 0, [](QChar c) { return isWordCharacter(c) || QStringView(u"%,:-$. ").contains(c); });
    const QStringView following = rest.sliced(afterList);
    const bool isInList = rest.startsWith(u',') || rest.startsWith(u')');
    const QStringView next = rest.trimmed();
    return (next.startsWith(u':') && isDeclaredWithColon(line, name))
           || (next.startsWith(u'=') && !next.startsWith(u"=="))
           || (isInList
               && ((following.startsWith(u'=') && line.trimmed().startsWith(u'%') && line.indexOf(u'=') > name.begin)
                   || following.startsWith(u") = (") || following.startsWith(u") in (")));
}

} // namespace kernelpad::ir

#include "files/lineprefix.h"

#include <QHashFunctions>

#include <string_view>

namespace kernelpad {
namespace {

/// A regular expression would need each line of a gigabyte as UTF-16, so the forms have a notation of their own:
///   9  digits        a  letters      n  a name: a letter, then letters, digits and _ . / -
///   _  any blanks    ~  one blank, or the end of the line      *c  all up to the next c
///   {} optional      \c the character c
/// Nothing is tried twice: each takes as much as it can.
struct PrefixForm {
    std::string_view pattern;
    bool namesWriter = false;
};

constexpr auto PrefixForms = std::to_array<PrefixForm>({
    {"9-9-9T9:9:9{.9}{Z}{+9:9}{-9:9} std{out}{err} a~"},                   // Kubernetes' log files
    {"9-9-9T9:9:9.9Z 9O~"},                                                // GitLab
    {"9-9-9T9:9:9.9Z 9E~"},                                                // GitLab
    {"{[}9-9-9{T}{ }9:9:9{.9}{,9}{Z}{+9}{-9}{:9}{ UTC}{]}{:}{ n n[9]:}~"}, // ISO 8601: CI, docker -t, journalctl
    {"{[}9/9/9 9:9:9{.9}{]}{:}~"},                                         // Go's log
    {"{[}a {a }_9 9:9:9{.9}{ 9]}{]}{ n n[9]:}~"},                          // ts, syslog
    {"{[}9:9:9{.9}{,9}{]}~"},                                              // Jenkins, ts -s
    {"[_9.9{s}]~"},                                                        // Seconds since the start
    {"9.9~"},                                                              // ts %.s, the summary of docker build
    {"a9 9:9:9.9 _9 *]]~"},                                                // glog
    {"[r\\a\\nk9]:~", true},                                               // torch.distributed
    {"[n]:", true},                                                        // torchrun --tee
    {"[9,9]<std{out}{err}>:", true},                                       // mpirun --tag-output
    {"[9]~", true},                                                        // mpiexec -l
    {"[pod/n]~", true},                                                    // kubectl logs --prefix
    {"_9:~", true},                                                        // srun -l, ctest -V
    {"9.9.9.9:~", true},                                                   // pdsh
    {"\\node{-}9:~", true},                                                // pdsh
    {"worker-9:~", true},                                                  // pdsh
    {"#9~", true},                                                         // docker build, before its seconds
    {"n _|~", true},                                                       // docker compose
    {"({n }{r\\a\\nk=9 }pid=9*))~", true},                                 // Ray, vLLM
    {"*\t\t*\t\t{\\\xEF\\\xBB\\\xBF}{\\\xFF}9-9-9T9:9:9.9Z~"},             // gh run view --log
});

constexpr char Escape = '\x1b';

/// The ASCII character at a place; 0 past the end. In UTF-16, anything else reads as \xFF.
char unitAt(QByteArrayView text, qsizetype at)
{
    return at < text.size() ? text[at] : '\0';
}

char unitAt(QStringView text, qsizetype at)
{
    constexpr char16_t LastAscii = 0x7F;
    if (at >= text.size())
        return '\0';
    return text[at].unicode() <= LastAscii ? text[at].toLatin1() : '\xFF';
}

bool isAsciiDigit(char c)
{
    return c >= '0' && c <= '9';
}

bool isAsciiLetter(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

bool isInWriterName(char c)
{
    return isAsciiLetter(c) || isAsciiDigit(c) || c == '_' || c == '.' || c == '/' || c == '-';
}

/// Where the pattern ends if it starts at the place; nothing if it does not match.
template <typename View>
std::optional<qsizetype> endOfForm(std::string_view pattern, View line, qsizetype at)
{
    constexpr qsizetype LongestRun = 160;
    const auto takeWhile = [&](auto test) {
        const qsizetype begin = at;
        while (at < line.size() && at - begin < LongestRun && test(unitAt(line, at)))
            ++at;
        return at > begin;
    };
    const auto take = [&](char wanted) {
        const bool isThere = unitAt(line, at) == wanted;
        at += isThere ? 1 : 0;
        return isThere;
    };
    for (std::size_t index = 0; index < pattern.size(); ++index) {
        bool matches = true;
        switch (pattern[index]) {
        case '9': matches = takeWhile(isAsciiDigit); break;
        case 'a': matches = takeWhile(isAsciiLetter); break;
        case 'n': matches = isAsciiLetter(unitAt(line, at)) && takeWhile(isInWriterName); break;
        case '_': takeWhile([](char c) { return c == ' '; }); break;
        case '~': matches = at == line.size() || take(' '); break;
        case '*': takeWhile([stop = pattern[++index]](char c) { return c != stop; }); break;
        case '\\': matches = take(pattern[++index]); break;
        case '{': {
            const std::size_t close = pattern.find('}', index);
            at = endOfForm(pattern.substr(index + 1, close - index - 1), line, at).value_or(at);
            index = close;
            break;
        }
        default: matches = take(pattern[index]);
        }
        if (!matches)
            return std::nullopt;
    }
    return at;
}

/// The end of the control sequence that starts at the place, or the place itself if there is none.
template <typename View>
qsizetype endOfColourCode(View text, qsizetype escape)
{
    qsizetype at = escape + 2;
    switch (unitAt(text, escape + 1)) {
    case '[':
        while (unitAt(text, at) >= ' ' && unitAt(text, at) <= '?')
            ++at;
        return unitAt(text, at) >= '@' && unitAt(text, at) <= '~' ? at + 1 : escape;
    case ']': // A link, as GCC puts around the name of a warning.
    case '_': // Buildkite's time.
        while (unitAt(text, at) != '\0' && unitAt(text, at) != '\n' && unitAt(text, at) != '\a'
               && unitAt(text, at) != Escape)
            ++at;
        if (unitAt(text, at) == '\a')
            return at + 1;
        return unitAt(text, at) == Escape && unitAt(text, at + 1) == '\\' ? at + 2 : escape;
    case '(': return unitAt(text, at) == 'B' ? at + 1 : escape; // Part of tput sgr0.
    default: return escape;
    }
}

template <typename View, typename Storage, typename Unit>
View cutColourCodes(View text, Storage &storage, Unit escape)
{
    qsizetype at = text.indexOf(escape);
    if (at < 0)
        return text;
    storage.resize(0);
    qsizetype copied = 0;
    for (; at >= 0; at = text.indexOf(escape, std::max(copied, at + 1))) {
        storage.append(text.sliced(copied, at - copied));
        copied = endOfColourCode(text, at);
    }
    return storage.append(text.sliced(copied));
}

} // namespace

template <typename View>
bool LinePrefix::takePart(View line, std::size_t form)
{
    const auto end = endOfForm(PrefixForms[form].pattern, line, m_length);
    if (!end)
        return false;
    for (qsizetype at = m_length; PrefixForms[form].namesWriter && at < *end; ++at) {
        if (unitAt(line, at) != ' ') // Names are padded to the longest so far.
            m_writer = qHash(unitAt(line, at), m_writer + 1);
    }
    m_forms[m_parts++] = static_cast<quint8>(form);
    m_length = *end;
    return true;
}

template <typename View>
LinePrefix LinePrefix::guess(View line)
{
    LinePrefix prefix;
    for (std::size_t form = 0; form < PrefixForms.size() && prefix.m_parts < MostParts;)
        form = prefix.takePart(line, form) ? 0 : form + 1;
    return prefix;
}

LinePrefix LinePrefix::of(QStringView line)
{
    return guess(line);
}

LinePrefix LinePrefix::of(QByteArrayView line)
{
    return guess(line);
}

std::optional<LinePrefix> LinePrefix::alikeIn(QByteArrayView line) const
{
    LinePrefix alike;
    for (std::size_t part = 0; part < m_parts; ++part) {
        if (!alike.takePart(line, m_forms[part]))
            return std::nullopt;
    }
    return alike;
}

QStringView withoutColourCodes(QStringView text, QString &storage)
{
    return cutColourCodes(text, storage, QChar::fromLatin1(Escape));
}

QByteArrayView withoutColourCodes(QByteArrayView text, QByteArray &storage)
{
    return cutColourCodes(text, storage, Escape);
}

QStringView bareLine(QStringView line, QString &storage)
{
    line = withoutColourCodes(line, storage);
    return line.sliced(LinePrefix::of(line).length());
}

QByteArrayView bareLine(QByteArrayView line, QByteArray &storage)
{
    line = withoutColourCodes(line, storage);
    return line.sliced(LinePrefix::of(line).length());
}

QString asTerminalShows(QStringView line)
{
    while (line.endsWith(u'\r'))
        line.chop(1);
    QString storage;
    return withoutColourCodes(line.sliced(line.lastIndexOf(u'\r') + 1), storage).toString();
}

} // namespace kernelpad

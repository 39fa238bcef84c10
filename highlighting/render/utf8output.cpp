#include "render/utf8output.h"

#include "text/characters.h"

#include <charconv>

namespace kernelpad {

Escapes::Escapes(const std::function<QString(QChar)> &escapeOf)
{
    for (char16_t code = 0; code < End; ++code) {
        const QString escape = escapeOf(code);
        m_isPlainAscii[code] = escape.isNull() && code < 0x80;
        m_spellings[code] = (escape.isNull() ? QString(QChar(code)) : escape).toUtf8();
    }
}

void Utf8Output::reserve(qsizetype size)
{
    if (size > m_buffer.size())
        m_buffer.resize(size);
}

void Utf8Output::append(QStringView text, const Escapes &escapes)
{
    while (!text.isEmpty()) {
        char *output = roomFor(text.size());
        qsizetype done = 0;
        for (; done < text.size() && escapes.isPlainAscii(text[done].unicode()); ++done)
            output[done] = static_cast<char>(text[done].unicode());
        m_size += done;
        if (done == text.size())
            return;
        text = text.sliced(done);
        const Offset wide = skipWhile(text, 0, [](QChar c) { return c.unicode() >= Escapes::End; });
        if (wide > 0)
            append(text.first(wide).toUtf8());
        else
            append(escapes.spellingOf(text.front().unicode()));
        text = text.sliced(std::max(wide, 1));
    }
}

void Utf8Output::appendNumber(int number)
{
    constexpr int MostDigits = 11;
    char *output = roomFor(MostDigits);
    m_size += std::to_chars(output, output + MostDigits, number).ptr - output;
}

} // namespace kernelpad

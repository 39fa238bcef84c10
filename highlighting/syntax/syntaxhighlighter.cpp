#include "syntax/syntaxhighlighter.h"

#include <QScopedValueRollback>
#include <QTextDocument>

namespace kernelpad {

namespace {

struct AppliedLook : QTextBlockUserData {
    std::size_t hash = 0;
};

std::size_t &appliedLookOf(QTextBlock block)
{
    if (!block.userData())
        block.setUserData(new AppliedLook);
    return static_cast<AppliedLook *>(block.userData())->hash;
}

} // namespace

SyntaxHighlighter::SyntaxHighlighter(QTextDocument *document)
    : QSyntaxHighlighter(document)
{
    disconnect(document, &QTextDocument::contentsChange, this, nullptr);
}

void SyntaxHighlighter::setScheme(const ColourScheme &scheme, bool showsWhitespace)
{
    constexpr float Dimming = 0.3F;
    for (std::size_t style = 0; style < StyleCount; ++style) {
        const auto &[colour, isBold, isItalic] = scheme.looks[style];
        QTextCharFormat format;
        format.setForeground(colour);
        if (isBold)
            format.setFontWeight(QFont::Bold);
        if (isItalic)
            format.setFontItalic(true);
        m_formats[style] = format;
        format.setForeground(mixed(mixed(colour, scheme.lineNumber, 2 * Dimming), scheme.background, Dimming / 2));
        m_dimmedFormats[style] = format;
    }
    m_whitespace = showsWhitespace ? scheme.whitespace : QColor();
    ++m_schemeNumber;
}

void SyntaxHighlighter::show(const QTextBlock &block, const BlockLook &look)
{
    std::size_t hash = m_whitespace.isValid() ? qHash(block.text(), m_schemeNumber) : m_schemeNumber;
    for (const Span &span : look.spans)
        hash = qHashMulti(hash, span.range.end, int(span.style));
    for (const Range range : look.dimmed)
        hash = qHashMulti(hash, range.begin, range.end);
    hash = qHashRange(look.widened.begin(), look.widened.end(), hash);
    if (std::exchange(appliedLookOf(block), hash) == hash)
        return;
    const QScopedValueRollback current(m_look, &look);
    rehighlightBlock(block);
}

void SyntaxHighlighter::highlightBlock(const QString &text)
{
    if (!m_look) { // Qt's own pass, which clears the block.
        setCurrentBlockUserData(nullptr);
        return;
    }
    for (const Span &span : m_look->spans) {
        if (span.style != Style::Normal)
            setFormat(span.range.begin, span.range.length(), m_formats[span.style]);
        for (const Range dimmed : m_look->dimmed) {
            const Range part = span.range.clampedTo(dimmed);
            setFormat(part.begin, part.length(), m_dimmedFormats[span.style]);
        }
    }
    for (int column = 0; m_whitespace.isValid() && column < text.size(); ++column) {
        if (text[column].isSpace())
            setFormat(column, 1, m_whitespace);
    }
    for (const auto &[column, width] : m_look->widened) {
        QTextCharFormat wide;
        wide.setFontLetterSpacingType(QFont::AbsoluteSpacing);
        wide.setFontLetterSpacing(width);
        wide.setForeground(Qt::transparent);
        setFormat(column, 1, wide);
    }
}

} // namespace kernelpad

#include "files/notebook.h"

#include "files/lineprefix.h"
#include "files/textfile.h"
#include "text/translation.h"

#include <QLocale>

namespace kernelpad {
namespace {

constexpr int KeyBase = 16;
constexpr int KeyDigits = 16;

/// It does not depend on the source, so that a draft finds its cells again in a file that has been saved since.
quint64 keyOfCell(const JsonNode &cell)
{
    const QByteArrayView source = cell["source"].spelling;
    const QString id = cell["id"].text();
    bool isOwn = false;
    if (const quint64 own = id.toULongLong(&isOwn, KeyBase); isOwn && id.size() == KeyDigits)
        return own;
    if (!id.isEmpty())
        return Fingerprint::of(id.toUtf8()).hash;
    Fingerprinter rest;
    rest.add({cell.spelling.begin(), source.begin()});
    rest.add({source.end(), cell.spelling.end()});
    return rest.soFar().hash;
}

CellBar::Kind kindOfCell(const JsonNode &cell)
{
    const QString type = cell["cell_type"].text();
    if (type == u"code")
        return CellBar::Kind::Code;
    return type == u"markdown" ? CellBar::Kind::Markdown : CellBar::Kind::Raw;
}

QString asPrinted(const QString &output)
{
    QStringList lines = output.split(u'\n');
    for (QString &line : lines) {
        line = asTerminalShows(line);
        line.removeIf([](QChar c) { return c.isNull() || CellBar::isOpenedBy(c); });
    }
    if (lines.back().isEmpty())
        lines.removeLast();
    return lines.join(u'\n');
}

QString textOfOutput(const JsonNode &output)
{
    QStringList parts;
    if (output["text"].spelling.size() > 0)
        parts.append(output["text"].text());
    for (const JsonNode &line : output["traceback"].children)
        parts.append(line.text());
    if (parts.empty() && output["ename"].isString())
        parts.append(output["ename"].text() + u": "_s + output["evalue"].text());
    for (const JsonNode &form : output["data"].children) {
        const QString type = form.name();
        parts.append(type == u"text/plain"
                         ? form.text()
                         : u"[%1, %2]"_s.arg(type, QLocale::c().formattedDataSize(form.spelling.size())));
    }
    return asPrinted(parts.join(u'\n'));
}

QString textOfOutputs(const JsonNode &outputs)
{
    constexpr qsizetype LongestEnd = 500'000;
    QStringList parts;
    for (const JsonNode &output : outputs.children)
        parts.append(textOfOutput(output));
    QString all = parts.join(u'\n');
    if (all.size() <= 2 * LongestEnd)
        return all;
    return all.first(LongestEnd)
           + tr("\n[%L1 characters are neither shown nor searched]\n").arg(all.size() - 2 * LongestEnd)
           + all.last(LongestEnd);
}

QByteArray spaceBefore(const char *place, const JsonNode &parent)
{
    const QByteArrayView before(parent.spelling.begin(), place);
    return before.sliced(before.trimmed().size()).toByteArray();
}

} // namespace

Result<SharedNotebook> Notebook::read(const QString &path)
{
    auto bytes = readBytes(path, Largest);
    return bytes ? of(std::move(*bytes)) : bytes.error();
}

Result<SharedNotebook> Notebook::of(QByteArray bytes)
{
    auto notebook = std::make_shared<Notebook>();
    notebook->m_bytes = std::move(bytes);
    if (const auto parsed = notebook->parse(); !parsed)
        return parsed.error();
    return SharedNotebook(std::move(notebook));
}

SharedNotebook Notebook::blank()
{
    return *of(R"({
 "cells": [
  {
   "cell_type": "code",
   "execution_count": null,
   "id": "first",
   "metadata": {},
   "outputs": [],
   "source": []
  }
 ],
 "metadata": {},
 "nbformat": 4,
 "nbformat_minor": 5
}
)");
}

Result<> Notebook::parse()
{
    auto root = JsonNode::parse(m_bytes);
    if (!root)
        return root.error();
    m_root = std::move(*root);
    if (!m_root["cells"].isArray())
        return Error{m_root["worksheets"].isArray()
                         ? tr("is a notebook of version 3; convert it with jupyter nbconvert")
                         : tr("is no notebook, since it has no list of cells")};
    QStringList parts;
    QHash<quint64, quint64> repeats;
    for (const JsonNode &cell : m_root["cells"].children) {
        const JsonNode &source = cell["source"];
        if (!source.isString() && !(source.isArray() && std::ranges::all_of(source.children, &JsonNode::isString)))
            return Error{tr("has no source in cell %1").arg(m_cells.size() + 1)};
        const QString text = shownTextOf(source);
        if (!isSpelledRightly(source, text))
            return Error{tr("has a broken escape in cell %1").arg(m_cells.size() + 1)};
        quint64 key = keyOfCell(cell);
        for (key += repeats[key]++; m_cells.contains(key);)
            ++key;
        m_cells.insert(key, &cell);
        parts << CellBar{kindOfCell(cell), key}.text() << text;
        if (!cell["outputs"].children.empty())
            parts << CellBar{CellBar::Kind::Output, key}.text() << textOfOutputs(cell["outputs"]);
    }
    m_text = parts.join(u'\n');
    learnStyle();
    return {};
}

void Notebook::learnStyle()
{
    const JsonNode &cells = m_root["cells"];
    if (cells.children.empty())
        return;
    const JsonNode &first = cells.children.front();
    const JsonNode &member = first.children.front();
    m_style.beforeCell = spaceBefore(first.spelling.begin(), cells);
    m_style.beforeMember = spaceBefore(member.key.begin(), first);
    m_style.beforeLine = m_style.beforeMember + m_style.beforeMember.mid(m_style.beforeCell.size());
    m_style.colon = QByteArrayView(member.key.end(), member.spelling.begin()).toByteArray();
    if (m_style.beforeMember.isEmpty() && m_style.colon.size() > 1) // Python's way, without indentation.
        m_style.comma = ", ";
    const auto isBeyondAscii = [](QChar c) { return c.unicode() > std::numeric_limits<qint8>::max(); };
    const auto isHighByte = [](char byte) { return static_cast<qint8>(byte) < 0; };
    const auto hasEscaped = [&](const JsonNode &cell) {
        return std::ranges::any_of(cell["source"].text(), isBeyondAscii)
               && std::ranges::none_of(cell["source"].spelling, isHighByte);
    };
    m_style.isAscii = std::ranges::any_of(cells.children, hasEscaped);
}

QByteArray Notebook::newCell(CellBar bar, const QString &source) const
{
    constexpr int FirstMinorWithIds = 5;
    const bool isCode = bar.kind == CellBar::Kind::Code;
    QByteArrayList members;
    const auto add = [&](const char *name, const QByteArray &value) {
        members.append(m_style.beforeMember + '"' + name + '"' + m_style.colon + value);
    };
    add("cell_type", isCode ? "\"code\"" : bar.kind == CellBar::Kind::Markdown ? "\"markdown\"" : "\"raw\"");
    if (isCode)
        add("execution_count", "null");
    if (m_root["nbformat_minor"].spelling.toInt() >= FirstMinorWithIds)
        add("id", '"' + QByteArray::number(bar.key, KeyBase).rightJustified(KeyDigits, '0') + '"');
    add("metadata", "{}");
    if (isCode)
        add("outputs", "[]");
    add("source", respelledSource({"[]"}, source, m_style));
    return '{' + members.join(m_style.comma) + m_style.beforeCell + '}';
}

Result<> Notebook::write(const TextSource &edited, const ByteSink &sink) const
{
    const JsonNode &list = m_root["cells"];
    const std::vector<JsonNode> &old = list.children;
    Result<> done;
    const auto put = [&](QByteArrayView part) { done = done ? sink(part) : done; };
    put({m_bytes.begin(), list.spelling.begin() + 1});
    const Cells cells(edited);
    std::size_t written = 0;
    for (const Cells::Block &block : cells.blocks()) {
        if (block.isOutput())
            continue;
        if (written > 0 && written < old.size())
            put({old[written - 1].spelling.end(), old[written].spelling.begin()});
        else
            put(written == 0 ? m_style.beforeCell : m_style.comma + m_style.beforeCell);
        ++written;
        if (const JsonNode *cell = m_cells.value(block.bar.key)) {
            const JsonNode &source = (*cell)["source"];
            put({cell->spelling.begin(), source.spelling.begin()});
            put(respelledSource(source, edited.slice(block.body), m_style));
            put({source.spelling.end(), cell->spelling.end()});
        } else {
            put(newCell(block.bar, edited.slice(block.body)));
        }
    }
    if (old.empty() && written > 0)
        put(m_style.beforeCell.chopped(1));
    const bool keepsEnd = old.empty() == (written == 0);
    put({!keepsEnd     ? list.spelling.end() - 1
         : old.empty() ? list.spelling.begin() + 1
                       : old.back().spelling.end(),
         m_bytes.end()});
    return done;
}

} // namespace kernelpad

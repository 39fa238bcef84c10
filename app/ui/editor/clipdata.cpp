#include "ui/editor/clipdata.h"

#include "files/textformat.h"
#include "text/cells.h"

#include <QMimeData>

namespace kernelpad {
namespace {

const QString WholeLinesFormat = u"application/x-kernelpad-line"_s;
const QString PartsFormat = u"application/x-kernelpad-parts"_s;

class LazyText : public QMimeData
{
public:
    LazyText(Buffer text, Extent extent)
        : m_text(std::move(text))
        , m_extent(extent)
    {
    }

    QStringList formats() const override { return {u"text/plain"_s}; }

protected:
    QVariant retrieveData(const QString &format, QMetaType /*type*/) const override
    {
        if (!hasFormat(format))
            return {};
        const QString text = m_text.slice(m_extent);
        return m_text.fault() ? QVariant() : withBarsAsComments(text);
    }

private:
    Buffer m_text;
    Extent m_extent;
};

} // namespace

std::unique_ptr<QMimeData> mimeDataOf(const Clip &clip)
{
    auto data = std::make_unique<QMimeData>();
    data->setText(withBarsAsComments(clip.text));
    if (clip.isWholeLines)
        data->setData(WholeLinesFormat, "1");
    QByteArrayList lengths;
    for (const int length : clip.partLengths)
        lengths.append(QByteArray::number(length));
    if (!lengths.empty())
        data->setData(PartsFormat, lengths.join(' '));
    return data;
}

std::unique_ptr<QMimeData> lazyMimeDataOf(const Buffer &text, Extent extent)
{
    return std::make_unique<LazyText>(text, extent);
}

std::optional<Clip> clipIn(const QMimeData *data)
{
    if (!data || !data->hasText())
        return std::nullopt;
    Clip clip{data->text(), data->hasFormat(WholeLinesFormat)};
    normaliseLineEndings(clip.text);
    if (!data->hasFormat(PartsFormat))
        return clip;
    // Any program may have written these, so they count only if they add up.
    qint64 total = 0;
    for (const QByteArray &length : data->data(PartsFormat).split(' ')) {
        clip.partLengths.push_back(std::max(0, length.toInt()));
        total += clip.partLengths.back() + 1LL;
    }
    if (total != clip.text.size() + (clip.isWholeLines ? 0 : 1))
        clip.partLengths.clear();
    return clip;
}

} // namespace kernelpad

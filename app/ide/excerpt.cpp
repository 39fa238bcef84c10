#include "ide/excerpt.h"

#include "document/document.h"
#include "render/htmlrenderer.h"

namespace kernelpad {

Result<Excerpt> Excerpt::of(TextModel &model, Extent extent, Look look)
{
    constexpr Position Million = 1'000'000;
    const Extent taken = extent.isEmpty() ? model.text().whole() : extent.clampedTo(model.text().whole());
    if (taken.length() > Longest)
        return Error{TextModel::tr("That is more than %1 million characters. Select less.").arg(Longest / Million)};
    if (extent.isEmpty() && model.isLoading())
        return Error{TextModel::tr("The file is still being read. Select a part, or try again.")};
    return Excerpt(model, taken, std::move(look));
}

Excerpt::Excerpt(TextModel &model, Extent extent, Look look)
    : m_text(model.text())
    , m_recipe(model.colouring().recipe())
    , m_extent(extent)
    , m_look(std::move(look))
{
    if (auto *document = qobject_cast<Document *>(&model); document && !document->analyser().isCurrent())
        m_unanalysed = document->analyser().surroundings();
}

Result<QString> Excerpt::unlessFaulty(QString made) const
{
    if (m_text.fault())
        return *m_text.fault();
    return made;
}

Result<QString> Excerpt::plainText() const
{
    return unlessFaulty(withBarsAsComments(m_text.slice(m_extent)));
}

Result<QString> Excerpt::html() const
{
    Colouring::Recipe recipe = m_recipe;
    if (m_unanalysed) {
        const auto analysis = analyseSnapshot(m_text, *m_unanalysed);
        recipe.analysis = analysis ? *analysis : nullptr;
    }
    Colouring colouring(m_text, recipe);
    const int lastLineNumber = m_text.lineAt(std::max(m_extent.begin, m_extent.end - 1)) + 1;
    const HtmlRenderer renderer(ColourScheme::named(m_look.theme).value_or(ColourScheme::standard(false)),
                                m_look.numbersLines ? std::optional(lastLineNumber) : std::nullopt);
    return unlessFaulty(renderer.render(colouring, m_extent));
}

Result<QString> Excerpt::htmlPage(const QString &title) const
{
    const auto body = html();
    if (!body)
        return body.error();
    return QString(HtmlRenderer::pageHeader(title) + *body + u'\n');
}

} // namespace kernelpad

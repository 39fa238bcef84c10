#pragma once

#include "render/renderer.h"

#include <functional>

namespace kernelpad {

/// Renders all lines of a text, on all cores, to what one pass would give. The UTF-8 goes to `write` in order, for
/// as long as that returns true. For Python, `analyse` is called on this thread while the others make a start.
void renderInParallel(const Renderer &renderer, const IndexedText &text, Language language,
                      const std::function<Analysis()> &analyse, const std::function<bool(QByteArrayView)> &write);

} // namespace kernelpad

#pragma once

#include "render/renderer.h"

namespace kernelpad {

/// Renders all lines of a text, on all cores, to what one pass would give. The UTF-8 goes to `write` in order, for
/// as long as that returns true.
void renderInParallel(const Renderer &renderer, const IndexedText &text, const Colouring::Recipe &recipe,
                      const std::function<bool(const QByteArray &)> &write);

} // namespace kernelpad

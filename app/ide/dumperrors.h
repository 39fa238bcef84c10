#pragma once

#include "document/background.h"
#include "document/buffer.h"
#include "ir/passdump.h"
#include "text/problem.h"

namespace kernelpad {

/// The diagnostics that the tool printed between the dumps of a text, at their own lines.
Problems diagnosticsBetween(const ir::PassDump &dump, const Buffer &text, const Progress &progress = {});

} // namespace kernelpad

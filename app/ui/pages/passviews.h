#pragma once

#include "ide/changecounts.h"
#include "ui/pages/diffpage.h"
#include "ui/theme/longlist.h"

namespace kernelpad {

// How a pass is shown, be it of a dump or of a pipeline. Its number is the one that its list gives it.

LongList::Row rowOfPass(const ir::Pass &pass, int number, const QString &effect, const Appearance &appearance);
DiffPage::Subject diffOfPass(const SharedBytes &source, const std::shared_ptr<const ir::PassDump> &dump, int pass,
                             int number);
/// Any two dumps, of whatever passes.
DiffPage::Subject diffOfDumps(const SharedBytes &source, const std::shared_ptr<const ir::PassDump> &dump, int first,
                              int second);
/// Without its banner and what the tool printed after it.
Result<QString> irOfPass(const ByteSource &source, const ir::Pass &pass);

} // namespace kernelpad

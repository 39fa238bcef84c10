#include "ir/irdiff.h"

using namespace kernelpad;

/// libFuzzer's entry point, for the scanner and the diff of each pass that it finds.
extern "C" int LLVMFuzzerTestOneInput(const char *data, std::size_t size)
{
    const ByteSource source(QByteArray(data, static_cast<qsizetype>(size)));
    LineReader reader(source, {{}, source.end()});
    const ir::PassDump dump = ir::PassDump::scan(reader);
    for (int pass = 0; pass < countOf(dump.passes()); ++pass) {
        if (bool(ir::diffOf(source, dump, pass)) != dump.passes()[pass].hasChanged.has_value())
            qFatal("a pass has a diff if and only if its effect is known");
    }
    return 0;
}

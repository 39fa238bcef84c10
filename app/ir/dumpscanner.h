#pragma once

#include "ir/irline.h"
#include "ir/printings.h"

#include <map>

namespace kernelpad::ir {

/// Splits the dumps of one process into modules and functions, by their indentation.
class DumpScanner
{
public:
    void startDump(const Banner &banner, const Capture &capture, ByteRange range, qint64 lineNumber);
    /// The line still has its prefix.
    void read(QByteArrayView line, ByteRange range);
    const Capture &capture() const { return m_printed.printings.back().capture; }
    PrintedIr finish();

private:
    struct Open {
        int sighting;
        ValueNumbers numbers;
    };
    enum class Locations : quint8 { Unknown, Plain, Pretty };

    void endDump();
    void readOperation(QByteArrayView text, ByteRange range, int indent);
    void readTrailer(QByteArrayView text, ByteRange range);
    void open(const Header &header, ByteRange range, int indent);
    void close();
    void addLine(QByteArrayView text, ByteRange range);
    bool hasPrettyLocation(QByteArrayView text);
    void readLlvm(QByteArrayView text, ByteRange range);
    void openLlvmRoot(QByteArrayView text, ByteRange range);
    void addLlvmLine(QByteArrayView text, ByteRange range);

    PrintedIr m_printed;
    Aliases m_aliases;
    NormalLine m_normal;
    QByteArray m_storage;
    std::vector<Open> m_open;
    QByteArray m_rootKey;
    Locations m_locations = Locations::Unknown;
    QByteArray m_lastFunction;
    std::optional<std::pair<QByteArray, ByteRange>> m_attributes; ///< Of the LLVM function that may follow.
    bool m_isInResources = false;
    bool m_isPastAliases = false; ///< Later ones belong to the tool's own output.
    bool m_isMisread = false;
};

/// Gives each line of a log to the scanner of the rank, worker or container that wrote it.
class LogScanner
{
public:
    void read(const LineReader::Line &line);
    /// For when some lines before the first banner have not been read.
    void setLinesPassed(qint64 count) { m_lineNumber = count; }
    bool hasMetBanner() const { return !m_scanners.empty(); }
    std::vector<PrintedIr> finish();

private:
    DumpScanner *scannerOf(QByteArrayView line);

    std::map<std::size_t, DumpScanner> m_scanners;
    std::size_t m_latestWriter = 0; ///< Of the last banner.
    QByteArray m_storage;
    qint64 m_lineNumber = 0;
};

} // namespace kernelpad::ir

#pragma once

#include "files/bytesource.h"
#include "ui/finder.h"

namespace kernelpad {

class LargeFilePage;

/// Finds one match at a time in a large file, in the background. A new query or closing the bar cancels it.
class FileFinder : public Finder
{
    Q_OBJECT

public:
    explicit FileFinder(LargeFilePage &page);
    ~FileFinder() override;

    void setSearch(std::optional<Search> search, bool isInKernelsOnly) override;
    void step(bool isBackward) override;

private:
    struct Progress {
        std::atomic_bool isCancelled = false;
        std::atomic<double> share = 0;
    };

    void start(ByteOffset from, bool isBackward);
    void take(std::optional<ByteRange> match);
    void markWindow();

    LargeFilePage &m_page;
    std::optional<Search> m_search;
    std::shared_ptr<Progress> m_progress = std::make_shared<Progress>();
    Background<std::optional<ByteRange>> m_job;
    QTimer m_reporter;
};

} // namespace kernelpad

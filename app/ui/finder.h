#pragma once

#include "document/background.h"
#include "editing/search.h"
#include "ui/codeeditor.h"

namespace kernelpad {

/// What the find bar drives.
class Finder : public QObject
{
    Q_OBJECT

public:
    /// Nothing stops the search and clears its marks.
    virtual void setSearch(std::optional<Search> search, bool isInKernelsOnly) = 0;
    virtual void step(bool isBackward) = 0;
    virtual void replace(const QString & /*replacement*/, bool /*all*/) {}

Q_SIGNALS:
    void statusChanged(const QString &status);
};

/// Finds all matches in an editor's text, in the background, and keeps them up with edits.
class EditorFinder : public Finder
{
    Q_OBJECT

public:
    explicit EditorFinder(CodeEditor &editor);

    void setSearch(std::optional<Search> search, bool isInKernelsOnly) override;
    void step(bool isBackward) override;
    void replace(const QString &replacement, bool all) override;

private:
    void start();
    void take(std::vector<Range> matches);
    void finish();
    void reportStatus();

    CodeEditor &m_editor;
    std::optional<Search> m_search;
    bool m_isInKernelsOnly = false;
    bool m_jumps = false;
    std::vector<Range> m_matches;
    Background<std::vector<Range>> m_job;
    QTimer m_pause;
};

} // namespace kernelpad

#include "ui/menus/filemenu.h"

#include "files/kernelexport.h"
#include "ui/menus/comparemenu.h"
#include "ui/menus/htmlcopier.h"
#include "ui/menus/settingsdialog.h"
#include "ui/pages/documentpage.h"
#include "ui/theme/dialogs.h"
#include "ui/theme/icons.h"

#include <QFileDialog>
#include <QToolBar>

namespace kernelpad {
namespace {

QString fileFilters()
{
    QStringList patterns;
    for (const LanguageInfo &info : allLanguages()) {
        for (const QStringView extension : info.extensions.split(u' '))
            patterns.append(u"*.%1"_s.arg(extension));
    }
    return FileMenu::tr("All files (*);;Python, kernels and MLIR (%1)").arg(patterns.join(u' '));
}

} // namespace

FileMenu::FileMenu(Workspace &workspace, ActionSet &actions, QToolBar &toolBar)
    : QMenu(tr("&File"), &workspace)
    , m_workspace(workspace)
{
    const auto page = [this] { return static_cast<DocumentPage *>(m_workspace.page()); };
    const auto hasFile = [this] { return m_workspace.document() && !m_workspace.document()->path().isEmpty(); };
    const auto isWritable = [this] {
        return m_workspace.document() && m_workspace.document()->whyUnsavable().isEmpty();
    };
    const auto inToolBar = [&toolBar](QAction *action, QStringView icon) {
        action->setIcon(themedIcon(icon));
        toolBar.addAction(action);
    };
    actions.add(this, tr("&New"), standardKeys(QKeySequence::New), [this] { newFile(); });
    QMenu *templates = addMenu(tr("New fro&m Template"));
    for (const auto &[title, name] : {std::pair(tr("PyTorch &load_inline"), u"extension.py"_s),
                                      std::pair(tr("CuPy &RawKernel"), u"raw_kernel.py"_s),
                                      std::pair(tr("&HIP for PyTorch on ROCm"), u"hip_extension.py"_s)})
        actions.add(templates, title, {}, [this, name = name] { newFromTemplate(name); });
    inToolBar(actions.add(this, tr("&Open File…"), standardKeys(QKeySequence::Open), [this] { openFiles(); }), u"file");
    inToolBar(actions.add(this, tr("Open &Folder…"), {Qt::CTRL | Qt::ALT | Qt::Key_O}, [this] { openFolder(); }),
              u"folder");
    QMenu *recent = addMenu(tr("Open &Recent"));
    connect(recent, &QMenu::aboutToShow, this, [this, recent] { listRecentFiles(recent); });
    actions.add(this, tr("Reo&pen Closed Tab"), {Qt::CTRL | Qt::SHIFT | Qt::Key_T}, [this] {
        if (const auto place = m_workspace.tabs().takeLastClosed())
            m_workspace.open(*place);
        else
            Q_EMIT m_workspace.notice(tr("No file has been closed."));
    });
    actions.addForEditor(this, tr("Open Selection as &Document"), {},
                         [this](CodeEditor &editor) { openSelection(editor); });
    actions.add(
        this, tr("Reopen with &Encoding…"), {}, [page] { page()->reopenWithEncoding(); }, hasFile);
    addSeparator();
    inToolBar(actions.add(
                  this, tr("&Save"), standardKeys(QKeySequence::Save), [page] { page()->save(); }, isWritable),
              u"save");
    actions.add(
        this, tr("Save &As…"), standardKeys(QKeySequence::SaveAs, {Qt::CTRL | Qt::SHIFT | Qt::Key_S}),
        [page] { page()->saveAs(); }, isWritable);
    actions.add(
        this, tr("Save A&ll"), {}, [this] { saveAll(); }, actions.hasPage());
    addSeparator();
    addMenu(new CompareMenu(workspace, actions));
    actions.add(
        this, tr("Export as &HTML…"), {}, [this] { exportHtml(); }, actions.hasDocument());
    actions.add(
        this, tr("Export &Kernels…"), {}, [this] { exportKernels(); }, actions.hasKernels());
    addSeparator();
    actions
        .add(this, tr("Se&ttings…"), standardKeys(QKeySequence::Preferences, {Qt::CTRL | Qt::Key_Comma}),
             [this] { SettingsDialog(m_workspace.appearance(), &m_workspace).exec(); })
        ->setMenuRole(QAction::PreferencesRole);
    addSeparator();
    actions.add(
        this, tr("&Close"), standardKeys(QKeySequence::Close, {Qt::CTRL | Qt::Key_W}),
        [this] { m_workspace.tabs().closePage(m_workspace.page()); }, actions.hasPage());
    actions
        .add(this, tr("&Quit"), standardKeys(QKeySequence::Quit, {Qt::CTRL | Qt::Key_Q}),
             [this] { m_workspace.window()->close(); })
        ->setMenuRole(QAction::QuitRole);

    connect(&workspace, &Workspace::openFileRequested, this, &FileMenu::openFiles);
    connect(&workspace, &Workspace::openFolderRequested, this, &FileMenu::openFolder);
}

QString FileMenu::startingFolder() const
{
    const Page *page = m_workspace.page();
    return page && !page->path().isEmpty() ? QFileInfo(page->path()).path() : QDir::currentPath();
}

void FileMenu::newFile()
{
    m_workspace.add(Document::untitled(tr("Untitled %1").arg(++m_untitledCount), {}, Language::Python));
}

void FileMenu::newFromTemplate(const QString &name)
{
    if (QFile file(u":/templates/"_s + name); file.open(QIODevice::ReadOnly))
        m_workspace.addCopy(name, QString::fromUtf8(file.readAll()), Language::Python);
}

void FileMenu::openFiles()
{
    std::vector<FilePlace> places;
    for (const QString &path :
         QFileDialog::getOpenFileNames(&m_workspace, tr("Open File"), startingFolder(), fileFilters(), nullptr,
                                       QFileDialog::HideNameFilterDetails))
        places.push_back({path});
    m_workspace.openAll(places, countOf(places) - 1);
}

void FileMenu::openFolder()
{
    if (const QString path = QFileDialog::getExistingDirectory(&m_workspace, tr("Open Folder"), startingFolder());
        !path.isEmpty())
        m_workspace.open({path});
}

void FileMenu::openSelection(const CodeEditor &editor)
{
    constexpr Position Million = 1'000'000;
    constexpr Position Longest = 100 * Million;
    const TextModel &model = editor.model();
    const Buffer text = model.text();
    const bool isWhole = editor.selection().isEmpty();
    const Extent extent = isWhole ? text.whole() : editor.selection().extent();
    if (isWhole && model.isLoading()) {
        Q_EMIT m_workspace.notice(tr("The file is still being read."));
    } else if (extent.length() > Longest) {
        Q_EMIT m_workspace.notice(tr("Select no more than %1 million characters.").arg(Longest / Million));
    } else if (QString copy = text.slice(extent); const auto &fault = text.fault()) {
        Q_EMIT m_workspace.notice(fault->message);
    } else {
        m_workspace.addCopy(tr("Untitled %1").arg(++m_untitledCount), std::move(copy), model.language());
    }
}

void FileMenu::listRecentFiles(QMenu *menu)
{
    Settings &settings = m_workspace.appearance().settings();
    menu->clear();
    for (const QString &path : settings.recentFiles())
        menu->addAction(plainLabel(QDir::toNativeSeparators(path)), this, [this, path] { m_workspace.open({path}); });
    menu->addSeparator();
    menu->addAction(tr("&Clear List"), &settings, &Settings::clearRecentFiles)
        ->setEnabled(!settings.recentFiles().empty());
}

void FileMenu::saveAll()
{
    QSet<const Document *> seen; // One may have two pages.
    for (Page *page : m_workspace.tabs().pages()) {
        const Document *document = page->document();
        if (!document || !document->isModified() || seen.contains(document))
            continue;
        seen.insert(document);
        if (!static_cast<DocumentPage *>(page)->save())
            return;
    }
}

void FileMenu::exportHtml()
{
    const QString title = m_workspace.page()->title();
    const CodeEditor &editor = *m_workspace.activeEditor();
    const bool isTooLong = editor.model().text().length() > Excerpt::Longest;
    const auto excerpt = excerptOf(editor, isTooLong ? editor.selection().extent() : Extent());
    if (!excerpt) {
        Q_EMIT m_workspace.notice(excerpt.error().message);
        return;
    }
    const QString path = QFileDialog::getSaveFileName(
        &m_workspace, tr("Export as HTML"), QDir(startingFolder()).filePath(title + u".html"_s), tr("HTML (*.html)"));
    if (path.isEmpty())
        return;
    QtConcurrent::run([excerpt = *excerpt, title, path] {
        const auto html = excerpt.htmlPage(title);
        return html ? saveBytes(path, html->toUtf8()) : html.error();
    }).then(this, [this, path](const Result<> &saved) {
        if (saved)
            Q_EMIT m_workspace.notice(tr("Exported to %1.").arg(path));
        else
            showError(&m_workspace, tr("%1 was not written.").arg(path), saved.error().message);
    });
}

void FileMenu::exportKernels()
{
    const QString folder = QFileDialog::getExistingDirectory(&m_workspace, tr("Export Kernels To"), startingFolder());
    if (folder.isEmpty())
        return;
    Document *document = m_workspace.document();
    document->whenSettled(this, [this, document, folder] {
        const SharedAnalysis analysis = document->analysis();
        const auto count = analysis ? KernelExporter(folder).writeCompiled(*analysis, document->title())
                                    : Error{document->analyser().whyUnanalysed()};
        if (count && !analysis->trials.empty())
            Q_EMIT m_workspace.notice(tr("Exported %n file(s) to %1, with the trial values %2.", nullptr, *count)
                                          .arg(folder, describe(analysis->trials)));
        else if (count)
            Q_EMIT m_workspace.notice(tr("Exported %n file(s) to %1.", nullptr, *count).arg(folder));
        else
            showError(&m_workspace, tr("The kernels were not all exported."), count.error().message);
    });
}

} // namespace kernelpad

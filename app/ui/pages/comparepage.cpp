#include "ui/pages/comparepage.h"

#include "checks/machine/machinecode.h"
#include "ide/cancellation.h"

#include <QGuiApplication>
#include <QTabBar>

namespace kernelpad {
namespace {

/// What reads a side on any thread, as it is now.
std::function<Result<FileVersion>()> readerOf(const ComparePage::Side &side)
{
    if (side.isCommitted)
        return [path = side.path, encoding = side.encoding] { return FileVersion::committed(path, encoding); };
    if (side.document && side.document->isLoading())
        return []() -> Result<FileVersion> { return Error{ComparePage::tr("The file is still being read…")}; };
    if (!side.document)
        return [path = side.path, encoding = side.encoding] { return FileVersion::onDisk(path, encoding); };
    return [text = side.document->text(), path = side.path,
            language = side.document->language()]() -> Result<FileVersion> {
        if (text.length() > LargestTextFile)
            return Error{
                ComparePage::tr("A text of more than %1 MB cannot be compared.").arg(LargestTextFile / Megabyte)};
        FileVersion version{path, text.slice(text.whole()), language};
        if (const auto &fault = text.fault())
            return *fault;
        return version;
    };
}

Language languageOf(const ComparePage::Side &side)
{
    return side.document ? side.document->language() : languageOfFileName(side.path);
}

} // namespace

ComparePage::ComparePage(QString title, Side before, Side after, Appearance &appearance)
    : DiffPage(appearance)
    , m_title(std::move(title))
    , m_before(std::move(before))
    , m_after(std::move(after))
    , m_aspects(new QTabBar)
{
    constexpr int PauseMs = 250;
    m_aspects->setDocumentMode(true);
    m_aspects->setDrawBase(false);
    m_aspects->setExpanding(false);
    m_aspects->setUsesScrollButtons(false);
    m_aspects->setAccessibleName(tr("What is compared"));
    const auto offer = [this](const QString &label, Aspect aspect) {
        m_aspects->setTabData(m_aspects->addTab(label), int(aspect));
    };
    const auto mayHaveKernels = [](const Side &side) {
        return holdsKernels(languageOf(side)) || mayHaveMachineCode(languageOf(side));
    };
    offer(tr("Text"), Aspect::Text);
    if (mayHaveKernels(m_before) && mayHaveKernels(m_after)) {
        offer(tr("Kernels"), Aspect::Resources);
        offer(tr("PTX or ISA"), Aspect::Assembly);
        offer(tr("SASS"), Aspect::Sass);
    }
    addToHeader(m_aspects);
    m_aspects->setVisible(m_aspects->count() > 1);
    m_pause.setSingleShot(true);
    m_pause.setInterval(PauseMs);

    QStringList paths;
    for (const Side *side : {&m_before, &m_after}) {
        if (!side->path.isEmpty())
            paths.append(side->path);
        if (side->document) {
            connect(side->document, &TextModel::edited, &m_pause, qOverload<>(&QTimer::start));
            connect(side->document, &TextModel::settled, &m_pause, qOverload<>(&QTimer::start));
            connect(side->document, &QObject::destroyed, &m_pause, qOverload<>(&QTimer::start));
        }
    }
    m_watcher.setPaths(paths);
    connect(&m_watcher, &FileWatcher::changed, &m_pause, qOverload<>(&QTimer::start));
    connect(&m_pause, &QTimer::timeout, this, &ComparePage::refreshIfShown);
    connect(m_aspects, &QTabBar::currentChanged, this, [this] { present(subject()); });
    // A commit is made in another program.
    connect(qGuiApp, &QGuiApplication::applicationStateChanged, this, [this](Qt::ApplicationState state) {
        if (state == Qt::ApplicationActive && m_before.isCommitted)
            refreshIfShown();
    });
    present(subject());
}

DiffPage::Subject ComparePage::subject() const
{
    const Preferences &preferences = editor().appearance().preferences();
    const auto aspect = Aspect(m_aspects->tabData(m_aspects->currentIndex()).toInt());
    const auto compareNow = [readBefore = readerOf(m_before), readAfter = readerOf(m_after), aspect,
                             python = preferences.python, forCuda = preferences.architecture,
                             forHip = preferences.amdArchitecture](Progress &progress) -> Result<Comparison> {
        const auto before = readBefore();
        const auto after = readAfter();
        if (!before || !after)
            return (before ? after : before).error();
        return compare(*before, *after, aspect, {python, forCuda, forHip, cancelledWith(progress)});
    };
    return {m_title, m_before.title, m_after.title, compareNow, {}, aspect != Aspect::Text};
}

void ComparePage::refreshIfShown()
{
    if (isVisible())
        refresh(subject());
}

std::unique_ptr<ComparePage> ComparePage::withEarlier(Document &document, Earlier earlier, Appearance &appearance)
{
    const bool isCommitted = earlier == Earlier::Committed;
    const QString title = (isCommitted ? tr("%1 (last commit)") : tr("%1 (saved)")).arg(document.title());
    return std::make_unique<ComparePage>(
        title, Side{title, document.path(), nullptr, isCommitted, document.format().encoding},
        Side{tr("%1 (now)").arg(document.title()), document.path(), &document}, appearance);
}

void ComparePage::showEvent(QShowEvent *event)
{
    if (std::exchange(m_hasBeenShown, true))
        refresh(subject());
    DiffPage::showEvent(event);
}

} // namespace kernelpad

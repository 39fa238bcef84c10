#include "ui/panels/runpanel.h"

#include "ui/pages/documentpage.h"
#include "ui/panels/outputview.h"
#include "ui/theme/elidedlabel.h"

#include <QBoxLayout>
#include <QFileInfo>
#include <QPushButton>

namespace kernelpad {

RunPanel::RunPanel(Workspace &workspace)
    : m_workspace(workspace)
{
    connect(&m_run, &ScriptRun::ended, this, &RunPanel::noteEnd);
}

void RunPanel::showEvent(QShowEvent *event)
{
    build();
    QWidget::showEvent(event);
}

void RunPanel::build()
{
    if (m_output)
        return;
    m_output = new OutputView(m_workspace.appearance());
    m_status = new ElidedLabel;
    m_status->setText(tr("F5 saves the script and runs it."));
    m_stop = new QPushButton(tr("Stop"));
    m_stop->hide();
    auto *row = new QHBoxLayout;
    row->setContentsMargins(6, 2, 6, 4);
    row->addWidget(m_status, 1);
    row->addWidget(m_stop);
    auto *column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(row);
    column->addWidget(m_output, 1);
    setFocusProxy(m_output);
    connect(m_stop, &QPushButton::clicked, this, &RunPanel::stop);
    connect(&m_run, &ScriptRun::printed, m_output, &OutputView::print);
    connect(m_output, &OutputView::placeChosen, this, &RunPanel::open);
}

bool RunPanel::canRun() const
{
    const Document *document = m_workspace.document();
    return document && !document->showsRecords()
           && (document->language() == Language::Python || document->language() == Language::Notebook);
}

void RunPanel::run(bool isSanitized)
{
    auto *page = qobject_cast<DocumentPage *>(m_workspace.page());
    const Document *document = page->document();
    if ((document->isModified() || !QFileInfo::exists(document->path())) && !page->save())
        return;
    m_wanted = {document->path(), m_workspace.appearance().preferences().python, isSanitized};
    m_wantedChecker = page->checker();
    m_run.stop();
    if (!document->isSaving())
        return startWanted();
    const auto goOn = [this](const QString &, const Result<> &saved) {
        if (!saved)
            m_wanted.reset();
        startWanted();
    };
    connect(document, &Document::saveEnded, this, goOn, Qt::SingleShotConnection);
}

void RunPanel::startWanted()
{
    if (!m_wanted || m_run.isRunning())
        return;
    const ScriptRun::Request request = *std::exchange(m_wanted, std::nullopt);
    build();
    m_output->restart();
    m_checker = m_wantedChecker;
    m_path = request.path;
    const auto command = m_run.start(request);
    m_command = command ? *command : QString();
    m_status->setText(command ? tr("Running %1").arg(m_command) : command.error().message + u'.');
    m_stop->setVisible(isRunning());
    if (m_checker && command)
        m_checker->forgetBuild();
    Q_EMIT wantsToBeSeen();
    Q_EMIT changed();
}

void RunPanel::stop()
{
    m_wanted.reset();
    m_run.stop();
}

void RunPanel::noteEnd(const QString &outcome)
{
    m_status->setText(u"%1: %2"_s.arg(outcome, m_command));
    m_stop->hide();
    if (m_checker && !m_wanted)
        m_checker->readOutput(m_run.log());
    Q_EMIT changed();
    QMetaObject::invokeMethod(this, &RunPanel::startWanted, Qt::QueuedConnection);
}

void RunPanel::open(const LogPlace &place)
{
    if (const QString path = pathFromScript(m_path, place.file); QFileInfo(path).isFile())
        m_workspace.open({path, Location{place.line}});
    else
        Q_EMIT m_workspace.notice(tr("%1 is not there.").arg(place.file));
}

} // namespace kernelpad

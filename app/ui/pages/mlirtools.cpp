#include "ui/pages/mlirtools.h"

#include "checks/mlir/opttool.h"
#include "files/folders.h"
#include "ide/cancellation.h"
#include "ui/pages/workspace.h"

#include <QFileDialog>
#include <QMenu>

namespace kernelpad {

MlirTools::MlirTools(Workspace &workspace)
    : m_workspace(workspace)
    , m_reading(
          [this](const std::pair<QString, Result<QString>> &read) {
              const auto &[name, text] = read;
              Q_EMIT m_workspace.notice({});
              if (text)
                  m_workspace.addCopy(name + u".mlir"_s, *text, Language::Mlir);
              else
                  m_workspace.messageBar().present(tr("%1 was not opened: %2").arg(name, text.error().message),
                                                   {{tr("Dismiss"), {}}});
          },
          Lane::Compiler)
{
}

std::optional<QString> MlirTools::valueFor(const QString &path, FolderSetting setting) const
{
    return m_workspace.appearance().settings().valueIn(
        path.isEmpty() ? QDir::currentPath() : QFileInfo(path).absolutePath(), setting);
}

void MlirTools::remember(const QString &path, FolderSetting setting, const QString &value)
{
    Settings &settings = m_workspace.appearance().settings();
    const QString own = path.isEmpty() ? QDir::currentPath() : QFileInfo(path).absolutePath();
    const QStringList folders = foldersUpFrom(own);
    const auto repository =
        std::ranges::find_if(folders, [](const QString &each) { return QFileInfo::exists(each + u"/.git"_s); });
    if (repository != folders.end())
        settings.setValueIn(*repository, setting, value);
    if (settings.valueIn(own, setting) != value)
        settings.setValueIn(own, setting, value);
}

QString MlirTools::nameOfOptToolFor(const QString &path) const
{
    const QString chosen = optToolFor(path);
    const auto tool = chosen.isEmpty() ? optToolOf({}) : chosen;
    return tool ? QFileInfo(*tool).fileName() : u"mlir-opt"_s;
}

void MlirTools::offerIn(QMenu &menu)
{
    connect(&menu, &QMenu::aboutToShow, this,
            [this, &menu] { fill(menu, m_workspace.page() ? m_workspace.page()->path() : QString()); });
}

void MlirTools::fill(QMenu &menu, const QString &path)
{
    menu.clear();
    const auto offer = [&](const QString &label, FolderSetting setting, const QString &program) {
        QAction *action = menu.addAction(plainLabel(label), this, [=, this] { remember(path, setting, program); });
        action->setCheckable(true);
        action->setChecked(valueFor(path, setting).value_or(QString()) == program);
    };
    QStringList tools = installedOptTools();
    tools << optToolFor(path);
    tools.removeAll(QString());
    tools.removeDuplicates();
    offer(tr("The Installed mlir-opt"), FolderSetting::OptTool, {});
    for (const QString &tool : std::as_const(tools))
        offer(tool, FolderSetting::OptTool, tool);
    menu.addAction(tr("Another &Opt Tool…"), this, [this, path] { browse(path, FolderSetting::OptTool); });
    menu.addSeparator();
    offer(tr("The Installed mlir-lsp-server"), FolderSetting::MlirServer, {});
    if (const QString server = valueFor(path, FolderSetting::MlirServer).value_or(QString()); !server.isEmpty())
        offer(server, FolderSetting::MlirServer, server);
    menu.addAction(tr("Another &Language Server…"), this, [this, path] { browse(path, FolderSetting::MlirServer); });
}

bool MlirTools::browse(const QString &path, FolderSetting setting)
{
    const QString title =
        setting == FolderSetting::OptTool ? tr("Choose an Opt Tool") : tr("Choose an MLIR Language Server");
    const QString program = QFileDialog::getOpenFileName(&m_workspace, title, QFileInfo(optToolFor(path)).path());
    if (program.isEmpty())
        return false;
    if (!QFileInfo(program).isExecutable()) {
        Q_EMIT m_workspace.notice(tr("%1 is not a program.").arg(program));
        return false;
    }
    remember(path, setting, program);
    return true;
}

void MlirTools::offerToOpenBytecode(const QString &path)
{
    const auto chooseAndOpen = [this, path] {
        if (browse(path, FolderSetting::OptTool))
            openBytecode(path);
    };
    m_workspace.messageBar().present(
        tr("%1 is MLIR bytecode. An opt tool can make text of it.").arg(QFileInfo(path).fileName()),
        {{plainLabel(tr("Open with %1").arg(nameOfOptToolFor(path))), [this, path] { openBytecode(path); }},
         {tr("Another Tool…"), chooseAndOpen},
         {tr("Dismiss"), {}}});
}

void MlirTools::openBytecode(const QString &path)
{
    Q_EMIT m_workspace.notice(tr("Reading %1…").arg(QFileInfo(path).fileName()));
    m_reading.start([path, chosen = optToolFor(path)](Progress &progress) {
        const auto tool = optToolOf(chosen);
        return std::pair(QFileInfo(path).fileName(),
                         tool ? textOfBytecode(*tool, path, cancelledWith(progress)) : tool.error());
    });
}

} // namespace kernelpad

#include "ui/pages/startpage.h"

#include "ui/theme/appearance.h"
#include "ui/theme/icons.h"
#include "ui/theme/rowdelegate.h"
#include "ui/theme/twocolumnlist.h"

#include <QBoxLayout>
#include <QDir>
#include <QLabel>
#include <QPushButton>

namespace kernelpad {
namespace {

constexpr int PathRole = Qt::UserRole;

QLabel *makeHeading(const QString &text, qreal scale)
{
    auto *label = new QLabel(text);
    QFont font = label->font();
    font.setPointSizeF(font.pointSizeF() * scale);
    font.setBold(true);
    label->setFont(font);
    return label;
}

void addEntry(QTreeWidget *list, const QString &name, const QString &detail, const QString &path)
{
    auto *item = new QTreeWidgetItem(list, {name, detail});
    item->setData(0, PathRole, path);
    item->setData(0, RowDelegate::LinkRole, !path.isEmpty());
    item->setIcon(0, path.isEmpty() ? QIcon() : themedIcon(u"file"));
    item->setFlags(path.isEmpty() ? Qt::NoItemFlags : item->flags());
}

} // namespace

std::vector<Example> bundledExamples()
{
    return {{u"CUDA"_s, StartPage::tr("A softmax kernel for PyTorch's load_inline"), u":/examples/softmax_cuda.py"_s},
            {u"HIP"_s, StartPage::tr("A block reduction for ROCm"), u":/examples/reduce_hip.py"_s},
            {u"MLIR"_s, StartPage::tr("A tiled matrix product, with FileCheck lines"), u":/examples/matmul.mlir"_s}};
}

StartPage::StartPage(Settings &settings)
    : m_settings(settings)
    , m_recent(makeList(tr("Recent files")))
{
    constexpr int ColumnWidth = 560;
    constexpr int LogoSide = 32;
    setAutoFillBackground(true);
    setBackgroundRole(QPalette::Base);
    auto *openFile = new QPushButton(themedIcon(u"file"), tr("Open File…"));
    auto *openFolder = new QPushButton(themedIcon(u"folder"), tr("Open Folder…"));
    connect(openFile, &QPushButton::clicked, this, &StartPage::openFileRequested);
    connect(openFolder, &QPushButton::clicked, this, &StartPage::openFolderRequested);
    auto *buttons = new QHBoxLayout;
    buttons->addWidget(openFile);
    buttons->addWidget(openFolder);
    buttons->addStretch();
    auto *blurb = new QLabel(tr("Open a Python file with C++, CUDA or HIP in its strings, a kernel file or an MLIR "
                                "dump, or drop one on this window."));
    blurb->setWordWrap(true);

    auto *logo = new QLabel;
    logo->setPixmap(QIcon(QPixmap::fromImage(QImage(u":/icons/kernelpad.png"_s, "png")))
                        .pixmap({LogoSide, LogoSide}, devicePixelRatio()));
    auto *heading = new QHBoxLayout;
    heading->addWidget(logo);
    heading->addWidget(makeHeading(u"kernelpad"_s, 2.2), 1);

    QTreeWidget *examples = makeList(tr("Examples"));
    for (const auto &[name, description, path] : bundledExamples())
        addEntry(examples, name, description, path);
    examples->setFixedHeight(examples->sizeHintForRow(0) * examples->topLevelItemCount() + 4);

    auto *content = new QWidget;
    content->setMaximumWidth(ColumnWidth);
    auto *column = new QVBoxLayout(content);
    column->setSpacing(10);
    column->addStretch(1);
    column->addLayout(heading);
    column->addWidget(blurb);
    column->addLayout(buttons);
    column->addSpacing(14);
    column->addWidget(makeHeading(tr("Examples"), 1.1));
    column->addWidget(examples);
    column->addWidget(makeHeading(tr("Recent"), 1.1));
    column->addWidget(m_recent, 3);
    auto *centred = new QHBoxLayout(this);
    centred->addWidget(content);
    setTabOrder(openFolder, examples);
    setTabOrder(examples, m_recent);
    setFocusProxy(openFile);

    connect(&settings, &Settings::recentFilesChanged, this, &StartPage::listRecentFiles, Qt::QueuedConnection);
    listRecentFiles();
}

QTreeWidget *StartPage::makeList(const QString &name)
{
    auto *list = new TwoColumnList(name, TwoColumnList::Wide::Second);
    list->viewport()->setAttribute(Qt::WA_Hover);
    list->viewport()->setCursor(Qt::PointingHandCursor);
    connect(list, &TwoColumnList::chosen, this,
            [this](const QTreeWidgetItem *item) { Q_EMIT pathChosen(item->data(0, PathRole).toString()); });
    return list;
}

void StartPage::listRecentFiles()
{
    m_recent->clear();
    for (const QString &path : m_settings.recentFiles()) {
        const QFileInfo file(path);
        addEntry(m_recent, file.fileName(), QDir::toNativeSeparators(file.path()), path);
    }
    if (m_recent->topLevelItemCount() == 0)
        addEntry(m_recent, tr("No recent files"), {}, {});
}

} // namespace kernelpad

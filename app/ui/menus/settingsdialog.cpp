#include "ui/menus/settingsdialog.h"

#include <QCheckBox>
#include <QComboBox>
#include <QCompleter>
#include <QDialogButtonBox>
#include <QFileSystemModel>
#include <QFontDatabase>
#include <QFormLayout>
#include <QLineEdit>
#include <QSpinBox>

namespace kernelpad {
namespace {

QSpinBox *numberField(Settings &settings, int Preferences::*field, Range limits)
{
    auto *box = new QSpinBox;
    box->setRange(limits.begin, limits.end);
    box->setValue(settings.preferences().*field);
    QObject::connect(box, &QSpinBox::valueChanged, &settings,
                     [&settings, field](int value) { settings.set(field, value); });
    return box;
}

QCheckBox *flagField(Settings &settings, bool Preferences::*field, const QString &label)
{
    auto *box = new QCheckBox(label);
    box->setChecked(settings.preferences().*field);
    QObject::connect(box, &QCheckBox::toggled, &settings,
                     [&settings, field](bool value) { settings.set(field, value); });
    return box;
}

QComboBox *themeField(Settings &settings, QString Preferences::*field, bool mayFollowSystem)
{
    auto *box = new QComboBox;
    if (mayFollowSystem)
        box->addItem(SettingsDialog::tr("Follow the system"), QString());
    for (const QString &name : ColourScheme::names())
        box->addItem(name, name.toLower());
    box->setCurrentIndex(std::max(0, box->findData((settings.preferences().*field).toLower())));
    QObject::connect(box, &QComboBox::currentIndexChanged, &settings,
                     [&settings, field, box] { settings.set(field, box->currentData().toString()); });
    return box;
}

QLineEdit *pythonField(Settings &settings)
{
    constexpr int Columns = 44;
    auto *field = new QLineEdit(settings.preferences().python);
    field->setPlaceholderText(SettingsDialog::tr("That of an environment, or the one on PATH"));
    field->setToolTip(SettingsDialog::tr("Compile and clangd use the PyTorch headers of this Python"));
    field->setMinimumWidth(Columns * field->fontMetrics().averageCharWidth());
    auto *files = new QFileSystemModel(field);
    files->setFilter(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot);
    files->setRootPath({});
    field->setCompleter(new QCompleter(files, field));
    // Not with each key: what is set here gets run.
    QObject::connect(field, &QLineEdit::editingFinished, &settings,
                     [&settings, field] { settings.set(&Preferences::python, field->text().trimmed()); });
    return field;
}

} // namespace

SettingsDialog::SettingsDialog(Appearance &appearance, QWidget *parent)
    : QDialog(parent)
{
    Settings &settings = appearance.settings();
    setWindowTitle(tr("Settings"));
    // Not QFontComboBox, whose filter drops the system's own fixed-width font if that is not marked as one.
    const QString current = QFontInfo(appearance.font()).family();
    QStringList families = QFontDatabase::families();
    families.removeIf(
        [&current](const QString &each) { return each != current && !QFontDatabase::isFixedPitch(each); });
    auto *family = new QComboBox;
    family->addItems(families);
    family->setCurrentText(current);
    connect(family, &QComboBox::currentTextChanged, this,
            [&settings](const QString &name) { settings.set(&Preferences::fontFamily, name); });
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto *form = new QFormLayout(this);
    form->setSizeConstraint(QLayout::SetFixedSize);
    form->addRow(tr("&Font:"), family);
    form->addRow(tr("Font &size:"), numberField(settings, &Preferences::fontSize, Preferences::FontSizes));
    form->addRow(tr("&Theme:"), themeField(settings, &Preferences::theme, true));
    form->addRow(tr("C&opy theme:"), themeField(settings, &Preferences::copyTheme, false));
    form->addRow(QString(), flagField(settings, &Preferences::copiesLineNumbers, tr("Line &numbers in copied HTML")));
    form->addRow(tr("Tab &width:"), numberField(settings, &Preferences::tabWidth, Preferences::TabWidths));
    form->addRow(QString(), flagField(settings, &Preferences::indentsWithTabs, tr("&Indent new files with tabs")));
    form->addRow(tr("&Python:"), pythonField(settings));
    form->addRow(QString(), flagField(settings, &Preferences::usesClangd,
                                      tr("Check and complete with &clangd and mlir-lsp-server")));
    form->addRow(buttons);
}

} // namespace kernelpad

#include "ui/pages/machineview.h"

#include "ui/pages/occupancyplot.h"
#include "ui/pages/resourcetable.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QMenu>
#include <QSpinBox>
#include <QToolButton>

namespace kernelpad {
namespace {

constexpr QMargins AroundRow{8, 4, 6, 4};
constexpr int SassIndex = 1;

QLabel *paragraphLabel()
{
    auto *label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    label->setMinimumWidth(1); // A long name must not widen the pane.
    return label;
}

QToolButton *textButton(const QString &text, const QString &toolTip)
{
    auto *button = new QToolButton;
    button->setText(text);
    button->setToolTip(toolTip);
    button->setAutoRaise(true);
    return button;
}

} // namespace

MachineView::MachineView(Appearance &appearance)
    : m_appearance(appearance)
    , m_listing(appearance)
    , m_form(new QComboBox)
    , m_architecture(new QComboBox)
    , m_threads(new QSpinBox)
    , m_pin(textButton(tr("Pin"), tr("Show changes from this build, and not from the one before")))
    , m_table(new ResourceTable(appearance))
    , m_plot(new OccupancyPlot(appearance))
    , m_summary(paragraphLabel())
    , m_status(paragraphLabel())
{
    m_status->setContentsMargins(AroundRow);
    m_status->setAccessibleName(tr("State of the build"));
    auto *overview = new QHBoxLayout;
    overview->setContentsMargins(AroundRow);
    overview->addWidget(m_summary, 1);
    overview->addWidget(m_plot);
    auto *column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(makeControls());
    column->addWidget(m_table);
    column->addLayout(overview);
    column->addWidget(&panel(), 1);
    column->addWidget(m_status);
    setFocusProxy(&panel());

    connect(&m_listing, &ListingView::functionChanged, this, &MachineView::showFunction);
    connect(m_plot, &OccupancyPlot::threadsChosen, m_threads, &QSpinBox::setValue);
    connect(m_table, &ResourceTable::rowChosen, this, [this] {
        if (const Tuner::Row *current = m_table->currentRow(); current && m_tuner) {
            const Tuner::Row row = *current;
            m_tuner->showVariant(row.variant);
            m_listing.goTo(row.now.kernel);
        }
        showPlot();
    });
    connect(&appearance, &Appearance::changed, this, [this] {
        if (m_tuner)
            resume();
    });
}

MachineView::~MachineView()
{
    release();
}

QLayout *MachineView::makeControls()
{
    m_form->addItems({u"PTX"_s, u"SASS"_s});
    m_form->setAccessibleName(tr("Kind of machine code"));
    m_architecture->setAccessibleName(tr("Architecture"));
    constexpr int ArchitecturesInSight = 16;
    m_architecture->setMaxVisibleItems(ArchitecturesInSight);
    m_architecture->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_threads->setAccessibleName(tr("Block size"));
    m_threads->setToolTip(tr("Threads in a block, for occupancy. At its lowest, that of each kernel's launch."));
    m_threads->setRange(0, Occupancy::MostThreads);
    m_threads->setSingleStep(KernelResources::NvidiaWarpSize);
    m_threads->setSpecialValueText(tr("Block: auto"));
    m_pin->setCheckable(true);
    QToolButton *sweep =
        textButton(tr("Sweep"), tr("Try several values of a constant or a field, with a row for each"));
    auto *constants = new QMenu(sweep);
    sweep->setMenu(constants);
    sweep->setPopupMode(QToolButton::InstantPopup);
    QToolButton *directives =
        textButton(tr("Raw"), tr("Show the code as the tool prints it, with directives and mangled names"));
    directives->setCheckable(true);

    connect(m_form, &QComboBox::activated, this, &MachineView::resume);
    connect(m_architecture, &QComboBox::activated, this, &MachineView::chooseArchitecture);
    connect(m_threads, &QSpinBox::valueChanged, this, &MachineView::resume);
    connect(m_pin, &QToolButton::clicked, this, [this](bool isPinned) { m_tuner->setPinned(isPinned); });
    connect(constants, &QMenu::aboutToShow, this, [this, constants] { listConstants(*constants); });
    connect(directives, &QToolButton::toggled, &m_listing, &ListingView::setShowsDirectives);

    auto *row = new QHBoxLayout;
    row->setContentsMargins(AroundRow);
    row->setSpacing(4);
    for (QWidget *control : std::initializer_list<QWidget *>{m_architecture, m_form, m_threads, sweep, m_pin})
        row->addWidget(control);
    row->addStretch();
    row->addWidget(directives);
    return row;
}

void MachineView::follow(Document &document, CodeEditor &source, int kernel)
{
    if (&document != m_document)
        release();
    m_document = &document;
    m_source = &source;
    m_kernel = kernel;
    resume();
}

void MachineView::resume()
{
    if (!isVisible() || !m_document || !m_source)
        return;
    const bool isNew = !m_tuner;
    m_tuner = &Tuner::of(*m_document);
    if (isNew) {
        const QSignalBlocker quiet(m_threads);
        m_threads->setValue(m_tuner->threads().value_or(0));
        connect(m_tuner, &Tuner::figuresChanged, this, &MachineView::showFigures);
        connect(m_tuner, &Tuner::statusChanged, this, &MachineView::showStatus);
        showFigures();
    }
    const Preferences &preferences = m_appearance.preferences();
    m_tuner->configure(preferences.python, preferences.architecture, preferences.amdArchitecture);
    m_tuner->setThreads(m_threads->value() > 0 ? std::optional(m_threads->value()) : std::nullopt);
    m_tuner->setWantsSass(m_form->currentIndex() == SassIndex);
    m_tuner->follow(m_kernel);
    m_listing.link(m_tuner, m_source);
    showStatus();
}

void MachineView::release()
{
    m_listing.link(nullptr, nullptr);
    if (m_tuner) {
        m_tuner->disconnect(this);
        m_tuner->pause();
    }
    m_tuner.clear();
}

void MachineView::showEvent(QShowEvent *event)
{
    QWidget::showEvent(event);
    resume();
}

void MachineView::hideEvent(QHideEvent *event)
{
    release();
    QWidget::hideEvent(event);
}

void MachineView::chooseArchitecture()
{
    const QString name = m_architecture->currentText();
    m_tuner->setArchitecture(name);
    m_appearance.settings().set(
        isArchitectureOf(Language::Hip, name) ? &Preferences::amdArchitecture : &Preferences::architecture, name);
}

void MachineView::listConstants(QMenu &menu)
{
    menu.clear();
    const TrialValues constants = m_tuner->constants();
    for (const auto &[name, value] : constants.asKeyValueRange()) {
        const QString label = value.isEmpty() ? name : u"%1 = %2"_s.arg(name, value);
        const QString suggestion = value.isEmpty() ? value : value + u", "_s;
        menu.addAction(plainLabel(label), this,
                       [this, name = name, suggestion] { Q_EMIT trialRequested(name, suggestion); });
    }
    if (constants.empty())
        menu.addAction(tr("No #define, const or field here is one number or word"))->setEnabled(false);
}

void MachineView::showFigures()
{
    m_table->setRows(m_tuner->rows());
    m_pin->setChecked(m_tuner->isPinned());
    m_pin->setEnabled(m_tuner->code() != nullptr);
    showFunction();
}

void MachineView::showFunction()
{
    m_summary->setText(m_listing.summary());
    const std::vector<Tuner::Row> &rows = m_table->rows();
    const auto isShown = [this](const Tuner::Row &row) {
        return m_tuner && row.variant == m_tuner->shownVariant() && row.now.kernel.symbol == m_listing.symbol();
    };
    const auto found = std::ranges::find_if(rows, isShown);
    if (found != rows.end() && !(m_table->currentRow() && isShown(*m_table->currentRow())))
        m_table->selectRow(static_cast<int>(found - rows.begin()));
    showPlot();
}

void MachineView::showPlot()
{
    const Tuner::Row *row = m_table->currentRow();
    m_plot->plot(row ? row->now.kernel : KernelResources(), row && m_tuner ? m_tuner->architecture() : QString());
}

void MachineView::showStatus()
{
    const MachineCode *code = m_tuner->code();
    const QString architecture = m_tuner->architecture();
    QStringList names = m_tuner->architectures();
    if (!architecture.isEmpty() && !names.contains(architecture))
        names.prepend(architecture);
    if (std::exchange(m_listedArchitectures, names) != names) {
        m_architecture->clear();
        m_architecture->addItems(names);
    }
    m_architecture->setCurrentText(architecture);
    m_form->setVisible(!isArchitectureOf(Language::Hip, architecture));

    QStringList sentences;
    const bool hasFailed = !m_tuner->isBusy() && !m_tuner->fault().isEmpty();
    if (m_tuner->isBusy())
        sentences << tr("Compiling…");
    else if (hasFailed)
        sentences << m_tuner->fault();
    else if (code && code->kernels.empty())
        sentences << tr("The compiler made no kernel of this. A template needs an instance.");
    else
        sentences << tr("Up to date.");
    if (code && !code->trials.empty())
        sentences << tr("With the trial values %1.").arg(describe(code->trials));
    if (code)
        sentences << code->caveat();
    m_status->setText(sentences.join(u' ').trimmed());
    QPalette colours = palette();
    colours.setColor(QPalette::WindowText, hasFailed ? m_appearance.scheme().look(Style::Warning).colour
                                                     : colours.color(QPalette::PlaceholderText));
    m_status->setPalette(colours);
}

} // namespace kernelpad

#include "ui/theme/flatstyle.h"

#include "syntax/colourscheme.h"
#include "ui/theme/icons.h"

#include <QPainter>
#include <QStyleOption>

namespace kernelpad {
namespace {

constexpr int Radius = 3;

/// Fusion's outlines are darker than the window, and so are lost on a dark one.
QColor outlineOf(const QStyleOption &option)
{
    const bool hasFocus = option.state.testFlags(QStyle::State_HasFocus | QStyle::State_Enabled);
    return hasFocus ? option.palette.link().color()
                    : mixed(option.palette.window().color(), option.palette.windowText().color(), 0.3F);
}

void drawBox(QPainter &painter, const QRect &rect, const QPen &outline, const QBrush &fill)
{
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(outline);
    painter.setBrush(fill);
    painter.drawRoundedRect(QRectF(rect).adjusted(0.5, 0.5, -0.5, -0.5), Radius, Radius);
    painter.restore();
}

/// A hairline along the middle of a handle, which lights up under the mouse.
void drawDivider(QPainter &painter, const QStyleOption &option)
{
    const QRect handle = option.rect;
    const QSize line = handle.width() > handle.height() ? QSize(handle.width(), 1) : QSize(1, handle.height());
    painter.fillRect(QStyle::alignedRect(option.direction, Qt::AlignCenter, line, handle),
                     option.state.testFlag(QStyle::State_MouseOver) ? option.palette.link() : option.palette.mid());
}

QColor faceOf(const QStyleOption &option)
{
    const float pressure = option.state.testAnyFlags(QStyle::State_Sunken | QStyle::State_On)        ? 0.16F
                           : option.state.testFlags(QStyle::State_MouseOver | QStyle::State_Enabled) ? 0.07F
                                                                                                     : 0;
    return mixed(option.palette.button().color(), option.palette.buttonText().color(), pressure);
}

} // namespace

FlatStyle::FlatStyle()
    : QProxyStyle(u"Fusion"_s)
{
}

QIcon FlatStyle::standardIcon(StandardPixmap icon, const QStyleOption *option, const QWidget *widget) const
{
    const bool isClose = icon == SP_TitleBarCloseButton || icon == SP_DockWidgetCloseButton;
    return isClose ? themedIcon(u"close") : QProxyStyle::standardIcon(icon, option, widget);
}

int FlatStyle::pixelMetric(PixelMetric metric, const QStyleOption *option, const QWidget *widget) const
{
    // Qt widens the area in which so thin a handle can be grabbed.
    const bool isDivider = metric == PM_SplitterWidth || metric == PM_DockWidgetSeparatorExtent;
    return isDivider ? 1 : QProxyStyle::pixelMetric(metric, option, widget);
}

int FlatStyle::styleHint(StyleHint hint, const QStyleOption *option, const QWidget *widget,
                         QStyleHintReturn *data) const
{
    const bool isOff = hint == SH_DialogButtonBox_ButtonsHaveIcons || hint == SH_DockWidget_ButtonsHaveFrame
                       || hint == SH_EtchDisabledText || hint == SH_ComboBox_Popup;
    return isOff ? 0 : QProxyStyle::styleHint(hint, option, widget, data);
}

QSize FlatStyle::sizeFromContents(ContentsType type, const QStyleOption *option, const QSize &size,
                                  const QWidget *widget) const
{
    QSize result = QProxyStyle::sizeFromContents(type, option, size, widget);
    // The same with or without a close button, so that the source and the kernel pane line up.
    if (type == CT_TabBarTab)
        result.setHeight(2 * option->fontMetrics.height());
    constexpr QSize AroundMenuTitle(4, 8);
    constexpr int ForArrow = 10;
    if (type == CT_MenuBarItem)
        result += AroundMenuTitle;
    if (const auto *button = qstyleoption_cast<const QStyleOptionToolButton *>(option);
        button && button->features.testFlag(QStyleOptionToolButton::HasMenu))
        result.rwidth() += ForArrow;
    return result;
}

void FlatStyle::drawPrimitive(PrimitiveElement element, const QStyleOption *option, QPainter *painter,
                              const QWidget *widget) const
{
    switch (element) {
    case PE_IndicatorCheckBox: {
        QStyleOptionButton lit;
        static_cast<QStyleOption &>(lit) = *option;
        lit.palette.setBrush(QPalette::Window, option->palette.placeholderText());
        return QProxyStyle::drawPrimitive(element, &lit, painter, widget);
    }
    case PE_IndicatorTabClose: {
        constexpr int Side = 16;
        const QRect rect = alignedRect(option->direction, Qt::AlignCenter, {Side, Side}, option->rect);
        if (option->state.testFlag(State_Raised))
            drawBox(*painter, rect, Qt::NoPen, option->palette.mid());
        return themedIcon(u"close").paint(painter, rect);
    }
    case PE_PanelButtonCommand: return drawBox(*painter, option->rect, outlineOf(*option), faceOf(*option));
    case PE_PanelButtonTool: return drawBox(*painter, option->rect, Qt::NoPen, faceOf(*option));
    case PE_FrameLineEdit: return drawBox(*painter, option->rect, outlineOf(*option), Qt::NoBrush);
    case PE_PanelMenu:
        painter->fillRect(option->rect, outlineOf(*option));
        return painter->fillRect(option->rect.adjusted(1, 1, -1, -1), option->palette.base());
    case PE_PanelScrollAreaCorner: return painter->fillRect(option->rect, option->palette.base());
    case PE_IndicatorToolBarSeparator:
        return painter->fillRect(
            alignedRect(option->direction, Qt::AlignCenter, {1, option->rect.height() / 2}, option->rect),
            option->palette.mid());
    case PE_IndicatorDockWidgetResizeHandle: return drawDivider(*painter, *option);
    case PE_FrameMenu:
    case PE_IndicatorTabTearLeft:
    case PE_IndicatorTabTearRight: return;
    default: QProxyStyle::drawPrimitive(element, option, painter, widget);
    }
}

QRect FlatStyle::subControlRect(ComplexControl control, const QStyleOptionComplex *option, SubControl part,
                                const QWidget *widget) const
{
    const auto *bar = control == CC_ScrollBar ? qstyleoption_cast<const QStyleOptionSlider *>(option) : nullptr;
    if (!bar)
        return QProxyStyle::subControlRect(control, option, part, widget);
    // Without arrows, the slider has the whole length.
    const bool isVertical = bar->orientation == Qt::Vertical;
    const int length = isVertical ? bar->rect.height() : bar->rect.width();
    const qint64 total = qint64(bar->maximum) - bar->minimum + bar->pageStep;
    const int size = std::min(length, std::max(pixelMetric(PM_ScrollBarSliderMin, option, widget),
                                               int(qint64(length) * bar->pageStep / std::max<qint64>(total, 1))));
    const int start =
        sliderPositionFromValue(bar->minimum, bar->maximum, bar->sliderPosition, length - size, bar->upsideDown);
    const auto along = [&](int from, int extent) {
        return isVertical ? QRect(0, from, bar->rect.width(), extent) : QRect(from, 0, extent, bar->rect.height());
    };
    switch (part) {
    case SC_ScrollBarGroove: return along(0, length);
    case SC_ScrollBarSlider: return along(start, size);
    case SC_ScrollBarSubPage: return along(0, start);
    case SC_ScrollBarAddPage: return along(start + size, length - start - size);
    default: return {};
    }
}

void FlatStyle::drawComplexControl(ComplexControl control, const QStyleOptionComplex *option, QPainter *painter,
                                   const QWidget *widget) const
{
    if (control != CC_ScrollBar)
        return QProxyStyle::drawComplexControl(control, option, painter, widget);
    constexpr int Inset = 3;
    QColor colour = option->palette.text().color();
    colour.setAlphaF(option->activeSubControls.testFlag(SC_ScrollBarSlider) ? 0.5F : 0.28F);
    painter->fillRect(option->rect, option->palette.base());
    drawBox(*painter,
            subControlRect(control, option, SC_ScrollBarSlider, widget).adjusted(Inset, Inset, -Inset, -Inset),
            Qt::NoPen, colour);
}

void FlatStyle::drawControl(ControlElement element, const QStyleOption *option, QPainter *painter,
                            const QWidget *widget) const
{
    const QRect rect = option->rect;
    switch (element) {
    case CE_TabBarTabShape: {
        const bool isSelected = option->state.testFlag(State_Selected);
        painter->fillRect(rect, isSelected ? option->palette.base() : option->palette.window());
        painter->fillRect(rect.right(), rect.top(), 1, rect.height(), option->palette.mid());
        if (isSelected)
            painter->fillRect(rect.left(), rect.top(), rect.width() - 1, 2, option->palette.link());
        return;
    }
    case CE_ProgressBarGroove: return painter->fillRect(rect, option->palette.mid());
    case CE_TabBarTabLabel: {
        QStyleOptionTab label = *qstyleoption_cast<const QStyleOptionTab *>(option);
        if (!label.state.testFlag(State_Selected))
            label.palette.setBrush(QPalette::WindowText, label.palette.placeholderText());
        return QProxyStyle::drawControl(element, &label, painter, widget);
    }
    case CE_DockWidgetTitle: {
        constexpr int Indent = 8;
        QFont font = painter->font();
        font.setWeight(QFont::DemiBold);
        painter->setFont(font);
        painter->setPen(option->palette.windowText().color());
        return painter->drawText(rect.adjusted(Indent, 0, 0, 0), Qt::AlignVCenter,
                                 qstyleoption_cast<const QStyleOptionDockWidget *>(option)->title);
    }
    case CE_MenuBarItem:
        QProxyStyle::drawControl(element, option, painter, widget);
        return painter->fillRect(rect.left(), rect.bottom(), rect.width(), 1,
                                 option->palette.window()); // Fusion's rule.
    case CE_Splitter: return drawDivider(*painter, *option);
    case CE_MenuBarEmptyArea:
    case CE_ToolBar: return;
    default: QProxyStyle::drawControl(element, option, painter, widget);
    }
}

} // namespace kernelpad

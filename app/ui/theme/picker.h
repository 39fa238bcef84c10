#pragma once

#include <QFrame>
#include <QIcon>

#include <functional>

class QLineEdit;

namespace kernelpad {

class TwoColumnList;

/// A popup in which a few typed letters choose a file, a symbol, a command or a line.
class Picker : public QFrame
{
    Q_OBJECT

public:
    struct Entry {
        QString label;
        QString detail;
        std::function<void()> action;
        QIcon icon = {};
    };
    using Source = std::function<std::vector<Entry>(const QString &typed)>;

    static constexpr int MostShown = 200;

    /// It deletes itself when it closes.
    static Picker *pick(QWidget *window, const QString &prompt, Source source, const QString &suggestion = {});
    /// A source that offers the entries whose labels match, the best first.
    static Source matching(std::vector<Entry> entries);
    /// Asks the source again.
    void refill();

protected:
    void keyPressEvent(QKeyEvent *event) override;
    void paintEvent(QPaintEvent *event) override;

private:
    Picker(QWidget *window, const QString &prompt, Source source);
    void choose(int row);

    Source m_source;
    std::vector<Entry> m_shown;
    QLineEdit *m_field;
    TwoColumnList *m_list;
};

} // namespace kernelpad

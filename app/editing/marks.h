#pragma once

#include "document/textmodel.h"

#include <map>

namespace kernelpad {

/// Something to point out in the text.
struct Mark {
    enum class Kind : quint8 {
        Match,
        Use,
        Source,    ///< What something was made from.
        Dependant, ///< What was made from it.
        Lit,       ///< It has no colour. While there are such marks, the lines without one are dimmed.
        Note,
        Warning,
        Error
    };

    Extent extent;
    Kind kind = Kind::Match;
    QString message;

    /// It is underlined, where the others are filled.
    bool isProblem() const { return kind == Kind::Note || kind == Kind::Warning || kind == Kind::Error; }
};

/// The marks on one text. They move with its edits.
class Marks : public QObject
{
    Q_OBJECT

public:
    enum class Layer : quint8 { Matches, Uses, Linked, Spotlight, Problems };

    explicit Marks(const TextModel &model);

    /// The marks are in order of their start, and in positions of the text as it is now.
    void set(Layer layer, std::vector<Mark> marks);
    std::vector<Mark> in(Extent extent) const;
    /// Valid until the marks or the text change.
    std::span<const Mark> layer(Layer layer) const;

Q_SIGNALS:
    void changed();

private:
    struct Placed {
        std::vector<Mark> marks;
        std::vector<Position> reaches; ///< For finding those that begin before an extent and reach into it.
        int revision = 0;

        void index();
    };

    void followEdit(const TextChange &change);

    const TextModel &m_model;
    std::map<Layer, Placed> m_layers;
};

} // namespace kernelpad

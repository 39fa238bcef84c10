#pragma once

#include "document/textmodel.h"

#include <map>

namespace kernelpad {

/// Something to point out in the text.
struct Mark {
    enum class Kind : quint8 { Match, Use, Note, Warning, Error };

    Range range;
    Kind kind = Kind::Match;
    QString message;
};

/// The marks on one text. They move with its edits.
class Marks : public QObject
{
    Q_OBJECT

public:
    enum class Layer : quint8 { Matches, Uses, Problems };

    explicit Marks(const TextModel &model);

    /// The marks are in order of their start, and in offsets of the text as it is now.
    void set(Layer layer, std::vector<Mark> marks);
    std::vector<Mark> in(Range range) const;

Q_SIGNALS:
    void changed();

private:
    struct Placed {
        std::vector<Mark> marks;
        int revision = 0;
    };

    void followEdit(const LineChange &change);

    const TextModel &m_model;
    std::map<Layer, Placed> m_layers;
};

} // namespace kernelpad

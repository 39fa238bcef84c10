#pragma once

#include "document/background.h"
#include "document/textmodel.h"
#include "ide/edittrail.h"
#include "ir/passdump.h"

#include <QTimer>

namespace kernelpad {

/// The passes that a model holds dumps of. The first are there at once, and the list grows in the background. Text that
/// is added at the end is read on from where the last reading stopped.
class PassIndex : public QObject
{
    Q_OBJECT

public:
    /// The model's one index, which it owns.
    static PassIndex &of(TextModel &model);

    /// Never null. Its byte offsets are in bytes(), which later edits do not change.
    const std::shared_ptr<const ir::PassDump> &dump() const { return m_listing.dump; }
    SharedBytes bytes() const { return m_listing.text.bytes(); }
    const std::vector<ir::Pass> &passes() const { return m_listing.dump->passes(); }
    /// Why the list ends before the text does. The message follows "the file" in a sentence.
    const std::optional<Error> &fault() const { return m_listing.fault; }

    /// Whether the list is of all of the text, as it is now.
    bool isCurrent() const { return covers(m_model.revision()) && !m_model.isLoading(); }
    /// Whether the text has only been read so far, so that each list starts as the one before did.
    bool isFirstReading() const { return !m_wasEdited; }
    /// How much of the text the list is of, while that can be told.
    std::optional<int> percent() const;
    /// Does it as soon as the list covers all that the text holds now, unless the context has gone by then.
    void whenComplete(QObject *context, const std::function<void()> &action);

    /// Where the banner of a pass is in the present text.
    Position placeOf(const ir::Pass &pass) const;
    /// The pass whose banner comes next after a place, or before it. It wraps around at the ends.
    std::optional<int> passAfter(Position place, bool isBackward) const;

Q_SIGNALS:
    void updated();

private:
    struct Reading;
    struct Listing {
        Buffer text;
        int revision = -1;
        std::shared_ptr<const ir::PassDump> dump;
        bool isWhole = false;
        std::optional<Error> fault;
        std::shared_ptr<Reading> reading; ///< To go on with. A job takes it along.
        bool hasBeenWhole = false;        ///< So the text has changed since, and may well go on growing.
    };

    explicit PassIndex(TextModel &model);
    static Listing list(Listing listing, ByteOffset limit, bool isLoading, const Progress &progress);

    bool covers(int revision) const { return m_listing.isWhole && m_listing.revision >= revision; }
    bool staysWithoutPasses(const TextChange &change) const;
    void followEdit(const TextChange &change);
    void readStart();
    void readOn();
    void take(Listing listing);
    void whenReached(int revision, QObject *context, const std::function<void()> &action);

    TextModel &m_model;
    Listing m_listing;
    int m_finishedLines = 0; ///< The reading, which may be under way, takes in no more lines than these.
    ByteOffset m_limit{};    ///< Of the latest step.
    bool m_wasEdited = false;
    bool m_isScript = false; ///< A banner in Python is in a string, and no dump.
    EditTrail m_edits;       ///< Since the listing.
    QTimer m_pause;
    Background<Listing> m_job;
};

} // namespace kernelpad

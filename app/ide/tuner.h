#pragma once

#include "checks/machine/machinecode.h"
#include "document/document.h"

#include <QTimer>

namespace kernelpad {

/// Keeps the machine code and the figures of one kernel of a document up with its edits, while someone is looking.
/// A build that fails leaves the last good one. Nothing here blocks.
class Tuner : public QObject
{
    Q_OBJECT

public:
    struct Figures {
        KernelResources kernel;
        std::optional<Occupancy> occupancy;
    };
    struct Row {
        Figures now;
        std::optional<Figures> before; ///< In the pinned build, or the last one whose figures were others.
        QString trial;                 ///< The values that tell it from the other rows of a sweep.
        QString fault;                 ///< Why a build of a sweep has no figures.
        int variant = 0;               ///< Which build of a sweep it is of.
    };

    /// Made on first use. It goes with the document.
    static Tuner &of(Document &document);

    /// Whether the user has asked for it in this document.
    bool isWanted() const { return m_isWanted; }
    void setWanted(bool isWanted) { m_isWanted = isWanted; }
    /// Starts to follow a kernel of the document's analysis; any index stands for a file that is a kernel itself.
    void follow(int kernel);
    void pause();

    void configure(const QString &python, const QString &usualForCuda, const QString &usualForHip);
    /// Until one is chosen, it is the file's own, or else the usual one for its language.
    void setArchitecture(const QString &architecture);
    void setWantsSass(bool wantsSass);
    /// In the place of each kernel's own block size.
    void setThreads(std::optional<int> threads);
    std::optional<int> threads() const { return m_threads; }
    void setPinned(bool isPinned);
    bool isPinned() const { return m_isPinned; }

    /// Chooses the build of a sweep whose instructions are shown.
    void showVariant(int variant);
    int shownVariant() const { return m_shownVariant; }

    /// The one that is shown; null until a build has succeeded.
    const MachineCode *code() const { return shownCode().get(); }
    /// The SASS, if that is wanted and there; null while it is not yet.
    const Listing *listing() const;
    std::vector<Row> rows() const;
    /// The one that is being built for.
    const QString &architecture() const { return m_builtFor; }
    /// What could be swept, with the values that it has now; a run-time field has none.
    TrialValues constants() const;
    const QStringList &architectures() const { return m_architectures; }
    /// Where a line of the compiled text now starts in the document.
    std::optional<Position> sourceOfLine(int line) const;
    /// Where the name of a kernel's definition now is.
    Position sourceOf(const KernelResources &kernel) const;

    bool isBusy() const;
    /// Why what is shown is not of the present text; empty if it is, or is about to be.
    const QString &fault() const { return m_fault; }

Q_SIGNALS:
    void figuresChanged();
    void listingChanged();
    void statusChanged();

private:
    using SharedCode = std::shared_ptr<const MachineCode>;
    /// All that a build needs, on any thread.
    struct Order {
        Buffer text;
        Language language;
        Surroundings surroundings;
        CompileRequest request;
        int kernel;
        QString architecture;

        CompileRequest requestWith(const TrialValues &trials) const;
    };
    struct Build {
        Result<MachineCode> code;
        std::vector<Position> lineSources;
    };
    struct Variant {
        TrialValues trials;
        Result<SharedCode> code;
    };

    explicit Tuner(Document &document);
    void schedule();
    void cancel();
    void forget();
    void takeVariants(std::vector<Variant> variants);
    const SharedCode &shownCode() const;
    void followEdit(const TextChange &change);
    std::optional<Order> order() const;
    void startBuild();
    void take(Build build);
    void startDisassembly();
    void startSweep();
    void listArchitectures(Language language);
    Figures figuresOf(const MachineCode &code, const KernelResources &kernel) const;
    QString labelOf(const TrialValues &trials) const;

    Document &m_document;
    std::optional<int> m_kernel;
    bool m_isWanted = false;
    bool m_isFollowing = false;
    bool m_awaitsAnalysis = false;
    bool m_wantsSass = false;
    bool m_isPinned = false;
    QString m_python;
    QString m_usualForCuda;
    QString m_usualForHip;
    QString m_architecture; ///< The user's choice.
    QString m_builtFor;
    std::optional<int> m_threads;

    SharedCode m_code;
    SharedCode m_baseline;
    std::optional<Listing> m_sass;
    std::vector<Variant> m_variants; ///< From the second on.
    int m_shownVariant = 0;
    std::vector<Position> m_lineSources;
    QHash<QString, Position> m_definitions; ///< By symbol.
    QStringList m_architectures;
    std::optional<Language> m_listedLanguage;
    QString m_fault;

    QTimer m_pause;
    Background<Build> m_building;
    Background<Result<Listing>> m_disassembling;
    Background<std::vector<Variant>> m_sweeping;
    Background<QStringList> m_listing;
};

} // namespace kernelpad

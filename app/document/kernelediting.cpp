// The part of KernelModel that takes edits back to the document.
#include "document/kernelmodel.h"

#include <QScopedValueRollback>

namespace kernelpad {

QString KernelModel::whyReadOnly() const
{
    return m_document && m_index ? m_document->whyReadOnly() : TextModel::whyReadOnly();
}

bool KernelModel::hasLongSource() const
{
    return m_document->text().length() > Analyser::LongestImmediate;
}

void KernelModel::noteCopied(const std::vector<Extent> &extents)
{
    fill(m_copied, extents);
}

void KernelModel::noteSelected(Extent extent)
{
    fill(m_selected, {extent});
}

void KernelModel::fill(KernelClip &clip, const std::vector<Extent> &extents)
{
    clip = {};
    if (!m_index)
        return;
    std::vector<KernelClip::Part> parts;
    parts.reserve(extents.size());
    for (const Extent extent : extents)
        parts.push_back({narrowed(extent.clampedTo(text().whole())), text().slice(extent)});
    clip = KernelClip(std::move(parts), revision());
    if (m_provisional || m_analysedAt == m_document->revision())
        findFieldsOf(clip);
    else
        hurry();
}

void KernelModel::findFieldsOf(KernelClip &clip) const
{
    if (m_provisional)
        return clip.findFields([this](Range range) { return m_provisional->fieldsCopiedWith(range); });
    const KernelFields known(kernel()->text, m_analysis->source);
    const Shifts added = m_aheadAt ? m_kept.shifts() : Shifts();
    const Shifts dropped = added.inverse();
    clip.findFields([&](Range range) {
        const Range inKernel = dropped.map(range);
        std::vector<CarriedField> fields = known.copiedWith(inKernel);
        for (CarriedField &field : fields) {
            const Offset begin = added.map(field.range.begin + inKernel.begin, Shift::Side::After) - range.begin;
            field.range = Range::at(begin, field.range.length());
        }
        return fields;
    });
}

Result<> KernelModel::addPastedFields(const Change &change, std::vector<KernelEdit> &edits) const
{
    for (const KernelClip *clip : {&m_copied, &m_selected}) {
        if (change.isPaste && clip->giveFieldsTo(edits))
            return clip->knowsFields() ? Result<>()
                                       : Error{tr("The kernel was changing when this was copied. Copy it again.")};
    }
    return {};
}

Result<std::vector<KernelEdit>> KernelModel::kernelEditsOf(const Change &change) const
{
    // Fields are looked up in the text as it is shown, where white space that Python drops is ordinary text.
    const MappedText &shown = m_aheadAt ? m_kept.addedTo(kernel()->text) : kernel()->text;
    std::vector<KernelEdit> edits = KernelFields(shown, m_analysis->source).carriedThrough(narrowed(change.edits));
    if (const auto added = addPastedFields(change, edits); !added)
        return added.error();
    return m_aheadAt ? m_kept.includedIn(std::move(edits), shown.string()) : edits;
}

/// What can be written without an analysis of all of the source.
std::optional<SourceEdits> KernelModel::quickWriteBack(const Change &change) const
{
    const bool isFirstEdit = !m_aheadAt && m_analysedAt == m_document->revision() && hasLongSource();
    const auto fresh = isFirstEdit ? ProvisionalKernel::of(*m_analysis, *m_index) : std::nullopt;
    const std::optional<ProvisionalKernel> &provisional = m_provisional ? m_provisional : fresh;
    if (!provisional)
        return std::nullopt;
    std::vector<KernelEdit> edits = provisional->carriedThrough(narrowed(change.edits));
    return addPastedFields(change, edits) ? provisional->writeBack(edits) : std::nullopt;
}

bool KernelModel::wasTried(const Change &change) const
{
    return m_trial && m_trial->change.edits == change.edits && m_trial->change.isPaste == change.isPaste;
}

bool KernelModel::mustWaitFor(const Change &change)
{
    if (change.edits.empty() || !whyReadOnly().isEmpty() || quickWriteBack(change))
        return false;
    if (!isSettled())
        return true;
    if (!hasLongSource() || wasTried(change))
        return false;
    const auto edits = kernelEditsOf(change);
    if (!edits)
        return false;
    // To see what Python makes of an edit may take another analysis.
    m_trying.start([change, edits = *edits, analysis = m_analysis, index = *m_index,
                    surroundings = m_document->analyser().surroundings()](Progress &progress) mutable {
        surroundings.stop = progress.stopToken();
        return Trial{change, writeBack(*analysis, index, edits, surroundings)};
    });
    return true;
}

Result<SourceEdits> KernelModel::sourceEditsOf(const Change &change)
{
    if (auto quick = quickWriteBack(change))
        return std::move(*quick);
    const int revisionSeen = revision();
    hurry();
    if (!m_index || !m_document->isSettled() || revision() != revisionSeen)
        return Error{tr("The kernel has just changed. Try again.")};
    if (wasTried(change))
        return m_trial->written;
    const auto edits = kernelEditsOf(change);
    if (!edits)
        return edits.error();
    return writeBack(*m_analysis, *m_index, *edits, m_document->analyser().surroundings());
}

Result<> KernelModel::apply(const Change &change)
{
    if (const QString reason = whyReadOnly(); !reason.isEmpty())
        return Error{reason};
    if (change.edits.empty())
        return {};
    const auto written = sourceEditsOf(change);
    if (!written)
        return written.error();
    const int sourceRevision = m_document->revision();
    {
        // The edit is made here as it was asked for, so that the cursors stay put, and only then compared.
        const QScopedValueRollback writing(m_isWriting, true);
        const Change inSource{.edits = widened(written->edits),
                              .isTyping = change.isTyping,
                              .isPaste = change.isPaste,
                              .isPerCursor = change.isPerCursor,
                              .typed = change.lastTyped()};
        if (auto applied = m_document->apply(inSource); !applied)
            return applied;
    }
    m_trial.reset();
    m_aheadAt = written->droppedWhitespace.isEmpty() ? std::nullopt : std::optional(m_document->revision());
    if (const auto patched = patch(text().patchFor(change.edits, LineEnding::Lf)); !patched)
        return patched.error();
    if (m_provisional)
        become(m_provisional->text().string());
    else if (m_document->revision() == sourceRevision) // No analysis is to come, as only dropped white space changed.
        present(false);
    return {};
}

Selections KernelModel::afterHistory(const Selections &sources)
{
    if (sources.empty())
        return {};
    if (!m_provisional)
        hurry();
    follow(sources.front().caret);
    Selections cursors;
    for (const Selection source : sources) {
        if (const auto offset = fromSource(source.caret))
            cursors.push_back(Selection::at(*offset));
    }
    return cursors;
}

Selections KernelModel::undo()
{
    return afterHistory(m_document ? m_document->undo() : Selections());
}

Selections KernelModel::redo()
{
    return afterHistory(m_document ? m_document->redo() : Selections());
}

} // namespace kernelpad

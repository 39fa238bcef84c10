#pragma once

#include "ir/diffrows.h"
#include "text/language.h"
#include "tools/toolrun.h"

namespace kernelpad {

/// One of the two things that are compared.
struct FileVersion {
    QString path; ///< Where its neighbours are; may be empty.
    QString text; ///< As the editor holds it.
    Language language = Language::Text;

    // The error's message is a sentence with the file's name.
    static Result<FileVersion> onDisk(const QString &path, const QByteArray &encoding = {});
    static Result<FileVersion> committed(const QString &path, const QByteArray &encoding = {});
};

enum class Aspect : quint8 {
    Text,
    Kernels,   ///< As the compiler sees them.
    Resources, ///< The same, with the figures of each.
    Assembly,  ///< PTX or AMD ISA.
    Sass,
};

struct Comparison {
    ir::DiffRows rows;
    Language language = Language::Text;
    QStringList notes = {}; ///< Sentences on what was left out.
    bool hasGaps = false;   ///< Something that was asked for could not be compared.
};

struct ComparisonSetup {
    QString python;
    QString usualForCuda; ///< The GPU for a kernel that names none.
    QString usualForHip;
    Supervision supervision = {};
};

/// It blocks, and from Aspect::Resources on, runs compilers.
Result<Comparison> compare(const FileVersion &before, const FileVersion &after, Aspect aspect,
                           const ComparisonSetup &setup);

} // namespace kernelpad

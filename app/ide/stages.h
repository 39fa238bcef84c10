#pragma once

#include "files/sourcefinder.h"
#include "text/language.h"
#include "text/result.h"

#include <QList>

namespace kernelpad {

/// The files that Triton has written for one kernel have one name, and differ in their extensions. Gives that stem
/// for each kernel that has several stages among the paths, the newest first.
QStringList stemsOfStagesAmong(const QStringList &paths);
/// Empty if its extension is not that of a stage.
QString stemOfStage(const QString &path);

/// A kernel's source, and each form that the compiler gave it.
struct Stages {
    struct Stage {
        QString title;
        QString path;
        Language language = Language::Text;
        QString text;
        /// For each line, those of the source that it was made from, the innermost call first. All count from 0.
        std::vector<QList<int>> sourceLines;

        std::vector<int> linesMadeFrom(int sourceLine) const;
    };

    std::vector<Stage> stages;
    QString missingSource; ///< The path that the locations give, if no such file was found.
    QString caveat;

    static Result<Stages> read(const QString &stem, const SourceFinder &finder);
};

} // namespace kernelpad

#include "files/kernelexport.h"

#include "files/textfile.h"
#include "text/characters.h"
#include "text/translation.h"

#include <QDir>

namespace kernelpad {
namespace {

QString safeName(QStringView name)
{
    constexpr int Longest = 100;
    QString safe = name.left(Longest).toString();
    std::ranges::replace_if(
        safe, [](QChar c) { return !isWordCharacter(c) && c != u'-'; }, u'_');
    return safe.isEmpty() ? u"kernel"_s : safe;
}

bool holdsJust(const QString &folder, const KernelFiles &kernel)
{
    const auto entries = QDir(folder).entryList(QDir::AllEntries | QDir::Hidden | QDir::System | QDir::NoDotAndDotDot);
    return entries.size() == countOf(kernel.files) && std::ranges::all_of(kernel.files, [&](const auto &file) {
               const QFileInfo existing(folder + u'/' + file.first);
               if (!existing.isFile() || existing.isSymLink())
                   return false;
               const auto content = readBytes(existing.filePath());
               return content && *content == file.second;
           });
}

Error cannotWrite(const QString &path, const QString &cause)
{
    return {tr("cannot write %1: %2").arg(path, cause)};
}

} // namespace

QString fileNameOf(const Kernel &kernel)
{
    if (kernel.parameter && !kernel.parameter->fileName.isEmpty())
        return kernel.title;
    // A compiler goes by the extension, so a written file keeps its own.
    const bool keepsExtension = !kernel.writtenTo.isEmpty() && languageOfFileName(kernel.title) == kernel.language;
    return safeName(QStringView(kernel.title).first(findOrEnd(kernel.title, u'.', 0))) + u'.'
           + (keepsExtension ? kernel.title.section(u'.', -1) : defaultExtension(kernel.language));
}

KernelFiles filesOf(const Analysis &analysis, const std::vector<int> &kernels, const QString &scriptPath)
{
    KernelFiles result;
    for (const int index : kernels) {
        const Kernel &kernel = analysis.kernels[index];
        if (kernel.call >= 0)
            result.name = analysis.calls[kernel.call].name;
        QString name = fileNameOf(kernel);
        while (std::ranges::any_of(result.files, [&name](auto &file) { return file.first == name; }))
            name.prepend(u'_');
        if (kernel.isCompiled)
            result.files.emplace_back(name, kernel.text.string().toUtf8());
    }
    if (result.name.isEmpty() && scriptPath != u"-")
        result.name = QFileInfo(scriptPath).completeBaseName();
    return result;
}

Result<QStringList> KernelExporter::write(const KernelFiles &kernel)
{
    if (kernel.files.empty())
        return QStringList();
    if (!QDir().mkpath(m_directory))
        return cannotWrite(m_directory, qt_error_string());
    const QString name = safeName(kernel.name);
    QString folder;
    bool isThere = false;
    for (int &suffix = m_lastSuffix[name];;) {
        folder = QDir(m_directory).filePath(++suffix == 1 ? name : u"%1-%2"_s.arg(name, QString::number(suffix)));
        const QFileInfo existing(folder);
        isThere = existing.exists();
        if (!existing.isSymLink() && !m_used.contains(folder) && (!isThere || holdsJust(folder, kernel)))
            break;
    }
    m_used.insert(folder);
    if (!isThere && !QDir().mkdir(folder))
        return cannotWrite(folder, qt_error_string());

    QStringList paths;
    for (const auto &[fileName, content] : kernel.files) {
        QFile file(folder + u'/' + fileName);
        if (!isThere && (!file.open(QIODevice::NewOnly) || file.write(content) != content.size() || !file.flush()))
            return cannotWrite(file.fileName(), file.errorString());
        paths.append(file.fileName());
    }
    return paths;
}

Result<int> KernelExporter::writeCompiled(const Analysis &analysis, const QString &scriptPath)
{
    int count = 0;
    for (int index = 0; index < countOf(analysis.kernels); ++index) {
        const std::vector<int> together = analysis.siblingsOf(index);
        if (together.front() != index || !analysis.kernels[index].isCompiled)
            continue;
        const auto written = write(filesOf(analysis, together, scriptPath));
        if (!written)
            return written.error();
        count += countOf(*written);
    }
    return count;
}

} // namespace kernelpad

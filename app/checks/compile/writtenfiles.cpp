#include "checks/compile/writtenfiles.h"

#include "checks/compile/includes.h"
#include "files/safesave.h"

#include <QCryptographicHash>
#include <QDir>

namespace kernelpad {
namespace {

/// Each name that is included, with the kernel that is written there. A cell's last word on a file counts.
std::map<QString, const Kernel *> includedFiles(const Analysis &analysis, const Kernel &kernel)
{
    std::map<QString, const Kernel *> files;
    const bool writesAny =
        std::ranges::any_of(analysis.kernels, [](const Kernel &each) { return !each.writtenTo.isEmpty(); });
    for (std::vector pending{&kernel}; writesAny && !pending.empty();) {
        const QString &text = pending.back()->text.string();
        pending.pop_back();
        for (const QString &name : includedNamesIn(text)) {
            const auto isWrittenThere = [path = u'/' + QDir::cleanPath(name)](const Kernel &each) {
                return QString(u'/' + each.writtenTo).endsWith(path);
            };
            const auto isEarlier = [&](const Kernel &each) {
                return isWrittenThere(each) && each.text.toSource(0) < kernel.text.toSource(kernel.body.begin);
            };
            auto found = std::find_if(analysis.kernels.rbegin(), analysis.kernels.rend(), isEarlier);
            if (found == analysis.kernels.rend())
                found = std::find_if(analysis.kernels.rbegin(), analysis.kernels.rend(), isWrittenThere);
            if (found != analysis.kernels.rend() && &*found != &kernel && files.emplace(name, &*found).second)
                pending.push_back(&*found);
        }
    }
    return files;
}

} // namespace

std::vector<const Kernel *> writtenHeadersOf(const Analysis &analysis, const Kernel &kernel)
{
    std::vector<const Kernel *> headers;
    for (const auto &[name, header] : includedFiles(analysis, kernel))
        headers.push_back(header);
    return headers;
}

bool isIncludedHeader(const Analysis &analysis, const Kernel &kernel)
{
    const auto includesIt = [&](const Kernel &each) {
        return !isHeaderName(each.title) && std::ranges::count(writtenHeadersOf(analysis, each), &kernel) > 0;
    };
    return isHeaderName(kernel.writtenTo) && std::ranges::any_of(analysis.kernels, includesIt);
}

QStringList flagsForWrittenHeaders(const Analysis &analysis, const Kernel &kernel, const QString &cacheFolder)
{
    const auto files = includedFiles(analysis, kernel);
    if (files.empty())
        return {};
    QCryptographicHash digest(QCryptographicHash::Sha256);
    for (const auto &[name, header] : files)
        digest.addData(QString(name + QChar() + header->text.string() + QChar()).toUtf8());
    const QString folder = cacheFolder + u'/' + QString::fromLatin1(digest.result().toHex());
    for (const auto &[name, header] : files) {
        // A name may lead anywhere. One that leaves the folder is not written, and then not found.
        const QFileInfo file(QDir::cleanPath(folder + u'/' + name));
        if (file.filePath().startsWith(folder + u'/') && !file.exists() && QDir().mkpath(file.path()))
            std::ignore = saveBytes(file.filePath(), header->text.string().toUtf8());
    }
    QFile::setPermissions(cacheFolder, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    return {u"-I"_s + folder};
}

} // namespace kernelpad

#include "checks/clangd/clangdcheck.h"

#include "checks/clangd/clangdverdict.h"
#include "checks/compile/verdict.h"
#include "checks/lints/lints.h"
#include "files/textfile.h"
#include "text/translation.h"

#include <QFileInfo>

#include <future>

namespace kernelpad {

ClangdCheck::ClangdCheck(const QString &python, const lsp::Limits &limits)
    : m_setups(python)
{
    m_thread.start();
    auto *starter = new QObject;
    starter->moveToThread(&m_thread);
    const auto created = std::make_shared<std::promise<Clangd *>>();
    QMetaObject::invokeMethod(starter, [starter, limits, created] {
        starter->deleteLater();
        created->set_value(new Clangd(limits));
    });
    m_clangd = created->get_future().get();
    QObject::connect(&m_thread, &QThread::finished, m_clangd, &QObject::deleteLater);
}

ClangdCheck::~ClangdCheck()
{
    m_thread.quit();
    m_thread.wait();
}

lsp::Reply ClangdCheck::diagnose(const SharedUnit &unit)
{
    const auto promise = std::make_shared<std::promise<lsp::Reply>>();
    QMetaObject::invokeMethod(m_clangd, [this, unit, promise] {
        m_clangd->ask({unit, QString::number(++m_units)}, m_clangd,
                      [promise](const lsp::Reply &reply) { promise->set_value(reply); });
    });
    return promise->get_future().get();
}

Problems ClangdCheck::run(const Analysis &analysis, const QString &path)
{
    Problems problems;
    for (int index = 0; index < countOf(analysis.kernels) && !analysis.syntaxError; ++index) {
        const Kernel &kernel = analysis.kernels[index];
        if (!isForClangd(kernel))
            continue;
        const SharedSetup setup = m_setups.of(path);
        ClangdVerdict verdict;
        if (const auto obstacle = obstacleToClangd(analysis, kernel)) {
            verdict.gap = *obstacle;
        } else if (!setup->clangd) {
            verdict.gap = setup->clangd.error().message;
        } else {
            const SharedUnit unit =
                unitOf(analysis, kernel, path.isEmpty() ? path : QFileInfo(path).absoluteFilePath(), *setup);
            lsp::Reply reply = diagnose(unit);
            if (!reply) // Another kernel may have brought the server down.
                reply = diagnose(unit);
            verdict =
                reply ? verdictOn(*unit, reply->toArray()) : ClangdVerdict{.gap = setup->explained(reply.error())};
        }
        std::ranges::move(inSource(verdict.problems, analysis, index, surroundingsOf(path)),
                          std::back_inserter(problems));
        const auto saysIt = [&verdict](const Problem &problem) { return problem.message.contains(verdict.gap); };
        if (!verdict.gap.isEmpty() && std::ranges::none_of(problems, saysIt)) {
            problems.push_back({placeOfKernel(analysis, kernel), Severity::Note, u"not-checked"_s,
                                tr("clangd did not check all of %1: %2").arg(kernel.title, verdict.gap)});
        }
    }
    dropSilenced(problems, analysis.source);
    dropRepeatedNotices(problems);
    return problems;
}

} // namespace kernelpad

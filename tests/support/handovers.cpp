// Linked into every program that is built for ThreadSanitizer. Qt's libraries lock with futexes, which it cannot see,
// so the calls that hand work to another thread and back are wrapped, and tell it. See packaging/Sanitizers.cmake.
#ifdef __SANITIZE_THREAD__

#include <sanitizer/tsan_interface.h>

namespace {

char handOver;

using Function = void *(void *, void *, void *);

void *callInOrder(Function *real, void *self, void *first, void *second)
{
    __tsan_release(&handOver);
    void *result = real(self, first, second);
    __tsan_acquire(&handOver);
    return result;
}

} // namespace

// Each of them takes and gives no more than fits in these registers.
#define WRAP(symbol)                                                                                                   \
    extern "C" __attribute__((weak)) Function __real_##symbol;                                                         \
    extern "C" void *__wrap_##symbol(void *self, void *first, void *second)                                            \
    {                                                                                                                  \
        return callInOrder(__real_##symbol, self, first, second);                                                      \
    }

WRAP(_ZN11QThreadPool5startEP9QRunnablei)
WRAP(_ZNK20QFutureInterfaceBase10isCanceledEv)
WRAP(_ZNK20QFutureInterfaceBase10isFinishedEv)
WRAP(_ZN20QFutureInterfaceBase14reportFinishedEv)
WRAP(_ZN20QFutureInterfaceBase13waitForResultEi)
WRAP(_ZN20QFutureInterfaceBase15waitForFinishedEv)
WRAP(_ZNK20QFutureInterfaceBase6derefTEv)
WRAP(_ZN12QtConcurrent16ThreadEngineBase10isCanceledEv)
WRAP(_ZN12QtConcurrent16ThreadEngineBase20shouldThrottleThreadEv)

#endif

// Linked into every program that is built for ThreadSanitizer. Qt's libraries lock with futexes, which it cannot see,
// so the calls that hand work to another thread and back are wrapped, and tell it. See packaging/Sanitizers.cmake.
#ifdef __SANITIZE_THREAD__

#include <QEvent>

#include <cstdarg>
#include <sanitizer/tsan_interface.h>
#include <sched.h>

namespace {

char handOver;

using Function = void *(void *, void *, void *, void *);

void *callInOrder(Function *real, void *self, void *first, void *second, void *third)
{
    __tsan_release(&handOver);
    void *result = real(self, first, second, third);
    __tsan_acquire(&handOver);
    return result;
}

bool receiveQueuedCall(void **receiverAndEvent)
{
    if (static_cast<QEvent *>(receiverAndEvent[1])->type() == QEvent::MetaCall)
        __tsan_acquire(&handOver);
    return false;
}

const bool isReceiving = QInternal::registerCallback(QInternal::EventNotifyCallback, receiveQueuedCall);

} // namespace

// Each of them takes and gives no more than fits in these registers.
#define WRAP(symbol)                                                                                                   \
    extern "C" __attribute__((weak)) Function __real_##symbol;                                                         \
    extern "C" void *__wrap_##symbol(void *self, void *first, void *second, void *third)                               \
    {                                                                                                                  \
        return callInOrder(__real_##symbol, self, first, second, third);                                               \
    }

WRAP(_ZN11QThreadPool5startEP9QRunnablei)
WRAP(_ZN11QMetaObject16invokeMethodImplEP7QObjectPN9QtPrivate15QSlotObjectBaseEN2Qt14ConnectionTypeEPv)
WRAP(_ZNK20QFutureInterfaceBase10isCanceledEv)
WRAP(_ZNK20QFutureInterfaceBase10isFinishedEv)
WRAP(_ZN20QFutureInterfaceBase14reportFinishedEv)
WRAP(_ZN20QFutureInterfaceBase13waitForResultEi)
WRAP(_ZN20QFutureInterfaceBase15waitForFinishedEv)
WRAP(_ZNK20QFutureInterfaceBase6derefTEv)
WRAP(_ZN12QtConcurrent16ThreadEngineBase10isCanceledEv)
WRAP(_ZN12QtConcurrent16ThreadEngineBase20shouldThrottleThreadEv)

extern "C" int __interceptor_clone(int (*)(void *), void *, int, void *, ...);

// QProcess starts a child in the parent's memory. ThreadSanitizer takes that for a fork, and switches itself off for
// what it thinks is the child's thread, which is the parent's. So the child gets a copy.
extern "C" __attribute__((visibility("default"))) int clone(int (*run)(void *), void *stack, int flags, void *argument,
                                                            ...) noexcept
{
    std::va_list rest;
    va_start(rest, argument);
    int *descriptor = va_arg(rest, int *);
    va_end(rest);
    return __interceptor_clone(run, stack, flags & ~(CLONE_VM | CLONE_VFORK), argument, descriptor, nullptr, nullptr);
}

#endif

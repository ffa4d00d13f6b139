/* What the stub driver's files share. One lock guards all of its state. */
#pragma once
#include "stub.h"
#include <pthread.h>

enum {
    INVALID_VALUE = 1, OUT_OF_MEMORY = 2, DEVICE_UNAVAILABLE = 46, NO_DEVICE = 100, INVALID_DEVICE = 101,
    INVALID_CONTEXT = 201, NO_BINARY_FOR_GPU = 209, NO_PEER_ACCESS = 217, UNSUPPORTED_PTX_VERSION = 222,
    INVALID_HANDLE = 400, NOT_FOUND = 500,
    NOT_READY = 600, PEER_ALREADY_ENABLED = 704, PEER_NOT_ENABLED = 705, NOT_SUPPORTED = 801,
};
enum { MOST_DEVICES = 8, MOST_OPERANDS = 32, HOST = -1 };

extern pthread_mutex_t lock;
static inline void unlock(pthread_mutex_t **held) { pthread_mutex_unlock(*held); }
/* Holds the lock until the function returns. */
#define LOCKED __attribute__((cleanup(unlock))) pthread_mutex_t *held = (pthread_mutex_lock(&lock), &lock)
#define REQUIRE(condition, status) \
    if (!(condition)) return RECORD("refused=%d", status), status

/* The device whose context the thread has, or -1. */
extern __thread int current;
extern int has_peer_access[MOST_DEVICES][MOST_DEVICES];
int driver_version(void);

typedef struct Stream Stream;

/* One item of a stream's work. It runs, under the lock, once all that it follows has. */
typedef struct Work {
    void (*run)(struct Work *);
    void *target;
    const void *source;
    size_t bytes, width;
    uint32_t value;
    /* The allocations that it uses, which must last until it has run. */
    long operands[MOST_OPERANDS];
    int operand_count;

    long number, follows;
    int is_held;
    Stream *stream;
    struct Work *next;
} Work;

/* Returns the work's number. A stream is given as a program names it. */
long enqueue(void *stream, Work work);
void wait_for_work(long number);
void wait_for_device(int device);
void call_elsewhere(Work *work);
int stream_number(void *stream);
int stream_device(void *stream);

/* Notes the allocation around an address, if there is one, and reports a fault if a kernel may not reach it. */
void use(Work *work, const void *address, int kernel_device);
int is_live(long allocation);

#include "source/producer.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/clock.h"
#include "source/camera/libcam.h"

static atomic_int threads;

struct source {
    struct source_params params;
    int fd;
    pthread_mutex_t lock; /* over all below */
    pthread_cond_t stopped;
    bool stopping;
    struct source_status status;
    struct frame frames[SOURCE_MAX_SLOTS];
    uint64_t posted;
    unsigned on_loan;
    int newest; /* or -1 */
};

static void *run(void *user)
{
    struct source *source = user;
    const char *name = source->params.settings.source;
    struct stat status;
    bool is_file = *name == '/' && stat(name, &status) == 0 && !S_ISCHR(status.st_mode);
    (!strcmp(name, "demo") ? produce_demo
     : is_file             ? produce_file
                           : produce_camera)(source, &source->params);
    close(source->fd);
    free(source);
    threads--;
    return NULL;
}

struct source *source_create(const struct source_params *params)
{
    struct source *source = checked(malloc(sizeof *source));
    *source = (struct source){*params, eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK),
                              PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, .newest = -1};
    pthread_t thread;
    threads++;
    if (pthread_create(&thread, NULL, run, source) != 0)
        checked(NULL);
    pthread_detach(thread);
    return source;
}

void source_destroy(struct source *source)
{
    if (!source)
        return;
    pthread_mutex_lock(&source->lock);
    source->stopping = true;
    pthread_cond_signal(&source->stopped);
    pthread_mutex_unlock(&source->lock);
}

void sources_finish(void)
{
    for (int64_t end_ns = clock_now_ns() + 5 * NS_PER_S; threads > 0 && clock_now_ns() < end_ns;)
        usleep(5000);
    if (threads == 0)
        libcam_shut_down();
}

int source_fd(const struct source *source)
{
    return source->fd;
}

struct source_status source_status(struct source *source)
{
    eventfd_t count;
    eventfd_read(source->fd, &count);
    pthread_mutex_lock(&source->lock);
    struct source_status status = source->status;
    pthread_mutex_unlock(&source->lock);
    return status;
}

const struct frame *source_acquire(struct source *source)
{
    pthread_mutex_lock(&source->lock);
    int slot = source->newest;
    source->newest = -1;
    source->on_loan |= slot < 0 ? 0 : 1U << slot;
    pthread_mutex_unlock(&source->lock);
    return slot < 0 ? NULL : &source->frames[slot];
}

void source_release(struct source *source, const struct frame *frame)
{
    pthread_mutex_lock(&source->lock);
    source->on_loan &= ~(1U << frame->buffer);
    pthread_mutex_unlock(&source->lock);
}

void source_describe(struct source *source, const struct error *detail, bool tailored)
{
    pthread_mutex_lock(&source->lock);
    source->status.detail = *detail;
    source->status.tailored = tailored;
    pthread_mutex_unlock(&source->lock);
}

void source_post(struct source *source, const struct frame *frame)
{
    pthread_mutex_lock(&source->lock);
    source->frames[frame->buffer] = *frame;
    source->newest = frame->buffer;
    source->status.state = SOURCE_RUNNING;
    source->frames[frame->buffer].serial = ++source->posted;
    pthread_mutex_unlock(&source->lock);
    eventfd_write(source->fd, 1);
}

bool source_slot_is_busy(struct source *source, int slot)
{
    pthread_mutex_lock(&source->lock);
    bool busy = source->newest == slot || source->on_loan >> slot & 1;
    pthread_mutex_unlock(&source->lock);
    return busy;
}

int source_free_slot(struct source *source)
{
    int slot = 0;
    while (source_slot_is_busy(source, slot))
        slot = (slot + 1) % SOURCE_MAX_SLOTS;
    return slot;
}

bool source_wait_until(struct source *source, int64_t time_ns)
{
    struct timespec until = {(time_t)(time_ns / NS_PER_S), (long)(time_ns % NS_PER_S)};
    pthread_mutex_lock(&source->lock);
    while (!source->stopping &&
           pthread_cond_clockwait(&source->stopped, &source->lock, CLOCK_MONOTONIC, &until) == 0) {
    }
    bool going = !source->stopping;
    pthread_mutex_unlock(&source->lock);
    return going;
}

void source_retire(struct source *source, const struct error *failure)
{
    pthread_mutex_lock(&source->lock);
    source->status.state = SOURCE_FAILED;
    source->status.detail = *failure;
    eventfd_write(source->fd, 1);
    while (!source->stopping)
        pthread_cond_wait(&source->stopped, &source->lock);
    pthread_mutex_unlock(&source->lock);
}

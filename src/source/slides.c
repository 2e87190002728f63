#include "source/slides.h"

#include <poll.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/log.h"
#include "media/photo.h"

enum { MAX_FOLDERS = 16 };

struct folder {
    char path[TEXT_CAPACITY];
    struct album album;
    struct error fault; /* why it gave no picture, or empty */
    bool warned;        /* of a file that was passed over */
};

struct slides {
    int fd;
    uint64_t seed;
    struct folder folders[MAX_FOLDERS];
    int folder_count;

    /* The thread's, while it is busy. */
    bool busy, loaded;
    pthread_t thread;
    struct picture_request request;
    struct folder *folder;
    uint8_t *rgba;
    struct error error;
};

struct slides *slides_create(uint64_t seed)
{
    struct slides *slides = checked(calloc(1, sizeof *slides));
    slides->fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    slides->seed = seed;
    return slides;
}

void slides_destroy(struct slides *slides)
{
    if (!slides)
        return;
    if (slides->busy)
        pthread_join(slides->thread, NULL);
    close(slides->fd);
    free(slides->rgba);
    free(slides);
}

int slides_fd(const struct slides *slides)
{
    return slides->fd;
}

static void *load(void *user)
{
    struct slides *slides = user;
    struct folder *folder = slides->folder;
    struct size size = slides->request.size;
    struct stat status;
    bool single = stat(folder->path, &status) == 0 && S_ISREG(status.st_mode);
    *slides->error.text = '\0';
    slides->rgba = checked(calloc((size_t)size.width * size.height, 4));
    slides->loaded =
        single ? photo_read(folder->path, size, slides->rgba, &slides->error)
               : album_read_next(&folder->album, folder->path, size, slides->rgba, &slides->error);
    eventfd_write(slides->fd, 1);
    return NULL;
}

static struct folder *folder_for(struct slides *slides, const char *path)
{
    for (int i = 0; i < MIN(slides->folder_count, MAX_FOLDERS); i++)
        if (strcmp(slides->folders[i].path, path) == 0)
            return &slides->folders[i];
    struct folder *folder = &slides->folders[slides->folder_count++ % MAX_FOLDERS];
    *folder = (struct folder){.album.seed = slides->seed << 20};
    text_format(folder->path, sizeof folder->path, "%s", path);
    return folder;
}

static void hand_over(struct slides *slides, struct engine *engine)
{
    struct folder *folder = slides->folder;
    pthread_join(slides->thread, NULL);
    slides->busy = false;
    engine_give_picture(engine, slides->request.id, slides->loaded ? slides->rgba : NULL);
    free(slides->rgba);
    slides->rgba = NULL;

    if (!slides->loaded && !*folder->fault.text)
        log_warning("%s; going on without its picture", slides->error.text);
    else if (slides->loaded && *folder->fault.text)
        log_info("%s: has a picture again", folder->path);
    else if (slides->loaded && *slides->error.text && !folder->warned)
        log_warning("%s; passing over it", slides->error.text);
    folder->warned |= slides->loaded && *slides->error.text;
    folder->fault = slides->loaded ? (struct error){} : slides->error;
}

void slides_serve(struct slides *slides, struct engine *engine)
{
    eventfd_t count;
    if (slides->busy && eventfd_read(slides->fd, &count) == 0)
        hand_over(slides, engine);
    if (slides->busy || !engine_wants_picture(engine, &slides->request))
        return;
    slides->folder = folder_for(slides, slides->request.path);
    slides->folder->album.shuffled = slides->request.order == ORDER_SHUFFLE;
    slides->busy = pthread_create(&slides->thread, NULL, load, slides) == 0;
}

void slides_serve_all(struct slides *slides, struct engine *engine)
{
    for (slides_serve(slides, engine); slides->busy; slides_serve(slides, engine))
        poll(&(struct pollfd){.fd = slides->fd, .events = POLLIN}, 1, -1);
}

const char *slides_fault(const struct slides *slides, const struct config *config)
{
    for (const struct folder *f = slides->folders; f < slides->folders + MAX_FOLDERS; f++) {
        bool named = strcmp(f->path, config->settings.picture.standby) == 0;
        for (int i = 0; i < config->gesture_count; i++) {
            const struct gesture_settings *gesture = &config->gestures[i].settings.gesture;
            named |= gesture->picture == START_FOLDER && strcmp(f->path, gesture->folder) == 0;
        }
        if (named && *f->fault.text)
            return f->fault.text;
    }
    return NULL;
}

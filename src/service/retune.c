/* The files are read again at every poll and compared. That works whatever the editor does, through
 * symbolic links, and with FAT's coarse times. inotify only tells whether a writer is still busy.
 */
#include "service/retune.h"

#include <libgen.h>
#include <limits.h>
#include <stdalign.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <unistd.h>

#include "settings/file.h"

struct retune {
    const char *named;
    const char *const *sets;
    int set_count;
    char path[PATH_MAX];
    char *text;
    struct error fault;
    uint64_t seen, applied; /* digests of all the files */
    int inotify;
    bool being_written;
};

static uint64_t digest(uint64_t sum, const char *text)
{
    for (const char *c = text ? text : "\1"; *c; c++)
        sum = (sum ^ (uint64_t)*c) * UINT64_C(0x100000001b3);
    return sum + 1;
}

/* A better place takes over when a file appears there; a worse one never does. */
static void choose_path(struct retune *retune)
{
    for (const char *const *place = config_file_places; !retune->named && *place; place++)
        if (strcmp(*place, retune->path) == 0 || access(*place, F_OK) == 0) {
            text_format(retune->path, sizeof retune->path, "%s", *place);
            return;
        }
}

static void watch_writers(struct retune *retune)
{
    char real[PATH_MAX], folder[PATH_MAX];
    if (!realpath(retune->path, real))
        return;
    memcpy(folder, real, sizeof folder);
    inotify_add_watch(retune->inotify, dirname(folder), IN_MODIFY | IN_CLOSE_WRITE | IN_MOVED_TO);

    alignas(struct inotify_event) char events[4096];
    for (ssize_t length; (length = read(retune->inotify, events, sizeof events)) > 0;)
        for (const char *at = events; at < events + length;) {
            const struct inotify_event *event = (const struct inotify_event *)at;
            if (event->mask & IN_Q_OVERFLOW ||
                (event->len && !strcmp(event->name, strrchr(real, '/') + 1)))
                retune->being_written = event->mask & IN_MODIFY;
            at += sizeof *event + event->len;
        }
}

/* Empty, or the old text cut off in the middle of a line that was not its last. */
static bool is_half_saved(const char *text, const char *old)
{
    size_t length = strlen(text);
    if (!old || !*old || strncmp(text, old, length) != 0)
        return false;
    const char *rest = old + length, *next_line = rest + strcspn(rest, "\r\n");
    return length == 0 || (!strchr("\r\n", text[length - 1]) && next_line > rest &&
                           next_line[strspn(next_line, " \t\r\n")]);
}

static char *read_ini(struct retune *retune)
{
    choose_path(retune);
    *retune->fault.text = '\0';
    if (!*retune->path)
        return NULL;
    char *text = text_file_read(retune->path, &retune->fault);
    watch_writers(retune);
    if (text && is_half_saved(text, retune->text)) {
        error_set(&retune->fault, "%s: is empty or cut short", retune->path);
        free(text);
        return NULL;
    }
    return text;
}

struct retune *retune_create(const char *named, const char *const *sets, int set_count,
                             struct error *error)
{
    struct retune *retune = checked(malloc(sizeof *retune));
    *retune =
        (struct retune){named, sets, set_count, .inotify = inotify_init1(IN_NONBLOCK | IN_CLOEXEC)};
    char here[PATH_MAX];
    if (named && *named != '/' && getcwd(here, sizeof here))
        text_format(retune->path, sizeof retune->path, "%s/", here);
    if (named)
        text_append(retune->path, sizeof retune->path, "%s", named);
    retune->text = read_ini(retune);
    retune->applied = digest(0, retune->text);
    if (retune->text || !named)
        return retune;
    *error = retune->fault;
    retune_destroy(retune);
    return NULL;
}

void retune_destroy(struct retune *retune)
{
    if (!retune)
        return;
    close(retune->inotify);
    free(retune->text);
    free(retune);
}

bool retune_poll(struct retune *retune, const struct config *config, bool now)
{
    char *text = read_ini(retune);
    uint64_t sum = digest(0, text ? text : retune->text);
    for (int i = 0; i < config->shader_file_count; i++) {
        struct error ignored;
        char *shader = text_file_read(config->shader_files[i], &ignored);
        sum = digest(sum, shader);
        free(shader);
    }
    bool settled = now || (sum == retune->seen && !retune->being_written);
    bool changed = settled && sum != retune->applied;
    retune->seen = sum;
    if (changed)
        retune->applied = sum;
    if (changed && text)
        SWAP(text, retune->text);
    free(text);
    return changed;
}

struct config *retune_build(const struct retune *retune, const char *const *overrides,
                            int override_count, const struct config *earlier)
{
    int count = retune->set_count + override_count;
    const char **sets = checked(calloc(count + 1, sizeof *sets));
    for (int i = 0; i < count; i++)
        sets[i] = i < retune->set_count ? retune->sets[i] : overrides[i - retune->set_count];
    struct config *config = config_create(
        &(struct config_input){retune_path(retune), retune->text, sets, count, earlier});
    free(sets);
    return config;
}

const char *retune_path(const struct retune *retune)
{
    return *retune->path ? retune->path : NULL;
}

const char *retune_fault(const struct retune *retune)
{
    return *retune->fault.text ? retune->fault.text : NULL;
}

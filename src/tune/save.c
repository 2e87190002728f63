/* Writes a session's changes into the INI as it is now, so that other edits are kept. */
#include <linux/magic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/statfs.h>
#include <sys/statvfs.h>

#include "base/replace.h"
#include "settings/edit.h"
#include "settings/file.h"
#include "tune/session.h"

struct draft {
    char *original, *text;
    bool takes[MAX_CHANGES];
};

static bool draft_open(struct draft *draft, const struct session *session, struct error *error)
{
    *draft = (struct draft){};
    if (*session->ini_path)
        draft->original = text_file_read(session->ini_path, error);
    else
        error_set(error, "The piece has no INI to save to. Start it with -c FILE.");
    draft->text = draft->original ? checked(strdup(draft->original)) : NULL;
    return draft->text != NULL;
}

static void draft_set(struct draft *draft, const struct address *address, const char *value)
{
    char *text = ini_set(draft->text, address, value);
    free(draft->text);
    draft->text = text;
}

static bool is_as_read(const struct draft *draft, const char *path, struct error *error)
{
    char *now = text_file_read(path, error);
    bool same = now && strcmp(now, draft->original) == 0;
    free(now);
    return same || error_set(error, "%s was being edited just then. Save again.", path);
}

static bool write_text(const struct draft *draft, const char *path, struct error *error)
{
    struct replacement replacement;
    struct statvfs disk;
    if (statvfs(path, &disk) == 0 && disk.f_flag & ST_RDONLY)
        return error_set(error, "%s is on a read-only disk, so nothing was saved.", path);
    if (!replacement_begin(&replacement, path, error))
        return error_set(
            error,
            "Nothing was saved, as the file is read-only here (%s). Try `sudo moshbox tune`.",
            error->text);
    FILE *file = fopen(replacement.draft, "we");
    bool written = file && fputs(draft->text, file) >= 0;
    written = (file && fclose(file) == 0 && written) || error_set(error, "%s: %m", path);
    if (replacement.owner_lost)
        written = error_set(error, "%s belongs to another user. Try `sudo moshbox tune`.", path);
    written = written && is_as_read(draft, path, error) && replacement_commit(&replacement, error);
    replacement_abandon(&replacement);
    return written;
}

static bool will_last(const char *path)
{
    struct statfs disk;
    return statfs(path, &disk) != 0 ||
           (disk.f_type != OVERLAYFS_SUPER_MAGIC && disk.f_type != TMPFS_MAGIC);
}

/* The piece reads the file before the changes are dropped, so the wall never goes back. */
static bool draft_commit(const struct draft *draft, struct session *session, struct error *message)
{
    if (!write_text(draft, session->ini_path, message) ||
        !client_tell(session->client, "reload", NULL, message))
        return false;
    for (int i = session->change_count - 1; i >= 0; i--)
        if (draft->takes[i] && !session_revert(session, session->changes[i].name, message))
            return false;
    error_set(message, "Saved in %s%s", session->ini_path,
              will_last(session->ini_path)
                  ? "."
                  : ", which is kept in memory and will not outlast a reboot.");
    return true;
}

static bool draft_close(struct draft *draft, bool saved)
{
    free(draft->original);
    free(draft->text);
    return saved;
}

static bool take_change(struct draft *draft, struct change *change, struct error *error)
{
    struct address address = address_of_name(change->name);
    char now[TEXT_CAPACITY];
    ini_get(draft->original, &address, now);
    if (strcmp(now, change->found) != 0 && strcmp(now, change->value) != 0)
        return error_set(error,
                         "Nothing was saved: %s has been edited in the file meanwhile. Revert "
                         "takes the file's value.",
                         change->name);
    draft_set(draft, &address, change->value);
    return true;
}

bool session_save(struct session *session, struct error *message)
{
    if (session->change_count == 0)
        return !error_set(message, "There is nothing to save.");
    struct draft draft;
    bool ready = draft_open(&draft, session, message);
    for (int i = 0; ready && i < session->change_count; i++)
        ready = draft.takes[i] = take_change(&draft, &session->changes[i], message);
    return draft_close(&draft, ready && draft_commit(&draft, session, message));
}

/* The change's key within a gesture, if it has any effect on `base`. */
static bool key_in_gesture(const struct session *session, const struct change *change,
                           const struct gesture *base, char key[ADDRESS_CAPACITY])
{
    struct address address = address_of_name(change->name);
    struct slot slot = config_slot(session->config, &address);
    if (!slot.option || strcmp(address.section, "look") == 0)
        return false;
    return (slot.gesture ? slot.gesture == base : !base->sets[slot.option - options]) &&
           option_key_in(slot.option, "gesture", key);
}

bool session_save_gesture(struct session *session, const char *name, const char *base_name,
                          struct error *message)
{
    const struct gesture *base = config_need_gesture(session->config, base_name, message);
    if (!base)
        return false;
    if (!*name || !name_is_valid(name))
        return error_set(message, "A name has up to 39 letters, digits, - and _, and no spaces.");
    if (config_find_gesture(session->config, name))
        return error_set(message, "There is a gesture called %s already.", name);

    char dotted[2 * ADDRESS_CAPACITY];
    text_format(dotted, sizeof dotted, "gesture.%s.base", name);
    struct address address = address_of_name(dotted);
    struct draft draft;
    if (!draft_open(&draft, session, message))
        return false;
    draft_set(&draft, &address, base->name);
    for (int i = 0; i < session->change_count; i++)
        if ((draft.takes[i] = key_in_gesture(session, &session->changes[i], base, address.key)))
            draft_set(&draft, &address, session->changes[i].value);
    return draft_close(&draft, draft_commit(&draft, session, message));
}

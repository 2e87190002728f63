#include "base/access.h"

#include <errno.h>
#include <glob.h>
#include <grp.h>
#include <sys/stat.h>
#include <unistd.h>

bool access_explain(const char *path, struct error *error)
{
    struct stat status;
    struct group group, *found = NULL;
    char names[4096];
    bool refused = errno == EACCES;
    error_set(error, "%s: %m", path);
    if (refused && stat(path, &status) == 0 && status.st_gid != 0 &&
        getgrgid_r(status.st_gid, &group, names, sizeof names, &found) == 0 && found)
        text_append(error->text, sizeof error->text, "; this user must be in the group %s",
                    group.gr_name);
    return false;
}

bool access_check(const char *pattern, struct error *error)
{
    glob_t found = {};
    bool allowed = true;
    glob(pattern, 0, NULL, &found);
    for (size_t i = 0; allowed && i < found.gl_pathc; i++)
        allowed =
            access(found.gl_pathv[i], R_OK | W_OK) == 0 || access_explain(found.gl_pathv[i], error);
    globfree(&found);
    return allowed;
}

#include "media/flo.h"

#include <limits.h>
#include <stdio.h>

bool flo_write(const char *folder, int64_t index, struct flow flow, struct size picture,
               struct error *error)
{
    char path[PATH_MAX];
    text_format(path, sizeof path, "%s/%06jd.flo", folder, (intmax_t)index);
    FILE *file = fopen(path, "we");
    if (!file)
        return error_set(error, "%s: %m", path);

    int32_t sides[] = {flow.cells.width, flow.cells.height};
    fputs("PIEH", file);
    fwrite(sides, sizeof sides, 1, file);
    for (int i = 0; i < flow.cells.width * flow.cells.height; i++) {
        float vector[] = {flow.vectors[i].x * size_scale(picture),
                          flow.vectors[i].y * size_scale(picture)};
        fwrite(vector, sizeof vector, 1, file);
    }
    bool written = !ferror(file);
    return (fclose(file) == 0 && written) || error_set(error, "%s: %m", path);
}

#include "service/grab.h"

#include <math.h>
#include <sys/mman.h>
#include <unistd.h>

/* A GPU's memory is slow for the CPU to read; this is a guess at a few milliseconds' worth. */
enum { STRIP_PIXELS = 640 * 360 };

static size_t byte_count(const struct grab *grab)
{
    return (size_t)4 * grab->target.size.width * grab->target.size.height;
}

bool grab_begin(struct grab *grab, const struct stage *stage, enum grab_kind kind, bool black,
                int64_t time_ns)
{
    struct size size = stage_view_size(stage);
    double scale = sqrt((double)STRIP_PIXELS / size.width / size.height);
    if (scale < 1 && (kind == GRAB_PREVIEW || (kind == GRAB_VIDEO && !gl_is_software())))
        size = (struct size){(int)(size.width * scale + 0.01) & ~1,
                             (int)(size.height * scale + 0.01) & ~1};
    struct error error;
    if (!gl_target_resize(&grab->target, size, &error))
        return false;

    struct colour_space colour = kind == GRAB_STILL
                                     ? COLOUR_SPACE_RGB
                                     : (struct colour_space){COLOUR_BT601, kind == GRAB_PREVIEW};
    struct colour_matrix matrix = colour_conversion(COLOUR_SPACE_RGB, colour);
    glClearColor(matrix.row[0][3], matrix.row[1][3], matrix.row[2][3], 1);
    if (black)
        gl_target_clear(&grab->target);
    else
        engine_present(
            stage->engine,
            &(struct presentation){&grab->target, 0, stage->config->settings.display.fit, colour});
    glClearColor(0, 0, 0, 0);

    grab->fd = memfd_create("picture", MFD_CLOEXEC);
    grab->pixels =
        ftruncate(grab->fd, (off_t)byte_count(grab)) == 0
            ? mmap(NULL, byte_count(grab), PROT_READ | PROT_WRITE, MAP_SHARED, grab->fd, 0)
            : MAP_FAILED;
    if (grab->pixels == MAP_FAILED) {
        close(grab->fd);
        grab->pixels = NULL;
    }
    grab->rows_read = 0;
    grab->time_ns = time_ns;
    return grab->pixels != NULL;
}

int grab_continue(struct grab *grab)
{
    if (!grab->pixels)
        return -1;
    struct size size = grab->target.size;
    int rows = size.height - grab->rows_read;
    if (!gl_is_software())
        rows = MIN(rows, STRIP_PIXELS / size.width);
    gl_target_read_rows(&grab->target, grab->rows_read, rows, grab->pixels);
    grab->rows_read += rows;
    if (grab->rows_read < size.height)
        return -1;
    munmap(grab->pixels, byte_count(grab));
    grab->pixels = NULL;
    return grab->fd;
}

void grab_finish(struct grab *grab)
{
    if (grab->pixels) {
        munmap(grab->pixels, byte_count(grab));
        close(grab->fd);
    }
    gl_target_finish(&grab->target);
    *grab = (struct grab){};
}

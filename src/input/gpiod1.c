#include "input/gpio.h"

#if GPIOD_MAJOR < 2

#include <errno.h>
#include <gpiod.h>
#include <stdlib.h>

#include "base/clock.h"

struct gpio_line {
    struct gpiod_chip *chip;
    struct gpiod_line *line;
};

bool gpio_chip_label(const char *path, char label[TEXT_CAPACITY])
{
    struct gpiod_chip *chip = gpiod_chip_open(path);
    if (!chip)
        return false;
    text_format(label, TEXT_CAPACITY, "%s", gpiod_chip_label(chip));
    gpiod_chip_close(chip);
    return true;
}

struct gpio_line *gpio_open(const char *chip, struct gpio_request request)
{
    static const int biases[] = {[BIAS_PULL_UP] = GPIOD_LINE_REQUEST_FLAG_BIAS_PULL_UP,
                                 [BIAS_PULL_DOWN] = GPIOD_LINE_REQUEST_FLAG_BIAS_PULL_DOWN,
                                 [BIAS_NONE] = GPIOD_LINE_REQUEST_FLAG_BIAS_DISABLE};
    struct gpio_line *line = checked(calloc(1, sizeof *line));
    if ((line->chip = gpiod_chip_open(chip)) &&
        (line->line = gpiod_chip_get_line(line->chip, request.pin)) &&
        (request.output ? gpiod_line_request_output(line->line, "moshbox", 0)
                        : gpiod_line_request_both_edges_events_flags(line->line, "moshbox",
                                                                     biases[request.bias])) == 0)
        return line;
    int cause = errno;
    gpio_close(line);
    errno = cause;
    return NULL;
}

void gpio_close(struct gpio_line *line)
{
    if (line && line->chip)
        gpiod_chip_close(line->chip);
    free(line);
}

int gpio_fd(struct gpio_line *line)
{
    return gpiod_line_event_get_fd(line->line);
}

int gpio_level(struct gpio_line *line)
{
    return gpiod_line_get_value(line->line);
}

void gpio_set(struct gpio_line *line, bool level)
{
    gpiod_line_set_value(line->line, level);
}

bool gpio_read_edge(struct gpio_line *line, bool *level, int64_t *time_ns)
{
    struct gpiod_line_event event;
    if (gpiod_line_event_wait(line->line, &(struct timespec){}) != 1 ||
        gpiod_line_event_read(line->line, &event) != 0)
        return false;
    *level = event.event_type == GPIOD_LINE_EVENT_RISING_EDGE;
    *time_ns = event.ts.tv_sec * NS_PER_S + event.ts.tv_nsec;
    return true;
}

#endif

#include "input/gpio.h"

#if GPIOD_MAJOR >= 2

#include <errno.h>
#include <gpiod.h>
#include <stdlib.h>

struct gpio_line {
    struct gpiod_line_request *request;
    struct gpiod_edge_event_buffer *events;
    unsigned pin;
};

bool gpio_chip_label(const char *path, char label[TEXT_CAPACITY])
{
    struct gpiod_chip *chip = gpiod_chip_open(path);
    if (!chip)
        return false;
    struct gpiod_chip_info *info = gpiod_chip_get_info(chip);
    text_format(label, TEXT_CAPACITY, "%s", info ? gpiod_chip_info_get_label(info) : "");
    gpiod_chip_info_free(info);
    gpiod_chip_close(chip);
    return true;
}

static struct gpiod_line_config *line_config(struct gpio_request request)
{
    static const enum gpiod_line_bias biases[] = {[BIAS_PULL_UP] = GPIOD_LINE_BIAS_PULL_UP,
                                                  [BIAS_PULL_DOWN] = GPIOD_LINE_BIAS_PULL_DOWN,
                                                  [BIAS_NONE] = GPIOD_LINE_BIAS_DISABLED};
    struct gpiod_line_settings *settings = checked(gpiod_line_settings_new());
    struct gpiod_line_config *config = checked(gpiod_line_config_new());
    gpiod_line_settings_set_direction(settings, request.output ? GPIOD_LINE_DIRECTION_OUTPUT
                                                               : GPIOD_LINE_DIRECTION_INPUT);
    if (!request.output) {
        gpiod_line_settings_set_edge_detection(settings, GPIOD_LINE_EDGE_BOTH);
        gpiod_line_settings_set_bias(settings, biases[request.bias]);
    }
    gpiod_line_config_add_line_settings(config, &(unsigned){request.pin}, 1, settings);
    gpiod_line_settings_free(settings);
    return config;
}

struct gpio_line *gpio_open(const char *path, struct gpio_request request)
{
    struct gpiod_chip *chip = gpiod_chip_open(path);
    if (!chip)
        return NULL;
    struct gpiod_request_config *who = checked(gpiod_request_config_new());
    struct gpiod_line_config *config = line_config(request);
    gpiod_request_config_set_consumer(who, "moshbox");
    struct gpiod_line_request *granted = gpiod_chip_request_lines(chip, who, config);
    int cause = errno;
    gpiod_line_config_free(config);
    gpiod_request_config_free(who);
    gpiod_chip_close(chip);
    errno = cause;
    if (!granted)
        return NULL;
    struct gpio_line *line = checked(malloc(sizeof *line));
    *line = (struct gpio_line){granted, checked(gpiod_edge_event_buffer_new(1)), request.pin};
    return line;
}

void gpio_close(struct gpio_line *line)
{
    if (!line)
        return;
    gpiod_edge_event_buffer_free(line->events);
    gpiod_line_request_release(line->request);
    free(line);
}

int gpio_fd(struct gpio_line *line)
{
    return gpiod_line_request_get_fd(line->request);
}

int gpio_level(struct gpio_line *line)
{
    return gpiod_line_request_get_value(line->request, line->pin);
}

void gpio_set(struct gpio_line *line, bool level)
{
    gpiod_line_request_set_value(line->request, line->pin,
                                 level ? GPIOD_LINE_VALUE_ACTIVE : GPIOD_LINE_VALUE_INACTIVE);
}

bool gpio_read_edge(struct gpio_line *line, bool *level, int64_t *time_ns)
{
    if (gpiod_line_request_wait_edge_events(line->request, 0) != 1 ||
        gpiod_line_request_read_edge_events(line->request, line->events, 1) != 1)
        return false;
    struct gpiod_edge_event *event = gpiod_edge_event_buffer_get_event(line->events, 0);
    *level = gpiod_edge_event_get_event_type(event) == GPIOD_EDGE_EVENT_RISING_EDGE;
    *time_ns = (int64_t)gpiod_edge_event_get_timestamp_ns(event);
    return true;
}

#endif

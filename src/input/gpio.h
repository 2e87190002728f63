/* GPIO lines, the same through libgpiod 1.6 and 2.x. */
#pragma once

#include "base/error.h"
#include "settings/settings.h"

enum gpio_search { GPIO_FOUND, GPIO_ABSENT, GPIO_FAULTY };

/* Finds the device of the Pi's header, or of the chip that `[gpio] chip` names. */
enum gpio_search gpio_find_chip(const char *setting, char path[TEXT_CAPACITY], struct error *error);

struct gpio_request {
    int pin;
    bool output;
    enum bias bias; /* not BIAS_AUTO */
};

struct gpio_line;

/* NULL with errno set. An output starts low. Levels are electrical: true is high. */
struct gpio_line *gpio_open(const char *chip, struct gpio_request request);
void gpio_close(struct gpio_line *line);

int gpio_fd(struct gpio_line *line);
int gpio_level(struct gpio_line *line); /* negative if the chip has gone */
void gpio_set(struct gpio_line *line, bool level);

/* The oldest edge not yet read, on CLOCK_MONOTONIC. Never blocks. */
bool gpio_read_edge(struct gpio_line *line, bool *level, int64_t *time_ns);

/* For gpio_find_chip(). False with errno set. */
bool gpio_chip_label(const char *path, char label[TEXT_CAPACITY]);

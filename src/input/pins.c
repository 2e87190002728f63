#include "input/pins.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "input/gpio.h"

enum { ROLE_LED = -1, ROLE_SHUTDOWN = -2, MAX_PINS = CONFIG_MAX_TRIGGERS + 2, EDGES_AT_ONCE = 64 };

static const int64_t retry_ns = NS_PER_S;

struct pin {
    struct pins *pins;
    struct gpio_request request;
    int role; /* a trigger's place, or one of the above */
    bool active_level;
    struct gpio_line *line;
    sd_event_source *watch;
};

struct pins {
    sd_event *loop;
    struct player *player;
    const struct config *config;
    struct pin *all[MAX_PINS];
    int count;
    bool ok, blink;
    struct error detail;
    int64_t tried_ns;
    bool shutdown_armed; /* the button has been seen up, so it is not merely shorted */
    int64_t shutdown_ns; /* when it went down, or zero */
};

static void report(struct pin *pin, bool active, int64_t time_ns)
{
    struct pins *pins = pin->pins;
    if (pin->role >= 0) {
        player_set_input(pins->player, pin->role, INPUT_GPIO, active, time_ns);
    } else if (pin->role == ROLE_SHUTDOWN) {
        pins->shutdown_armed |= !active;
        if (!active || !pins->shutdown_ns)
            pins->shutdown_ns = active ? time_ns : 0;
    }
}

static void drain(struct pin *pin)
{
    bool level;
    int64_t time_ns;
    for (int i = 0; pin->watch && i < EDGES_AT_ONCE && gpio_read_edge(pin->line, &level, &time_ns);
         i++)
        report(pin, level == pin->active_level, time_ns);
}

static void release(struct pin *pin)
{
    if (pin->line && pin->request.output)
        gpio_set(pin->line, false);
    pin->watch = sd_event_source_disable_unref(pin->watch);
    gpio_close(pin->line);
    pin->line = NULL;
}

/* The level itself is the truth, should the kernel's queue of edges have overflowed. */
static void read_level(struct pin *pin)
{
    drain(pin);
    int level = pin->line ? gpio_level(pin->line) : -1;
    if (level < 0)
        release(pin);
    report(pin, level >= 0 && level == pin->active_level, clock_now_ns());
}

static int on_edge(sd_event_source *, int, uint32_t events, void *user)
{
    (events & (EPOLLERR | EPOLLHUP) ? read_level : drain)(user);
    return 0;
}

static void request_missing(struct pins *pins)
{
    char chip[TEXT_CAPACITY];
    enum gpio_search search = gpio_find_chip(pins->config->settings.gpio.chip, chip, &pins->detail);
    pins->ok = search != GPIO_FAULTY || pins->count == 0;
    pins->tried_ns = clock_now_ns();
    for (int i = 0; search == GPIO_FOUND && i < pins->count; i++) {
        struct pin *pin = pins->all[i];
        if (pin->line)
            continue;
        if (!(pin->line = gpio_open(chip, pin->request)))
            pins->ok = error_set(&pins->detail, "GPIO %d %s", pin->request.pin,
                                 errno == EBUSY    ? "is in use by a HAT or another program"
                                 : errno == EINVAL ? "is not on this chip"
                                                   : strerror(errno));
        else if (!pin->request.output)
            sd_event_add_io(pins->loop, &pin->watch, gpio_fd(pin->line), EPOLLIN, on_edge, pin);
    }
}

static void want(struct pins *pins, struct pin **old, int old_count, struct pin wanted)
{
    if (wanted.request.pin == NO_PIN)
        return;
    struct pin *pin = NULL;
    for (int i = 0; i < old_count && !pin; i++)
        if (old[i] && old[i]->request.pin == wanted.request.pin &&
            old[i]->request.bias == wanted.request.bias &&
            old[i]->request.output == wanted.request.output)
            SWAP(pin, old[i]);
    pin = pins->all[pins->count++] = pin ? pin : checked(calloc(1, sizeof *pin));
    *pin =
        (struct pin){pins, wanted.request, wanted.role, wanted.active_level, pin->line, pin->watch};
}

static void drop(struct pin **pins, int count)
{
    for (int i = 0; i < count; i++) {
        if (pins[i])
            release(pins[i]);
        free(pins[i]);
    }
}

void pins_configure(struct pins *pins, const struct config *config)
{
    const struct gpio_settings *gpio = &config->settings.gpio;
    struct pin *old[MAX_PINS];
    int old_count = pins->count;
    int reusable =
        pins->config && !strcmp(pins->config->settings.gpio.chip, gpio->chip) ? old_count : 0;
    memcpy(old, pins->all, sizeof old);
    if (pins->config && pins->config->settings.gpio.shutdown != gpio->shutdown)
        pins->shutdown_armed = false;
    pins->config = config;
    pins->count = 0;
    for (int i = 0; i < config->trigger_count; i++) {
        const struct trigger_settings *trigger = &config->triggers[i].settings;
        bool high = trigger->active == ACTIVE_HIGH;
        enum bias bias = trigger->bias != BIAS_AUTO ? trigger->bias
                         : high                     ? BIAS_PULL_DOWN
                                                    : BIAS_PULL_UP;
        want(pins, old, reusable, (struct pin){.request = {trigger->gpio, false, bias}, i, high});
    }
    want(pins, old, reusable, (struct pin){.request = {gpio->led, true, BIAS_NONE}, ROLE_LED});
    want(pins, old, reusable,
         (struct pin){.request = {gpio->shutdown, false, BIAS_PULL_UP}, ROLE_SHUTDOWN});
    drop(old, old_count);
    request_missing(pins);
    for (int i = 0; i < pins->count; i++)
        read_level(pins->all[i]);
}

void pins_drain(struct pins *pins)
{
    for (int i = 0; i < pins->count; i++)
        drain(pins->all[i]);
}

void pins_tick(struct pins *pins, enum led_state led)
{
    bool missing = false;
    pins->blink = !pins->blink;
    pins_drain(pins);
    for (int i = 0; i < pins->count; i++) {
        struct pin *pin = pins->all[i];
        read_level(pin);
        missing |= !pin->line;
        if (pin->line && pin->role == ROLE_LED)
            gpio_set(pin->line, led == LED_READY || (led == LED_PLAYING && pins->blink));
    }
    if (missing && clock_now_ns() - pins->tried_ns >= retry_ns)
        request_missing(pins);
}

bool pins_want_shutdown(const struct pins *pins)
{
    const struct gpio_settings *gpio = &pins->config->settings.gpio;
    return gpio->shutdown != NO_PIN && pins->shutdown_armed && pins->shutdown_ns &&
           clock_now_ns() - pins->shutdown_ns >= seconds_to_ns(gpio->shutdown_hold_s);
}

bool pins_ok(const struct pins *pins, struct error *detail)
{
    *detail = pins->detail;
    return pins->ok;
}

struct pins *pins_create(sd_event *loop, struct player *player)
{
    struct pins *pins = checked(malloc(sizeof *pins));
    *pins = (struct pins){loop, player};
    return pins;
}

void pins_destroy(struct pins *pins)
{
    if (pins)
        drop(pins->all, pins->count);
    free(pins);
}

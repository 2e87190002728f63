#include "input/gpio.h"

#include <glob.h>
#include <string.h>

#include "base/access.h"
#include "settings/options.h"

/* By label, because kernels renumber the chips. */
static const char *const header_labels[] = {"pinctrl-bcm2835", "pinctrl-bcm2711", "pinctrl-rp1",
                                            NULL};

enum gpio_search gpio_find_chip(const char *setting, char path[TEXT_CAPACITY], struct error *error)
{
    bool any = strcmp(setting, "auto") == 0;
    enum gpio_search result = any ? GPIO_ABSENT : GPIO_FAULTY;
    glob_t chips = {};
    error_set(error, "there is no GPIO %s%s", any ? "header" : "chip ", any ? "" : setting);
    glob("/dev/gpiochip*", 0, NULL, &chips);
    for (size_t i = 0; i < chips.gl_pathc && result != GPIO_FOUND; i++) {
        char label[TEXT_CAPACITY];
        text_format(path, TEXT_CAPACITY, "%s", chips.gl_pathv[i]);
        if (!gpio_chip_label(path, label)) {
            access_explain(path, error);
            result = GPIO_FAULTY;
        } else if (any ? word_index(header_labels, label) >= 0
                       : !strcmp(setting, label) || !strcmp(setting, path) ||
                             !strcmp(setting, basename(path))) {
            error_set(error, "%s", label);
            result = GPIO_FOUND;
        }
    }
    globfree(&chips);
    return result;
}

/* Any text gives a config, and what that prints gives the same config again. */
#include <stdlib.h>
#include <string.h>

#include "settings/config.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static char *printed(const struct config *config)
{
    char *text;
    size_t length;
    FILE *out = open_memstream(&text, &length);
    config_print(config, out);
    fclose(out);
    return text;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = strndup((const char *)data, size);
    struct look look;
    struct error error;
    if (look_init(&look, "fuzz.frag", text, &error))
        look_finish(&look);

    struct config *config = config_create(&(struct config_input){"fuzz.ini", text});
    char *first = printed(config);
    struct config *again =
        config_create(&(struct config_input){"fuzz.ini", first, .earlier = config});
    char *second = printed(again);
    if (config->fault_count == 0 && strcmp(first, second) != 0)
        abort();
    free(second);
    free(first);
    config_destroy(again);
    config_destroy(config);
    free(text);
    return 0;
}

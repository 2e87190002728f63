#include "support/configs.h"

#include "support/testing.h"

struct config *config_of(const char *text)
{
    struct config *config = config_create(&(struct config_input){"test.ini", text});
    if (config->fault_count > 0)
        fail_msg("%s", config->faults[0]);
    return config;
}

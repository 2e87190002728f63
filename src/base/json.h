/* Members of a cJSON object, which may itself be NULL. A missing one is "", NAN or false. */
#pragma once

#include <cjson/cJSON.h>
#include <stdbool.h>

static inline const char *json_text(const cJSON *object, const char *key)
{
    const char *text = cJSON_GetStringValue(cJSON_GetObjectItem(object, key));
    return text ? text : "";
}

static inline double json_number(const cJSON *object, const char *key)
{
    return cJSON_GetNumberValue(cJSON_GetObjectItem(object, key));
}

static inline bool json_is_true(const cJSON *object, const char *key)
{
    return cJSON_IsTrue(cJSON_GetObjectItem(object, key));
}

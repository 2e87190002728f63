/* Reads, writes and describes a value of each option type. */
#include "settings/options.h"

#include <ctype.h>
#include <libevdev/libevdev.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "settings/opening.h"

enum { MIN_SIDE = 16, MAX_SIDE = 8192, MAX_PIN = 511 };

union value {
    float number;
    int integer;
    bool boolean;
    struct size size;
    struct video_mode mode;
    struct region region;
    struct opening opening;
    float colour[3];
    char text[TEXT_CAPACITY];
};

int word_index(const char *const *words, const char *text)
{
    for (int i = 0; words && words[i]; i++)
        if (strcasecmp(words[i], text) == 0)
            return i;
    return -1;
}

static bool is_none(const char *text)
{
    return word_index((const char *const[]){"none", "off", "never", NULL}, text) >= 0;
}

/* Takes a decimal number, and the blanks after it, from the front of the text. */
static bool take_number(const char **text, float *number)
{
    char digits[48], *end;
    text_format(digits, sizeof digits, "%.*s", (int)strspn(*text, "+-.0123456789eE"), *text);
    *number = strtof(digits, &end) + 0.0f; /* no minus zero */
    *text += end - digits;
    *text += strspn(*text, " \t");
    return end != digits && isfinite(*number);
}

static bool take(const char **text, const char *word)
{
    if (strncasecmp(*text, word, strlen(word)) != 0)
        return false;
    *text += strlen(word);
    *text += strspn(*text, " \t");
    return true;
}

bool number_parse(const char *text, float *number)
{
    return take_number(&text, number) && !*text;
}

static bool parse_number(const struct option_spec *option, const char *text, union value *value)
{
    if (option->flags & OPTION_OR_NONE && is_none(text))
        return true;
    if (!take_number(&text, &value->number))
        return false;
    if (option->unit)
        take(&text, option->unit);
    return !*text && value->number >= option->min && value->number <= option->max;
}

static bool parse_integer(const struct option_spec *option, const char *text, union value *value)
{
    if (!parse_number(option, text, value) || value->number != floorf(value->number))
        return false;
    value->integer = (int)value->number;
    return true;
}

static bool parse_boolean(const struct option_spec *, const char *text, union value *value)
{
    int index = word_index(
        (const char *const[]){"off", "on", "no", "yes", "false", "true", "0", "1", NULL}, text);
    value->boolean = index % 2 == 1;
    return index >= 0;
}

static bool parse_choice(const struct option_spec *option, const char *text, union value *value)
{
    /* A choice that includes on and off takes their other spellings too. */
    if (word_index(option->words, text) < 0 && parse_boolean(option, text, value))
        text = value->boolean ? "on" : "off";
    value->integer = word_index(option->words, text);
    return value->integer >= 0;
}

static bool take_side(const char **text, int *side)
{
    float number;
    if (!take_number(text, &number) || number < MIN_SIDE || number > MAX_SIDE)
        return false;
    *side = (int)number;
    return number == floorf(number);
}

static bool take_size(const char **text, struct size *size)
{
    return take_side(text, &size->width) && (take(text, "x") || take(text, "×")) &&
           take_side(text, &size->height);
}

static bool parse_size(const struct option_spec *, const char *text, union value *value)
{
    return (take(&text, "auto") || take_size(&text, &value->size)) && !*text;
}

static bool parse_mode(const struct option_spec *, const char *text, union value *value)
{
    if (take(&text, "auto"))
        return !*text;
    if (!take_size(&text, &value->mode.size))
        return false;
    return !*text || (take(&text, "@") && number_parse(text, &value->mode.hz) &&
                      value->mode.hz >= 1 && value->mode.hz <= 500);
}

static bool parse_region(const struct option_spec *, const char *text, union value *value)
{
    float part[4];
    for (int i = 0; i < 4; i++) {
        if (!take_number(&text, &part[i]) || part[i] < (i < 2 ? 0 : 1))
            return false;
        take(&text, "%");
        take(&text, ",");
    }
    value->region = (struct region){part[0] / 100, part[1] / 100, part[2] / 100, part[3] / 100};
    return !*text && part[0] + part[2] <= 100.01f && part[1] + part[3] <= 100.01f;
}

static bool parse_opening(const struct option_spec *option, const char *text, union value *value)
{
    return opening_parse(text, &value->opening) &&
           !(value->opening.as_daily && strcmp(option->key, "daily") == 0);
}

static bool parse_colour(const struct option_spec *, const char *text, union value *value)
{
    text += *text == '#';
    if (strlen(text) != 6 || strspn(text, "0123456789abcdefABCDEF") != 6)
        return false;
    unsigned long rgb = strtoul(text, NULL, 16);
    for (int i = 0; i < 3; i++)
        value->colour[i] = (float)(rgb >> (16 - 8 * i) & 255) / 255;
    return true;
}

static bool parse_pin(const struct option_spec *, const char *text, union value *value)
{
    value->integer = NO_PIN;
    if (is_none(text))
        return true;
    take(&text, "gpio");
    return parse_integer(&(struct option_spec){.max = MAX_PIN}, text, value);
}

static bool parse_key(const struct option_spec *, const char *text, union value *value)
{
    if (is_none(text))
        return true;
    char name[64];
    bool prefixed = !strncasecmp(text, "key_", 4) || !strncasecmp(text, "btn_", 4);
    text_format(name, sizeof name, "%s%s", prefixed ? "" : "KEY_", text);
    for (char *c = name; *c; c++)
        *c = (char)toupper(*c);
    value->integer = libevdev_event_code_from_name(EV_KEY, name);
    return value->integer > 0 && libevdev_event_code_get_name(EV_KEY, value->integer);
}

bool name_is_valid(const char *name)
{
    for (const char *c = name; *c; c++)
        if (!isalnum(*c) && *c != '-' && *c != '_' && *c < 0x80)
            return false;
    return strlen(name) < NAME_CAPACITY;
}

static bool parse_name(const struct option_spec *, const char *text, union value *value)
{
    for (int i = 0; text[i] && i < NAME_CAPACITY; i++)
        value->text[i] = (char)tolower(text[i]);
    return name_is_valid(text);
}

static bool parse_text(const struct option_spec *option, const char *text, union value *value)
{
    int word = word_index(option->words, text);
    text_format(value->text, sizeof value->text, "%s", word < 0 ? text : option->words[word]);
    return strlen(text) < TEXT_CAPACITY && !strpbrk(text, "\r\n") && (*text || !*option->fallback);
}

static const struct {
    size_t size;
    bool (*parse)(const struct option_spec *option, const char *text, union value *value);
    const char *allowed;
} types[] = {
    [OPTION_NUMBER] = {sizeof(float), parse_number, "a number"},
    [OPTION_INTEGER] = {sizeof(int), parse_integer, "a whole number"},
    [OPTION_BOOLEAN] = {sizeof(bool), parse_boolean, "on or off"},
    [OPTION_CHOICE] = {sizeof(int), parse_choice},
    [OPTION_SIZE] = {sizeof(struct size), parse_size,
                     "auto, or a size such as 1280x720, from 16 to 8192 a side"},
    [OPTION_MODE] = {sizeof(struct video_mode), parse_mode,
                     "auto, or a mode such as 1920x1080 or 1920x1080@50"},
    [OPTION_REGION] = {sizeof(struct region), parse_region,
                       "left, top, width and height in per cent, such as 25 0 50 100"},
    [OPTION_OPENING] = {sizeof(struct opening), parse_opening,
                        "always, closed, or up to four spans such as 10:00-13:00, 14:00-18:00"},
    [OPTION_COLOUR] = {3 * sizeof(float), parse_colour, "a colour such as #ffb000"},
    [OPTION_PIN] = {sizeof(int), parse_pin, "none, or a BCM number such as 17"},
    [OPTION_KEY] = {sizeof(int), parse_key, "none, or a key such as space, f1 or btn_trigger"},
    [OPTION_NAME] = {NAME_CAPACITY, parse_name, "a name of up to 39 letters, digits, - and _"},
    [OPTION_TEXT] = {TEXT_CAPACITY, parse_text, "text of up to 511 bytes"},
    [OPTION_PATH] = {TEXT_CAPACITY, parse_text, "a name or path of up to 511 bytes"},
};

static bool is_numeric(const struct option_spec *option)
{
    return option->type == OPTION_NUMBER || option->type == OPTION_INTEGER;
}

void option_describe(const struct option_spec *option, char text[TEXT_CAPACITY])
{
    const char *allowed = types[option->type].allowed;
    *text = '\0';
    for (const char *const *word = option->words; word && *word; word++) {
        int left = word[1] ? 1 + (word[2] || allowed) : allowed != NULL;
        text_append(text, TEXT_CAPACITY, "%s%s", *word, left > 1 ? ", " : left ? " or " : "");
    }
    if (allowed)
        text_append(text, TEXT_CAPACITY, "%s%s", option->flags & OPTION_OR_NONE ? "none, or " : "",
                    allowed);
    if (is_numeric(option))
        text_append(text, TEXT_CAPACITY, " from %.7g to %.7g", option->min, option->max);
}

bool option_parse(const struct option_spec *option, const char *text, void *values,
                  struct error *error)
{
    union value value;
    memset(&value, 0, sizeof value);
    if (types[option->type].parse(option, text, &value)) {
        memcpy((char *)values + option->offset, &value, types[option->type].size);
        return true;
    }
    char allowed[TEXT_CAPACITY];
    option_describe(option, allowed);
    const char *hint = "";
    if (is_numeric(option) && strchr(text, ','))
        hint = ", with a decimal point and no comma";
    else if (strchr(text, '#') && option->type != OPTION_COLOUR)
        hint = "; a # comment needs a space before it";
    return error_set(error, "%s %s%s", option->type == OPTION_CHOICE ? "choose" : "give", allowed,
                     hint);
}

/* The fewest digits that read back as the same number. */
static void format_number(float number, char text[TEXT_CAPACITY])
{
    for (int digits = 7; digits <= 9; digits++) {
        text_format(text, TEXT_CAPACITY, "%.*g", digits, number);
        if (strtof(text, NULL) == number)
            return;
    }
}

static void format_key(int code, char text[TEXT_CAPACITY])
{
    const char *name = code ? libevdev_event_code_get_name(EV_KEY, code) : "none";
    text_format(text, TEXT_CAPACITY, "%s", strncmp(name, "KEY_", 4) ? name : name + 4);
    for (char *c = text; *c; c++)
        *c = (char)tolower(*c);
}

void option_format(const struct option_spec *option, const void *values, char text[TEXT_CAPACITY])
{
    union value value;
    memset(&value, 0, sizeof value);
    memcpy(&value, (const char *)values + option->offset, types[option->type].size);
    text_format(text, TEXT_CAPACITY, "none");

    switch (option->type) {
    case OPTION_NUMBER:
        if (value.number != 0 || !(option->flags & OPTION_OR_NONE))
            format_number(value.number, text);
        break;
    case OPTION_INTEGER:
    case OPTION_PIN:
        if (option->type == OPTION_INTEGER || value.integer != NO_PIN)
            text_format(text, TEXT_CAPACITY, "%d", value.integer);
        break;
    case OPTION_BOOLEAN:
        text_format(text, TEXT_CAPACITY, "%s", value.boolean ? "on" : "off");
        break;
    case OPTION_CHOICE:
        text_format(text, TEXT_CAPACITY, "%s", option->words[value.integer]);
        break;
    case OPTION_SIZE:
    case OPTION_MODE:
        text_format(text, TEXT_CAPACITY, value.size.width ? "%dx%d" : "auto", value.size.width,
                    value.size.height);
        if (value.mode.hz > 0)
            text_append(text, TEXT_CAPACITY, "@%g", value.mode.hz);
        break;
    case OPTION_REGION:
        text_format(text, TEXT_CAPACITY, "%g %g %g %g", value.region.x * 100, value.region.y * 100,
                    value.region.width * 100, value.region.height * 100);
        break;
    case OPTION_OPENING:
        opening_format(&value.opening, text);
        break;
    case OPTION_COLOUR:
        text_format(text, TEXT_CAPACITY, "#%02lx%02lx%02lx", lroundf(value.colour[0] * 255),
                    lroundf(value.colour[1] * 255), lroundf(value.colour[2] * 255));
        break;
    case OPTION_KEY:
        format_key(value.integer, text);
        break;
    case OPTION_NAME:
    case OPTION_TEXT:
    case OPTION_PATH:
        text_format(text, TEXT_CAPACITY, "%s", value.text);
        break;
    }
}

void option_copy(const struct option_spec *option, void *values, const void *from_values)
{
    memmove((char *)values + option->offset, (const char *)from_values + option->offset,
            types[option->type].size);
}

bool option_equal(const struct option_spec *option, const void *values, const void *other_values)
{
    char text[TEXT_CAPACITY], other[TEXT_CAPACITY];
    option_format(option, values, text);
    option_format(option, other_values, other);
    return strcmp(text, other) == 0;
}

bool section_equal(const char *section, const struct settings *a, const struct settings *b)
{
    for (const struct option_spec *option = options; option->key; option++)
        if (strcmp(option->section, section) == 0 && !option_equal(option, a, b))
            return false;
    return true;
}

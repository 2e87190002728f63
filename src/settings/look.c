#include "settings/look.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const float widest_range = 1e6f;

static char *trimmed(char *text)
{
    text += strspn(text, " \t");
    for (size_t length = strlen(text); length && isspace(text[length - 1]);)
        text[--length] = '\0';
    return text;
}

/* Reads `24 (2 to 200) px: the side of a square`, cutting it into the option's strings. */
static bool read_note(struct look_parameter *parameter, char *note, struct error *error)
{
    struct option_spec *option = &parameter->option;
    option->fallback = strsep(&note, ":");
    option->help = note ? trimmed(note) : "";

    char *rest = (char *)option->fallback;
    option->fallback = trimmed(strsep(&rest, "("));
    if (rest) {
        char *range = strsep(&rest, ")"), *to = strstr(range, " to ");
        if (to)
            *to = '\0';
        if (!to || !rest || !number_parse(trimmed(range), &option->min) ||
            !number_parse(trimmed(to + strlen(" to ")), &option->max) || option->min > option->max)
            return error_set(error, "write the range as (LOW to HIGH)");
        option->unit = *trimmed(rest) ? trimmed(rest) : NULL;
    }
    return option_parse(option, option->fallback, parameter->value, error);
}

static bool read_declaration(struct look *look, char *line, struct error *error)
{
    char type[8], name[NAME_CAPACITY];
    int note_at = 0;
    if (sscanf(line, " uniform %7s %39[A-Za-z0-9_] ; // %n", type, name, &note_at) != 2 || !note_at)
        return true;
    bool number = !strcmp(type, "float") && line[note_at] && strchr("+-.0123456789", line[note_at]);
    bool colour = !strcmp(type, "vec3") && line[note_at] == '#';
    if (!number && !colour)
        return true;
    if (look->parameter_count == LOOK_MAX_PARAMETERS)
        return error_set(error, "a look can have at most %d parameters", LOOK_MAX_PARAMETERS);

    struct look_parameter *parameter = &look->parameters[look->parameter_count++];
    text_format(parameter->uniform, sizeof parameter->uniform, "%s", name);
    for (size_t i = 0; i <= strlen(name); i++)
        line[i] =
            (char)tolower(name[i]); /* the declaration has been read, so the key takes its place */
    parameter->option = (struct option_spec){.section = "look",
                                             .key = line,
                                             .type = colour ? OPTION_COLOUR : OPTION_NUMBER,
                                             .min = -widest_range,
                                             .max = widest_range,
                                             .flags = OPTION_LIVE};
    return read_note(parameter, line + note_at, error);
}

bool look_init(struct look *look, const char *file, const char *text, struct error *error)
{
    if (strncmp(text, "\xef\xbb\xbf", 3) == 0)
        text += 3;
    *look = (struct look){.text = checked(strdup(text)), .notes = checked(strdup(text))};
    const char *base = basename(file), *dot = strrchr(base, '.');
    text_format(look->name, sizeof look->name, "%.*s", dot ? (int)(dot - base) : NAME_CAPACITY,
                base);
    for (char *c = look->name; *c; c++)
        *c = name_is_valid((char[]){*c, '\0'}) ? (char)tolower(*c) : '-';

    char *rest = look->notes;
    for (int number = 1; rest; number++) {
        char *line = trimmed(strsep(&rest, "\n"));
        if (number == 1 && strncmp(line, "//", 2) == 0)
            text_format(look->about, sizeof look->about, "%s", trimmed(line + 2));
        if (!read_declaration(look, line, error)) {
            look_finish(look);
            return error_set(error, "%s:%d: %s", file, number, error->text);
        }
    }
    return true;
}

void look_finish(struct look *look)
{
    free(look->text);
    free(look->notes);
    *look = (struct look){};
}

const struct look_parameter *look_find_parameter(const struct look *look, const char *key)
{
    for (int i = 0; i < look->parameter_count; i++)
        if (strcmp(look->parameters[i].option.key, key) == 0)
            return &look->parameters[i];
    return NULL;
}

#include "settings/edit.h"

#include <stdio.h>
#include <string.h>

#include "settings/lines.h"

struct search {
    const struct address *address;
    int value_start, value_end; /* zero if the key is not there */
    int section_end;            /* likewise */
    char value[TEXT_CAPACITY];
};

static void on_line(const struct ini_line *line, void *user)
{
    struct search *search = user;
    struct address here = address_of_line(line->section, line->key);
    if (line->broken || strcmp(here.section, search->address->section) != 0 ||
        strcmp(here.name, search->address->name) != 0)
        return;
    search->section_end = line->end;
    if (line->kind == INI_VALUE && strcmp(here.key, search->address->key) == 0) {
        search->value_start = line->value_start;
        search->value_end = line->value_end;
        text_format(search->value, sizeof search->value, "%s", line->value);
    }
}

bool ini_get(const char *text, const struct address *address, char value[TEXT_CAPACITY])
{
    struct search search = {address};
    ini_read(text, on_line, &search);
    memcpy(value, search.value, TEXT_CAPACITY);
    return search.value_end > 0;
}

char *ini_set(const char *text, const struct address *address, const char *value)
{
    struct search search = {address};
    char typed[QUOTED_CAPACITY], *result;
    size_t length;
    const char *first_break = text + strcspn(text, "\r\n");
    const char *line_end = *first_break != '\r' ? "\n" : first_break[1] == '\n' ? "\r\n" : "\r";
    ini_read(text, on_line, &search);
    ini_quote(value, typed);

    FILE *out = checked(open_memstream(&result, &length));
    if (search.value_end) {
        const char *rest = text + search.value_end;
        fprintf(out, "%.*s%s%s%s", search.value_start, text, typed, *rest == '#' ? " " : "", rest);
    } else if (search.section_end) {
        fprintf(out, "%.*s%s%s = %s%s", search.section_end, text, line_end, address->key, typed,
                text + search.section_end);
    } else {
        bool ended = !*text || strchr("\r\n", text[strlen(text) - 1]);
        fprintf(out, "%s%s%s[%s%s%s]%s%s = %s%s", text, ended ? "" : line_end,
                *text ? line_end : "", address->section, *address->name ? " " : "", address->name,
                line_end, address->key, typed, line_end);
    }
    fclose(out);
    return result;
}

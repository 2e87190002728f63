#include "settings/lines.h"

#include <ctype.h>
#include <ini.h>
#include <string.h>

#include "base/util.h"

enum { HEAD_CAPACITY = 128 }; /* of a section line or a key; inih itself stops at 199 */

/* Word processors and phones turn quotes into curly ones. */
static const char *const quotes[][2] = {{"\"", "\""}, {"'", "'"}, {"“", "”"}, {"‘", "’"}};

struct reader {
    const char *text;
    char section[HEAD_CAPACITY], key[HEAD_CAPACITY], value[TEXT_CAPACITY + 1];
};

static size_t prefix_length(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0 ? strlen(prefix) : 0;
}

/* Text pasted from a web page or another file brings no-break spaces and byte order marks. */
static size_t blank_length(const char *text)
{
    return isblank(*text) + prefix_length(text, "\xc2\xa0") + prefix_length(text, "\xef\xbb\xbf") +
           prefix_length(text, "\xe2\x80\x8b");
}

static const char *skip_blanks(const char *text)
{
    while (blank_length(text))
        text += blank_length(text);
    return text;
}

static void copy_name(char name[HEAD_CAPACITY], const char *text, const char *end)
{
    int length = 0;
    for (text = skip_blanks(text); text < end && length < HEAD_CAPACITY - 2;) {
        name[length++] = (char)tolower(*text++);
        if (blank_length(text) && (text = skip_blanks(text)) < end)
            name[length++] = ' ';
    }
    name[length] = '\0';
}

static int on_inih_pair(void *user, const char *section, const char *key, const char *)
{
    struct reader *reader = user;
    const char *name = *section ? section : key;
    copy_name(*section ? reader->section : reader->key, name, name + strlen(name));
    return 1;
}

/* inih says nothing of a section until it holds a key, so `tail` can give it one. */
static bool split(struct reader *reader, const char *start, const char *end, const char *tail)
{
    char head[HEAD_CAPACITY];
    int length = (int)MIN(end - start, HEAD_CAPACITY - 8);
    text_format(head, sizeof head, "%.*s%s", length, start, tail);
    return ini_parse_string(head, on_inih_pair, reader) == 0;
}

static bool is_comment_or_end(const char *at, const char *end)
{
    at = skip_blanks(at);
    return at >= end || *at == ';' || *at == '#';
}

/* The end of an unquoted value. A # that starts one, as in #ffb000, is not a comment. */
static const char *plain_end(const char *start, const char *end)
{
    const char *last = start;
    for (const char *at = start; at < end && *at != ';';) {
        if (*at == '#' && (at > last || (at == start && !isxdigit(at[1]))))
            break;
        if (blank_length(at))
            at += blank_length(at);
        else
            last = ++at;
    }
    return last;
}

static void read_value(struct reader *reader, const char *start, const char *end,
                       struct ini_line *line)
{
    const char *first = start, *last = plain_end(start, end), *after = last;
    for (size_t i = 0; i < ARRAY_LEN(quotes); i++) {
        if (!prefix_length(start, quotes[i][0]))
            continue;
        first = start + strlen(quotes[i][0]);
        last = memmem(first, end - first, quotes[i][1], strlen(quotes[i][1]));
        after = last ? last + strlen(quotes[i][1]) : end;
        if (!last || !is_comment_or_end(after, end)) {
            line->broken = last ? "there is more after the closing quote" : "a quote is not closed";
            return;
        }
    }
    text_format(reader->value, sizeof reader->value, "%.*s", (int)(last - first), first);
    line->value_start = (int)(start - reader->text);
    line->value_end = (int)(after - reader->text);
}

static void read_line(struct reader *reader, const char *start, const char *end,
                      struct ini_line *line)
{
    *reader->key = *reader->value = '\0';
    if (*start == '[') {
        line->kind = INI_SECTION;
        const char *close = start + strcspn(start, "];#\r\n");
        copy_name(reader->section, start + 1, close);
        if (!split(reader, start, end, "\n=") || *close != ']')
            line->broken = "the section's closing ] is missing";
        else if (!is_comment_or_end(close + 1, end))
            line->broken = "there is more after the section's name";
        return;
    }
    line->kind = INI_VALUE;
    const char *separator = start + strcspn(start, "=:;\r\n");
    if (split(reader, start, MIN(separator + 1, end), "") && *reader->key) {
        read_value(reader, skip_blanks(separator + 1), end, line);
    } else {
        copy_name(reader->key, start, start + strcspn(start, " \t\r\n"));
        line->broken = "write KEY = VALUE, [SECTION], or a comment that starts with ;";
    }
}

void ini_read(const char *text, void (*on_line)(const struct ini_line *line, void *user),
              void *user)
{
    struct reader reader = {.text = text};
    for (int number = 1; *text; number++) {
        const char *end = text + strcspn(text, "\r\n");
        if (!is_comment_or_end(text, end)) {
            struct ini_line line = {.number = number,
                                    .section = reader.section,
                                    .key = reader.key,
                                    .value = reader.value,
                                    .end = (int)(end - reader.text)};
            read_line(&reader, skip_blanks(text), end, &line);
            on_line(&line, user);
        }
        text = end + (prefix_length(end, "\r\n") ? 2 : *end != '\0');
    }
}

void ini_quote(const char *value, char typed[QUOTED_CAPACITY])
{
    const char *end = value + strlen(value);
    bool plain = !blank_length(value) && plain_end(value, end) == end;
    size_t style = 0;
    for (size_t i = 0; i < ARRAY_LEN(quotes); i++)
        plain &= !prefix_length(value, quotes[i][0]);
    while (style < ARRAY_LEN(quotes) - 1 && strstr(value, quotes[style][1]))
        style++;
    text_format(typed, QUOTED_CAPACITY, "%s%s%s", plain ? "" : quotes[style][0], value,
                plain ? "" : quotes[style][1]);
}

/* The pages of `view = looks`: which looks are on show, and how they are laid out and named. */
#pragma once

#include "render/kit.h"
#include "settings/config.h"

enum { PAGE_LOOKS = 3 };

/* Zeroed, it owns nothing. */
struct overview {
    struct gl_program label;
    struct gl_target target;
    int page;
    char chosen[NAME_CAPACITY]; /* the look that is full screen, or empty */
};

bool overview_init(struct overview *overview, struct error *error);
void overview_finish(struct overview *overview);

/* The look in one of the page's places, or NULL. */
const struct look *overview_look(const struct overview *overview, const struct config *config,
                                 int place);
bool overview_browse(struct overview *overview, const struct config *config, const char *word,
                     struct error *error);

/* Lays out the camera and the page's looks. A NULL name leaves its quarter black. */
void overview_draw(const struct overview *overview, const struct kit *kit,
                   const struct picture pictures[PAGE_LOOKS + 1],
                   const char *const names[PAGE_LOOKS + 1]);

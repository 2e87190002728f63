#include <math.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/interrupt.h"
#include "base/log.h"
#include "commands/commands.h"
#include "tune/invite.h"
#include "tune/page.h"
#include "tune/rehearsal.h"

enum { DEFAULT_PORT = 8642, DEFAULT_IDLE_S = 1800, TICK_MS = 200 };

static bool serve(struct page *page, struct http *http, int64_t idle_ns, struct error *error)
{
    int64_t asked_ns = page->used_ns = clock_now_ns();
    while (!interrupted()) {
        http_serve(http, TICK_MS);
        page_tick(page);
        int64_t now_ns = clock_now_ns();
        if (now_ns - page->used_ns > idle_ns) {
            log_warning("the page has not been used for a while, so it is closed");
            break;
        }
        if (now_ns - asked_ns > NS_PER_S) {
            asked_ns = now_ns;
            if (!client_tell(page->session->client, "prepare", NULL, error))
                return interrupted();
        }
    }
    return true;
}

static struct client *reach_piece(const struct invocation *invocation, pid_t *rehearsal,
                                  struct error *error)
{
    if (invocation->operand_count > 0)
        return rehearsal_start(invocation->operands[0],
                               &(struct piece_params){invocation->config_path, invocation->sets,
                                                      invocation->set_count},
                               rehearsal, error);
    struct client *client = client_connect(error);
    if (!client)
        text_append(error->text, sizeof error->text, "; `moshbox tune demo` plays without it");
    return client;
}

static bool read_whole_number(const struct invocation *invocation, int letter, float most,
                              float *number)
{
    const struct given_option *given = invocation_option(invocation, letter);
    return !given || (number_parse(given->value, number) && *number >= 0 && *number <= most &&
                      *number == floorf(*number));
}

static int run(const struct invocation *invocation)
{
    float port = DEFAULT_PORT, idle_s = DEFAULT_IDLE_S;
    if (!read_whole_number(invocation, 'p', UINT16_MAX, &port))
        return usage_error(invocation, "--port takes a number from 0 to 65535");
    if (!read_whole_number(invocation, 'i', 86400, &idle_s) || idle_s == 0)
        return usage_error(invocation, "--idle takes a number of seconds from 1 to 86400");
    if (invocation->operand_count == 0 && (invocation->config_path || invocation->set_count))
        return usage_error(invocation, "-c and --set go with a clip; a running piece has its own");

    struct error error;
    pid_t rehearsal = 0;
    struct client *client = reach_piece(invocation, &rehearsal, &error);
    if (!client)
        return command_failed(&error);
    interrupt_catch();
    struct page page = {session_create(client)};
    struct http_params params = {(int)port, invocation_option(invocation, 'l') != NULL, page_answer,
                                 &page};
    struct http *http =
        client_tell(client, "prepare", NULL, &error) ? http_create(&params, &error) : NULL;
    if (http)
        invite(http, params.lan);
    bool done = http && serve(&page, http, seconds_to_ns(idle_s), &error);
    http_destroy(http);
    session_destroy(page.session);
    rehearsal_stop(rehearsal);
    return done ? EXIT_SUCCESS : command_failed(&error);
}

const struct command tune_command = {
    .name = "tune",
    .arguments = "[CLIP] [--lan] [--port N] [--idle SECONDS]",
    .summary = "Serve a page for tuning the piece from a phone",
    .help =
        "  --lan                    opens the page to the network, and shows a QR code\n"
        "  --port N                 8642 by default; 0 picks a free one\n"
        "  --idle SECONDS           ends when unused for this long; 1800 by default\n\n"
        "With CLIP, a video file or `demo`, it plays that offscreen, and needs no running piece.\n",
    .takes_settings = true,
    .max_operands = 1,
    .options = (const struct option[]){{"lan", no_argument, NULL, 'l'},
                                       {"port", required_argument, NULL, 'p'},
                                       {"idle", required_argument, NULL, 'i'},
                                       {}},
    .run = run,
};

#include "service/feed.h"

#include "base/clock.h"
#include "settings/options.h"

static const int64_t retry_after_ns = 700 * NS_PER_MS, expect_for_ns = 2500 * NS_PER_MS;

static void close_source(struct feed *feed)
{
    if (!feed->source)
        return;
    feed->on_closing(feed->user);
    feed->watch = sd_event_source_disable_unref(feed->watch);
    source_destroy(feed->source);
    feed->source = NULL;
    feed->on_loan = NULL;
    feed->counted = 0;
    feed->status = (struct source_status){};
}

static int on_ready(sd_event_source *, int, uint32_t, void *user)
{
    struct feed *feed = user;
    feed->status = source_status(feed->source);
    if (feed->status.state != SOURCE_STARTING) {
        health_report(&feed->health, feed_is_running(feed), feed->status.detail.text);
        feed->expected_ns = 0;
    }
    if (feed->status.state == SOURCE_FAILED) {
        close_source(feed);
        feed->retry_ns = clock_now_ns() + retry_after_ns;
    }
    feed->on_frame(feed->user);
    return 0;
}

/* The engine applies the crop and the mounting, so they need no new source. */
static bool still_suits(const struct feed *feed, const struct source_params *params)
{
    struct settings old = {.camera = feed->params.settings}, new = {.camera = params->settings};
    new.camera.crop = old.camera.crop;
    new.camera.upside_down = old.camera.upside_down;
    new.camera.import = old.camera.import;
    bool same_shape = size_equal(params->wanted, feed->params.wanted) &&
                      params->whole_view == feed->params.whole_view;
    return section_equal("camera", &old, &new) && (same_shape || !feed->status.tailored);
}

void feed_tend(struct feed *feed, const struct source_params *params)
{
    int64_t now_ns = clock_now_ns();
    if (!params) {
        close_source(feed);
        feed->params = (struct source_params){};
        return;
    }
    if (!still_suits(feed, params)) {
        close_source(feed);
        feed->retry_ns = 0;
        feed->expected_ns = now_ns + expect_for_ns;
    }
    if (feed->source || now_ns < feed->retry_ns)
        return;
    feed->params = *params;
    feed->source = source_create(params);
    sd_event_add_io(feed->loop, &feed->watch, source_fd(feed->source), EPOLLIN, on_ready, feed);
}

bool feed_is_running(const struct feed *feed)
{
    return feed->status.state == SOURCE_RUNNING;
}

bool feed_is_absent(const struct feed *feed)
{
    return !feed_is_running(feed) && clock_now_ns() >= feed->expected_ns;
}

const struct frame *feed_take(struct feed *feed, int *missed)
{
    const struct frame *frame = feed_is_running(feed) ? source_acquire(feed->source) : NULL;
    if (!frame)
        return NULL;
    *missed = feed->counted ? (int)(frame->serial - feed->counted - 1) : 0;
    feed->counted = frame->serial;
    return feed->on_loan = frame;
}

void feed_give_back(struct feed *feed)
{
    if (feed->on_loan)
        source_release(feed->source, feed->on_loan);
    feed->on_loan = NULL;
}

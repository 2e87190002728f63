#include "service/health.h"

#include <string.h>

#include "base/clock.h"
#include "base/log.h"

enum { BURST = 30 };

static const int64_t line_cost_ns = 600 * NS_PER_S;

static bool is_news(const struct health *health)
{
    if (health->ok != health->logged_ok)
        return true;
    return strcmp(health->detail.text, health->logged[0].text) != 0 &&
           (health->ok || strcmp(health->detail.text, health->logged[1].text) != 0);
}

void health_report(struct health *health, bool ok, const char *detail)
{
    int64_t now_ns = clock_now_ns();
    health->ok = ok;
    error_set(&health->detail, "%s", detail);
    if (!is_news(health) || health->credit_ns > now_ns + BURST * line_cost_ns)
        return;
    health->credit_ns = MAX(health->credit_ns, now_ns) + line_cost_ns;
    health->logged[1] = health->logged[0];
    health->logged[0] = health->detail;
    health->logged_ok = ok;
    log_message(ok ? LOG_INFO : LOG_WARNING, "%s: %s", health->name, health->detail.text);
}

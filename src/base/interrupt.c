#include "base/interrupt.h"

#include <signal.h>

#include "base/util.h"

static volatile sig_atomic_t caught;

static void on_signal(int)
{
    caught = 1;
}

void interrupt_catch(void)
{
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < ARRAY_LEN(numbers); i++) {
        struct sigaction old;
        sigaction(numbers[i], NULL, &old);
        if (old.sa_handler != SIG_IGN) /* as under nohup */
            sigaction(numbers[i], &(struct sigaction){.sa_handler = on_signal}, NULL);
    }
}

bool interrupted(void)
{
    return caught;
}

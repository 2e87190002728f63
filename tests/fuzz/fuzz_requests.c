/* Sends any bytes to the control socket of a real piece, which must still answer afterwards. */
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "service/client.h"
#include "service/piece.h"
#include "service/socket_path.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void *serve(void *)
{
    static const char *const sets[] = {"camera.source=demo", "camera.fps=1", "display.output=none",
                                       "picture.size=32x32"};
    piece_run(&(struct piece_params){"tests/support/empty.ini", sets, ARRAY_LEN(sets)});
    abort();
}

static struct client *start(void)
{
    pthread_t thread;
    struct client *client;
    struct error error;
    setenv("MOSHBOX_SOCKET", "build-fuzz/control", true);
    pthread_create(&thread, NULL, serve, NULL);
    while (!(client = client_connect(&error)))
        usleep(10000);
    return client;
}

/* Settings that name a device or a file could reach beyond the test. */
static bool is_harmless(const uint8_t *data, size_t size)
{
    char *text = strndup((const char *)data, size);
    bool harmless = strlen(text) == size && !strcasestr(text, "source") &&
                    !strcasestr(text, "output") && !strcasestr(text, "gpio") &&
                    !strcasestr(text, "key") && !strchr(text, '/');
    free(text);
    return harmless;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static struct client *witness;
    struct sockaddr_un address;
    struct error error;
    char reply[4096];
    witness = witness ? witness : start();
    if (!is_harmless(data, size) || !socket_address(0, &address, &error))
        return 0;
    int fd = socket_connect(&address);
    send(fd, data, size, MSG_NOSIGNAL);
    shutdown(fd, SHUT_WR);
    while (read(fd, reply, sizeof reply) > 0) {
    }
    close(fd);
    if (!client_tell(witness, "status", NULL, &error))
        abort();
    return 0;
}

#include "tune/invite.h"

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <qrencode.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { QUIET_ZONE = 4 };

static void find_lan_address(char host[INET_ADDRSTRLEN])
{
    struct ifaddrs *all = NULL;
    getifaddrs(&all);
    for (const struct ifaddrs *one = all; one; one = one->ifa_next)
        if (one->ifa_addr && one->ifa_addr->sa_family == AF_INET &&
            (one->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) == IFF_RUNNING) {
            inet_ntop(AF_INET, &((const struct sockaddr_in *)one->ifa_addr)->sin_addr, host,
                      INET_ADDRSTRLEN);
            break;
        }
    freeifaddrs(all);
}

static int is_dark(const QRcode *code, int x, int y)
{
    return x >= 0 && y >= 0 && x < code->width && y < code->width &&
           code->data[y * code->width + x] & 1;
}

/* Two rows to a line, black on white whatever the terminal's own colours. */
static void print_qr_code(const char *text)
{
    static const char *const halves[] = {" ", "▀", "▄", "█"};
    QRcode *code = checked(QRcode_encodeString8bit(text, 0, QR_ECLEVEL_L));
    for (int y = -QUIET_ZONE; y < code->width + QUIET_ZONE; y += 2) {
        fputs("\033[30;107m", stderr);
        for (int x = -QUIET_ZONE; x < code->width + QUIET_ZONE; x++)
            fputs(halves[is_dark(code, x, y) + 2 * is_dark(code, x, y + 1)], stderr);
        fputs("\033[0m\n", stderr);
    }
    QRcode_free(code);
}

void invite(const struct http *http, bool lan)
{
    char host[INET_ADDRSTRLEN] = "127.0.0.1", name[256] = "", address[128];
    int port = http_port(http);
    const char *user = getenv("SUDO_USER") ? getenv("SUDO_USER") : getenv("USER");
    if (lan)
        find_lan_address(host);
    text_format(address, sizeof address, "http://%s:%d/%s/", host, port, http_token(http));
    gethostname(name, sizeof name - 1);
    if (lan) {
        print_qr_code(address);
        fputs("Anyone with this address can see the camera, and it is not encrypted.\n", stderr);
    } else {
        fprintf(stderr, "From another computer, first run: ssh -L %d:127.0.0.1:%d %s%s%s\n", port,
                port, user ? user : "", user ? "@" : "", name);
    }
    fputs("Ctrl-C ends it, and drops unsaved changes. Open:\n", stderr);
    puts(address);
    fflush(stdout);
}

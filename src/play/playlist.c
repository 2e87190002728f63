#include "play/playlist.h"

int playlist_next(struct playlist *list, int count, enum order order)
{
    if (count != list->count || list->dealt == count) {
        int last = count == list->count ? list->deal[count - 1] : -1;
        random_order(&list->random, list->deal, count, last);
        list->count = count;
        list->dealt = 0;
    }
    int turn = list->dealt++;
    return order == ORDER_SHUFFLE ? list->deal[turn] : turn;
}

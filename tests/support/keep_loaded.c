/* Unloading Mesa orphans what its globals hold, which LeakSanitizer would report with no name. */
#include <dlfcn.h>

int dlclose(void *)
{
    return 0;
}

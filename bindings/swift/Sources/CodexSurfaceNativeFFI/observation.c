// On Linux, Swift 6.0's libswiftObservation refers to swift::threading::fatal and no library exports it, so a
// program with an @Observable class does not link. This definition yields to a real one.

#ifdef __linux__

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

__attribute__((weak)) void threading_fatal(const char *format, ...) __asm__("_ZN5swift9threading5fatalEPKcz");

void threading_fatal(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    abort();
}

#endif

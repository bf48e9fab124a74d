/* Preloaded, this makes a command follow LC_ALL, as a program that links the library might. */
#include <locale.h>
#include <stdlib.h>

__attribute__((constructor)) static void follow_the_environment(void)
{
    if (!setlocale(LC_ALL, "")) {
        abort();
    }
}

#include "render-skin/numbers.h"

#include "base/number.h"
#include "base/text.h"

int parse_numbers(const char *text, double *numbers, int capacity)
{
    for (int count = 1; count <= capacity; count++) {
        text = sn_skip_spaces(text);
        if (!sn_scan_number(&text, &numbers[count - 1])) {
            return 0;
        }
        text = sn_skip_spaces(text);
        if (*text != ',') {
            return *text == '\0' ? count : 0;
        }
        text++;
    }
    return 0;
}

#include "platform/system.h"

#include <errno.h>
#include <windows.h>

/* No path is longer than this many UTF-16 units. */
enum { LONGEST_PATH = 32768 };

/* fopen would read the path in a legacy code page. A path on a drive is made absolute and given the
 * prefix \\?\, which lifts the limit of 260 characters. */
FILE *system_create_file(const char *path) {
    wchar_t given[LONGEST_PATH], prefixed[LONGEST_PATH] = L"\\\\?\\", *full = prefixed + 4;
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, given, LONGEST_PATH)) {
        errno = EILSEQ;
        return NULL;
    }
    if (!_wfullpath(full, given, LONGEST_PATH - 4)) return NULL;
    return _wfopen(full[1] == L':' ? prefixed : full, L"wb");
}

bool system_has_display(void) {
    return true;
}

#include "platform/system.h"

#include <errno.h>
#include <io.h>
#include <wchar.h>
#include <windows.h>

/* No path is longer than this many UTF-16 units, and a temporary file's suffix has fewer than
 * SUFFIX. */
enum { LONGEST_PATH = 32768, SUFFIX = 32 };

/* fopen would read the path in a legacy code page. A path on a drive is made absolute and given the
 * prefix \\?\, which lifts the limit of 260 characters. The result is in `buffer`, or is null. */
static const wchar_t *widen(const char *path, wchar_t buffer[LONGEST_PATH]) {
    wchar_t given[LONGEST_PATH], *full = wcscpy(buffer, L"\\\\?\\") + 4;
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, given, LONGEST_PATH)) {
        errno = EILSEQ;
        return NULL;
    }
    if (!_wfullpath(full, given, LONGEST_PATH - 4)) return NULL;
    return full[1] == L':' ? buffer : full;
}

static FILE *open_file(const char *path, const wchar_t *mode) {
    wchar_t buffer[LONGEST_PATH];
    const wchar_t *wide = widen(path, buffer);
    return wide ? _wfopen(wide, mode) : NULL;
}

FILE *system_create_file(const char *path) {
    return open_file(path, L"wb");
}

FILE *system_append_to_file(const char *path) {
    return open_file(path, L"ab");
}

static bool write_to_disk(const wchar_t *path, const void *bytes, size_t size) {
    FILE *file = _wfopen(path, L"wb");
    if (!file) return false;
    bool written =
        fwrite(bytes, 1, size, file) == size && fflush(file) == 0 && _commit(_fileno(file)) == 0;
    return fclose(file) == 0 && written;
}

/* Windows refuses to replace a file that is open, as it may briefly be to a reader or a virus
 * scanner. So this keeps trying, for about a second. */
static bool move_over(const wchar_t *from, const wchar_t *to) {
    for (int tries = 0; tries < 100; tries++) {
        if (MoveFileExW(from, to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH)) return true;
        Sleep(10);
    }
    errno = EACCES;
    return false;
}

bool system_replace_file(const char *path, const void *bytes, size_t size) {
    wchar_t buffer[LONGEST_PATH], temporary[LONGEST_PATH + SUFFIX];
    const wchar_t *wide = widen(path, buffer);
    if (!wide) return false;
    swprintf(temporary, LONGEST_PATH + SUFFIX, L"%ls.%lu.tmp", wide, GetCurrentProcessId());
    if (write_to_disk(temporary, bytes, size) && move_over(temporary, wide)) return true;
    int cause = errno;
    DeleteFileW(temporary);
    errno = cause;
    return false;
}

void system_remove_file(const char *path) {
    wchar_t buffer[LONGEST_PATH];
    const wchar_t *wide = widen(path, buffer);
    if (wide) DeleteFileW(wide);
}

bool system_file_exists(const char *path) {
    wchar_t buffer[LONGEST_PATH];
    const wchar_t *wide = widen(path, buffer);
    return wide && GetFileAttributesW(wide) != INVALID_FILE_ATTRIBUTES;
}

static bool identify(const char *path, BY_HANDLE_FILE_INFORMATION *identity) {
    wchar_t buffer[LONGEST_PATH];
    const wchar_t *wide = widen(path, buffer);
    if (!wide) return false;
    HANDLE file = CreateFileW(wide, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                              OPEN_EXISTING, FILE_ATTRIBUTE_NORMAL, NULL);
    if (file == INVALID_HANDLE_VALUE) return false;
    bool known = GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, identity);
    CloseHandle(file);
    return known;
}

bool system_is_same_file(const char *path, const char *other) {
    BY_HANDLE_FILE_INFORMATION a, b;
    return identify(path, &a) && identify(other, &b) &&
           a.dwVolumeSerialNumber == b.dwVolumeSerialNumber &&
           a.nFileIndexHigh == b.nFileIndexHigh && a.nFileIndexLow == b.nFileIndexLow;
}

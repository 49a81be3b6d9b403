#include "platform/windows/wide_path.h"

#include <amc/internal/file.h>

#include <errno.h>
#include <windows.h>

int amc_last_file_error(void) {
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_PATHNAME:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
        return ENOENT;
    case ERROR_ACCESS_DENIED:
    case ERROR_NETWORK_ACCESS_DENIED:
        return EACCES;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
    case ERROR_USER_MAPPED_FILE:
    case ERROR_PIPE_BUSY:
        return AMC_FILE_IN_USE;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        return ENOSPC;
    case ERROR_BROKEN_PIPE:
    case ERROR_NO_DATA:
    case ERROR_PIPE_NOT_CONNECTED:
        return EPIPE;
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY:
        return ENOMEM;
    case ERROR_INVALID_NAME:
    case ERROR_INVALID_PARAMETER:
        return EINVAL;
    case ERROR_FILENAME_EXCED_RANGE:
    case ERROR_INSUFFICIENT_BUFFER:
        return ENAMETOOLONG;
    case ERROR_NO_UNICODE_TRANSLATION:
        return EILSEQ;
    case ERROR_DIRECTORY:
        return ENOTDIR;
    case ERROR_WRITE_PROTECT:
        return EROFS;
    case ERROR_FILE_TOO_LARGE:
        return EFBIG;
    case ERROR_TOO_MANY_OPEN_FILES:
        return EMFILE;
    default:
        return EIO;
    }
}

static bool starts_with(const wchar_t *text, const wchar_t *prefix) {
    return _wcsnicmp(text, prefix, wcslen(prefix)) == 0;
}

static void replace_start(wchar_t *text, size_t old_length, const wchar_t *start) {
    wmemmove(text + wcslen(start), text + old_length, wcslen(text + old_length) + 1);
    wmemcpy(text, start, wcslen(start));
}

int amc_wide_path_make(amc_wide_path *wide, const char *path) {
    static const wchar_t LONG_DRIVE[] = L"\\\\?\\", LONG_SHARE[] = L"\\\\?\\UNC\\";
    static const wchar_t DEVICES[] = L"\\\\.\\", PIPES[] = L"\\\\.\\pipe\\";
    if (!*path) return ENOENT;
    wchar_t given[AMC_WIDE_PATH_UNITS];
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, given, ARRAYSIZE(given)))
        return amc_last_file_error();

    /* This resolves dots and forward slashes, which the long form would take literally. It also
     * turns a name such as NUL into \\.\NUL. */
    wchar_t *text = wide->text;
    DWORD room = AMC_WIDE_PATH_UNITS - ARRAYSIZE(LONG_SHARE);
    DWORD length = GetFullPathNameW(given, room, text, NULL);
    if (!length) return amc_last_file_error();
    if (length >= room) return ENAMETOOLONG;

    wide->type = AMC_PATH_FILE;
    if (starts_with(text, PIPES)) {
        wide->type = AMC_PATH_PIPE;
    } else if (starts_with(text, DEVICES)) {
        if (!wcschr(text + wcslen(DEVICES), L'\\')) wide->type = AMC_PATH_DEVICE;
    } else if (!starts_with(text, L"\\\\")) {
        replace_start(text, 0, LONG_DRIVE);
    } else if (!starts_with(text, LONG_DRIVE)) {
        replace_start(text, 2, LONG_SHARE);
    }
    return 0;
}

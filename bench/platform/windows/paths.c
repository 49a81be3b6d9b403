#include "platform/paths.h"

#include <direct.h>
#include <errno.h>
#include <windows.h>

/* No path is longer than this many UTF-16 units. */
enum { LONGEST_PATH = 32768 };

/* Handles are multiples of four, and the lowest free ones are given out first. */
enum { HANDLE_STEP = 4, HANDLES_SEARCHED = 1024 };

/* Returns the path in UTF-16, somewhere in `buffer`, or null. A path on a drive is made absolute
 * and given the prefix \\?\, which lifts the limit of 260 characters. */
static const wchar_t *widen(const char *path, wchar_t buffer[LONGEST_PATH]) {
    wchar_t given[LONGEST_PATH], *full = wcscpy(buffer, L"\\\\?\\") + 4;
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, given, LONGEST_PATH)) {
        errno = EILSEQ;
        return NULL;
    }
    if (!_wfullpath(full, given, LONGEST_PATH - 4)) return NULL;
    return full[1] == L':' ? buffer : full;
}

FILE *bench_open_file(const char *path, const char *mode) {
    wchar_t buffer[LONGEST_PATH], wide_mode[8];
    const wchar_t *wide = widen(path, buffer);
    MultiByteToWideChar(CP_UTF8, 0, mode, -1, wide_mode, ARRAYSIZE(wide_mode));
    return wide ? _wfopen(wide, wide_mode) : NULL;
}

/* amc adds the prefix for long paths itself. */
bool bench_absolute_path(const char *path, char absolute[BENCH_PATH_SIZE]) {
    wchar_t buffer[LONGEST_PATH];
    return widen(path, buffer) && WideCharToMultiByte(CP_UTF8, 0, buffer + 4, -1, absolute,
                                                      BENCH_PATH_SIZE, NULL, NULL) > 0;
}

/* The flag lets a folder be opened too. */
static HANDLE open_existing(const char *path, DWORD access) {
    wchar_t buffer[LONGEST_PATH];
    const wchar_t *wide = widen(path, buffer);
    if (!wide) return INVALID_HANDLE_VALUE;
    return CreateFileW(wide, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                       OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

static bench_file_identity identity_of(HANDLE handle) {
    DWORD type = GetFileType(handle);
    BY_HANDLE_FILE_INFORMATION facts;
    if (type != FILE_TYPE_DISK || !GetFileInformationByHandle(handle, &facts))
        return (bench_file_identity){type != FILE_TYPE_UNKNOWN, .is_pipe = type == FILE_TYPE_PIPE};
    return (bench_file_identity){true, !(facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY), false,
                                 facts.dwVolumeSerialNumber,
                                 (uint64_t)facts.nFileIndexHigh << 32 | facts.nFileIndexLow};
}

bench_file_identity bench_identify_path(const char *path) {
    /* Opening a pipe would use up the connection that its server offers. */
    static const char PIPES[] = "\\\\.\\pipe\\";
    if (_strnicmp(path, PIPES, sizeof PIPES - 1) == 0)
        return (bench_file_identity){true, .is_pipe = true};
    HANDLE handle = open_existing(path, 0);
    if (handle == INVALID_HANDLE_VALUE) return (bench_file_identity){0};
    bench_file_identity identity = identity_of(handle);
    CloseHandle(handle);
    return identity;
}

bench_file_identity bench_identify_stdout(void) {
    return identity_of(GetStdHandle(STD_OUTPUT_HANDLE));
}

void bench_remove_target(const char *path) {
    HANDLE handle = open_existing(path, DELETE);
    if (handle == INVALID_HANDLE_VALUE) return;
    FILE_DISPOSITION_INFO disposition = {TRUE};
    SetFileInformationByHandle(handle, FileDispositionInfo, &disposition, sizeof disposition);
    CloseHandle(handle);
}

bool bench_make_temporary_folder(const char *prefix, char *path, size_t size) {
    wchar_t buffer[LONGEST_PATH] = L"";
    char parent[BENCH_PATH_SIZE] = "";
    GetTempPathW(LONGEST_PATH, buffer);
    WideCharToMultiByte(CP_UTF8, 0, buffer, -1, parent, sizeof parent - 1, NULL, NULL);
    /* An earlier process with the same id may have left its folder behind. */
    for (unsigned attempt = 0;; attempt++) {
        int length =
            snprintf(path, size, "%s%s-%lu-%u", parent, prefix, GetCurrentProcessId(), attempt);
        errno = ENAMETOOLONG;
        const wchar_t *wide = (size_t)length < size ? widen(path, buffer) : NULL;
        if (wide && _wmkdir(wide) == 0) return true;
        if (errno != EEXIST) return false;
    }
}

/* Windows opens files in its own folder when it first needs them, and keeps them open. */
static bool belongs_to_windows(HANDLE file) {
    wchar_t folder[MAX_PATH], path[LONGEST_PATH] = L"";
    UINT length = GetSystemWindowsDirectoryW(folder, MAX_PATH);
    GetFinalPathNameByHandleW(file, path, LONGEST_PATH, 0);
    return _wcsnicmp(path + wcslen(L"\\\\?\\"), folder, length) == 0;
}

bool bench_count_open_files(size_t *count) {
    *count = 0;
    for (uintptr_t i = 1; i <= HANDLES_SEARCHED; i++) {
        HANDLE handle = (HANDLE)(i * HANDLE_STEP);
        *count += identity_of(handle).is_regular && !belongs_to_windows(handle);
    }
    return true;
}

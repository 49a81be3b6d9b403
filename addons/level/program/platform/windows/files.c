#include "../files.h"

#include "base/index.h"

#include <windows.h>

enum { LONGEST_PATH = 32768 };

uint64_t file_stamp(const char *path) {
    wchar_t wide[LONGEST_PATH];
    WIN32_FILE_ATTRIBUTE_DATA status;
    if (!MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, LONGEST_PATH) ||
        !GetFileAttributesExW(wide, GetFileExInfoStandard, &status)) {
        return 0;
    }
    const DWORD facts[] = {status.ftLastWriteTime.dwLowDateTime,
                           status.ftLastWriteTime.dwHighDateTime, status.nFileSizeLow};
    return amc_index_hash(AMC_HASH_START, facts, sizeof facts);
}

static bool identify(const char *path, BY_HANDLE_FILE_INFORMATION *status) {
    wchar_t wide[LONGEST_PATH];
    if (!MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, LONGEST_PATH)) return false;
    HANDLE file = CreateFileW(wide, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                              OPEN_EXISTING, 0, NULL);
    if (file == INVALID_HANDLE_VALUE) return false;
    bool is_known = GetFileInformationByHandle(file, status) != 0;
    CloseHandle(file);
    return is_known;
}

bool is_same_file(const char *a, const char *b) {
    BY_HANDLE_FILE_INFORMATION first, second;
    return identify(a, &first) && identify(b, &second) &&
           first.dwVolumeSerialNumber == second.dwVolumeSerialNumber &&
           first.nFileIndexHigh == second.nFileIndexHigh &&
           first.nFileIndexLow == second.nFileIndexLow;
}

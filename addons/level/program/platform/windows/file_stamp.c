#include "../file_stamp.h"

#include "base/index.h"

#include <windows.h>

uint64_t file_stamp(const char *path) {
    enum { LONGEST_PATH = 32768 };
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

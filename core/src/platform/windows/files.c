/* Every file is opened with all sharing allowed, as on POSIX. Windows' locks forbid reading what
 * they cover, so runs lock one byte far past the end of any file, which makes the lock advisory. */
#include "platform/files.h"

#include "platform/windows/wide_path.h"

#include <amc/internal/file.h>
#include <amc/internal/hash.h>

#include <errno.h>
#include <string.h>
#include <windows.h>

static const uint64_t LOCKED_BYTE = (uint64_t)1 << 62;

/* One call reads or writes at most this many bytes. */
static const size_t LARGEST_TRANSFER = (size_t)1 << 30;

/* This is FileDispositionInfoEx, which older MinGW headers hide. */
static const FILE_INFO_BY_HANDLE_CLASS DISPOSITION_INFO_EX = 21;

static OVERLAPPED at_offset(uint64_t offset) {
    return (OVERLAPPED){.Offset = (DWORD)offset, .OffsetHigh = (DWORD)(offset >> 32)};
}

static DWORD transfer_size(size_t size) {
    return (DWORD)(size < LARGEST_TRANSFER ? size : LARGEST_TRANSFER);
}

static int open_wide(const amc_wide_path *path, DWORD access, DWORD disposition, HANDLE *handle) {
    /* A folder opens only with this flag, and only amc_path_inspect wants one. */
    DWORD flags = access ? FILE_ATTRIBUTE_NORMAL : FILE_FLAG_BACKUP_SEMANTICS;
    *handle =
        CreateFileW(path->text, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                    NULL, path->type == AMC_PATH_FILE ? disposition : OPEN_EXISTING, flags, NULL);
    if (*handle != INVALID_HANDLE_VALUE) return 0;
    int error = amc_last_file_error();
    DWORD attributes = error == EACCES ? GetFileAttributesW(path->text) : INVALID_FILE_ATTRIBUTES;
    bool is_folder = attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_DIRECTORY;
    return is_folder ? EISDIR : error;
}

static int open_handle(const char *path, DWORD access, DWORD disposition, HANDLE *handle) {
    amc_wide_path wide;
    int error = amc_wide_path_make(&wide, path);
    return error ? error : open_wide(&wide, access, disposition, handle);
}

/* A file system that has no locks does not stop a run. */
static bool lock(HANDLE handle, DWORD flags) {
    OVERLAPPED place = at_offset(LOCKED_BYTE);
    return LockFileEx(handle, flags | LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0, &place) ||
           GetLastError() != ERROR_LOCK_VIOLATION;
}

static int lock_and_empty(HANDLE handle) {
    if (GetFileType(handle) != FILE_TYPE_DISK) return 0;
    if (!lock(handle, LOCKFILE_EXCLUSIVE_LOCK)) return AMC_FILE_IN_USE;
    return SetEndOfFile(handle) ? 0 : amc_last_file_error();
}

int amc_descriptor_create(const char *path, intptr_t *descriptor) {
    HANDLE handle;
    int error = open_handle(path, GENERIC_WRITE, OPEN_ALWAYS, &handle);
    if (error) return error;
    *descriptor = (intptr_t)handle;
    error = lock_and_empty(handle);
    if (error) amc_descriptor_close(*descriptor, false);
    return error;
}

static int open_regular(const char *path, HANDLE *handle, uint64_t *size) {
    /* This comes first, since merely opening a pipe or a device can block or have effects. */
    amc_path_target target;
    int error = amc_path_inspect(path, &target);
    if (!error && target.type != AMC_PATH_FILE) error = AMC_FILE_NOT_REGULAR;
    if (!error) error = open_handle(path, GENERIC_READ, OPEN_EXISTING, handle);
    if (error) return error;

    LARGE_INTEGER bytes;
    if (GetFileSizeEx(*handle, &bytes)) {
        *size = (uint64_t)bytes.QuadPart;
        return 0;
    }
    error = amc_last_file_error();
    CloseHandle(*handle);
    return error;
}

int amc_descriptor_open(const char *path, intptr_t *descriptor, uint64_t *size) {
    HANDLE handle;
    int error = open_regular(path, &handle, size);
    if (error) return error;
    /* The lock is refused while the file is still being written, and then its writer has one. */
    lock(handle, 0);
    *descriptor = (intptr_t)handle;
    return 0;
}

int amc_descriptor_write(intptr_t descriptor, const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        DWORD count;
        if (!WriteFile((HANDLE)descriptor, (const char *)bytes + done, transfer_size(size - done),
                       &count, NULL))
            return amc_last_file_error();
        if (!count) return ENOSPC;
        done += count;
    }
    return 0;
}

int amc_descriptor_read(intptr_t descriptor, uint64_t offset, void *bytes, size_t capacity,
                        size_t *count) {
    OVERLAPPED place = at_offset(offset);
    DWORD got = 0;
    bool read = ReadFile((HANDLE)descriptor, bytes, transfer_size(capacity), &got, &place);
    *count = read ? got : 0;
    return read || GetLastError() == ERROR_HANDLE_EOF ? 0 : amc_last_file_error();
}

int amc_descriptor_sync(intptr_t descriptor) {
    return FlushFileBuffers((HANDLE)descriptor) ? 0 : amc_last_file_error();
}

int amc_descriptor_close(intptr_t descriptor, bool inherited) {
    /* Closing alone releases the lock only when the system gets round to it. */
    OVERLAPPED place = at_offset(LOCKED_BYTE);
    if (!inherited) UnlockFileEx((HANDLE)descriptor, 0, 1, 0, &place);
    return CloseHandle((HANDLE)descriptor) ? 0 : amc_last_file_error();
}

/* A device or a pipe has no file number, so a hash of its name stands for one. */
static amc_path_target target_by_name(const amc_wide_path *path, amc_path_type type) {
    size_t size = wcslen(path->text) * sizeof *path->text;
    return (amc_path_target){type, UINT64_MAX, amc_hash_bytes(0, path->text, size)};
}

static int inspect_handle(HANDLE handle, const amc_wide_path *path, amc_path_target *target) {
    DWORD type = GetFileType(handle);
    if (type == FILE_TYPE_CHAR || type == FILE_TYPE_PIPE) {
        *target = target_by_name(path, type == FILE_TYPE_CHAR ? AMC_PATH_DEVICE : AMC_PATH_PIPE);
        return 0;
    }
    BY_HANDLE_FILE_INFORMATION facts;
    if (!GetFileInformationByHandle(handle, &facts)) return amc_last_file_error();
    *target = (amc_path_target){
        facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? AMC_PATH_FOLDER : AMC_PATH_FILE,
        facts.dwVolumeSerialNumber, (uint64_t)facts.nFileIndexHigh << 32 | facts.nFileIndexLow};
    return 0;
}

int amc_path_inspect(const char *path, amc_path_target *target) {
    amc_wide_path wide;
    int error = amc_wide_path_make(&wide, path);
    if (error) return error;
    /* Opening a pipe would use up the connection that its server offers. */
    if (wide.type != AMC_PATH_FILE) {
        *target = target_by_name(&wide, wide.type);
        return 0;
    }
    HANDLE handle;
    error = open_wide(&wide, 0, OPEN_EXISTING, &handle);
    if (error) return error;
    error = inspect_handle(handle, &wide, target);
    CloseHandle(handle);
    return error;
}

static int try_writing(const char *path, DWORD disposition) {
    HANDLE handle;
    int error = open_handle(path, GENERIC_WRITE, disposition, &handle);
    if (!error) CloseHandle(handle);
    return error;
}

int amc_path_check_writable(const char *path) {
    amc_path_target target;
    int error = amc_path_inspect(path, &target);
    return error || target.type != AMC_PATH_FILE ? error : try_writing(path, OPEN_EXISTING);
}

bool amc_path_is_in_use(const char *path) {
    HANDLE handle;
    uint64_t size;
    if (open_regular(path, &handle, &size) != 0) return false;
    bool in_use = !lock(handle, LOCKFILE_EXCLUSIVE_LOCK);
    amc_descriptor_close((intptr_t)handle, false);
    return in_use;
}

int amc_path_make_file(const char *path) {
    return try_writing(path, OPEN_ALWAYS);
}

/* Opening follows a link, where DeleteFileW would remove the link itself. */
void amc_path_remove_target(const char *path) {
    HANDLE handle;
    if (open_handle(path, DELETE, OPEN_EXISTING, &handle) != 0) return;
    /* The first way frees the name at once, even while a virus scanner has the file open. Only some
     * file systems have it. */
    DWORD at_once = FILE_DISPOSITION_FLAG_DELETE | FILE_DISPOSITION_FLAG_POSIX_SEMANTICS;
    FILE_DISPOSITION_INFO on_close = {TRUE};
    if (!SetFileInformationByHandle(handle, DISPOSITION_INFO_EX, &at_once, sizeof at_once))
        SetFileInformationByHandle(handle, FileDispositionInfo, &on_close, sizeof on_close);
    CloseHandle(handle);
}

int amc_path_remove(const char *path) {
    amc_wide_path wide;
    int error = amc_wide_path_make(&wide, path);
    if (error) return error;
    return DeleteFileW(wide.text) ? 0 : amc_last_file_error();
}

/* Windows refuses to replace a file while it is open, as it may briefly be to a reader or a virus
 * scanner. So this keeps trying, for about a second. */
int amc_path_replace(const char *from, const char *to) {
    amc_wide_path wide_from, wide_to;
    int error = amc_wide_path_make(&wide_from, from);
    if (!error) error = amc_wide_path_make(&wide_to, to);
    if (error) return error;
    for (int tries = 1;; tries++) {
        if (MoveFileExW(wide_from.text, wide_to.text,
                        MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH))
            return 0;
        error = amc_last_file_error();
        if ((error != EACCES && error != AMC_FILE_IN_USE) || tries == 100) return error;
        Sleep(10);
    }
}

char *amc_path_last_separator(char *path) {
    char *last = NULL;
    for (char *next = path; (next = strpbrk(next, "/\\")); next++) last = next;
    return last;
}

int amc_folder_make(const char *path) {
    amc_wide_path wide;
    int error = amc_wide_path_make(&wide, path);
    if (error) return error;
    bool exists = CreateDirectoryW(wide.text, NULL) || GetLastError() == ERROR_ALREADY_EXISTS;
    return exists ? 0 : amc_last_file_error();
}

/* Windows has no call for this. amc_path_replace writes through to the disk instead. */
void amc_folder_sync(const char *path) {
    (void)path;
}

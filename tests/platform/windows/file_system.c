#include "platform/file_system.h"

#include "wide.h"

#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <sys/stat.h>

static wchar_t temporary[MAX_PATH + 1], wide_folder[2 * MAX_PATH];

static void remove_tree(const wchar_t *folder) {
    wchar_t path[WIDE_CAPACITY];
    swprintf(path, WIDE_CAPACITY, L"%ls\\*", folder);
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(path, &entry);
    for (bool more = search != INVALID_HANDLE_VALUE; more; more = FindNextFileW(search, &entry)) {
        swprintf(path, WIDE_CAPACITY, L"%ls\\%ls", folder, entry.cFileName);
        if (!(entry.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY))
            DeleteFileW(path);
        else if (wcscmp(entry.cFileName, L".") != 0 && wcscmp(entry.cFileName, L"..") != 0)
            remove_tree(path);
    }
    FindClose(search);
    RemoveDirectoryW(folder);
}

static void remove_scratch_folder(void) {
    /* Windows does not remove a process's working folder. */
    SetCurrentDirectoryW(temporary);
    remove_tree(wide_folder);
}

const char *scratch_folder(void) {
    static char folder[1024];
    if (folder[0]) return folder;
    assert_true(GetTempPathW(MAX_PATH + 1, temporary));
    swprintf(wide_folder, 2 * MAX_PATH, L"%lsamc-test-%lu-%lu", temporary, GetCurrentProcessId(),
             GetTickCount());
    assert_true(CreateDirectoryW(wide_folder, NULL));
    atexit(remove_scratch_folder);
    assert_true(WideCharToMultiByte(CP_UTF8, 0, wide_folder, -1, folder, sizeof folder, 0, 0));
    return folder;
}

void enter_scratch_folder(void) {
    assert_true(SetCurrentDirectoryW(WIDE(scratch_folder())));
}

FILE *open_utf8(const char *path, const char *mode) {
    return _wfopen(WIDE(path), WIDE(mode));
}

void make_folder(const char *path) {
    assert_true(CreateDirectoryW(WIDE(path), NULL));
}

void make_hard_link(const char *target, const char *path) {
    assert_true(CreateHardLinkW(WIDE(path), WIDE(target), NULL));
}

static void move_under(FILE *stream, int descriptor) {
    assert_true(descriptor >= 0);
    fflush(stream);
    _dup2(descriptor, _fileno(stream));
    _close(descriptor);
}

int redirect_stream(FILE *stream, const char *path) {
    int saved = _dup(_fileno(stream));
    move_under(stream, _wopen(WIDE(path), _O_WRONLY | _O_CREAT | _O_TRUNC, _S_IREAD | _S_IWRITE));
    return saved;
}

void restore_stream(FILE *stream, int saved) {
    move_under(stream, saved);
}

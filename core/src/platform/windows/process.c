#include "platform/process.h"

#include "platform/windows/wide_path.h"

#include <amc/internal/system.h>

#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <string.h>
#include <windows.h>

/* This many UTF-16 units hold any line of the log. */
enum { LINE_UNITS = 2048 };

int64_t amc_process_id(void) {
    return GetCurrentProcessId();
}

/* A file's name has fewer than MAX_PATH units, and each takes up to three bytes in UTF-8. */
static char own_name[3 * MAX_PATH];

static BOOL CALLBACK find_own_name(INIT_ONCE *once, void *parameter, void **context) {
    (void)once;
    (void)parameter;
    (void)context;
    wchar_t path[AMC_WIDE_PATH_UNITS] = L"";
    GetModuleFileNameW(NULL, path, ARRAYSIZE(path));
    wchar_t *separator = wcsrchr(path, L'\\'), *name = separator ? separator + 1 : path;
    wchar_t *extension = wcsrchr(name, L'.');
    if (extension && _wcsicmp(extension, L".exe") == 0) *extension = L'\0';
    WideCharToMultiByte(CP_UTF8, 0, name, -1, own_name, sizeof own_name, NULL, NULL);
    return TRUE;
}

const char *amc_process_name(void) {
    static INIT_ONCE once = INIT_ONCE_STATIC_INIT;
    InitOnceExecuteOnce(&once, find_own_name, NULL, NULL);
    return own_name;
}

bool amc_read_variable(const char *name, char *value, size_t size) {
    wchar_t wide_name[MAX_PATH], wide[AMC_WIDE_PATH_UNITS];
    MultiByteToWideChar(CP_UTF8, 0, name, -1, wide_name, ARRAYSIZE(wide_name));
    return GetEnvironmentVariableW(wide_name, wide, ARRAYSIZE(wide)) > 0 &&
           WideCharToMultiByte(CP_UTF8, 0, wide, -1, value, (int)size, NULL, NULL) > 0;
}

bool amc_find_data_folder(char *path, size_t size) {
    return amc_read_variable("APPDATA", path, size);
}

/* A console would read bytes in its legacy code page. Returns false if stderr is no console. */
static bool print_on_console(const char *line) {
    int descriptor = _fileno(stderr);
    HANDLE console = descriptor >= 0 ? (HANDLE)_get_osfhandle(descriptor) : INVALID_HANDLE_VALUE;
    if (!GetConsoleMode(console, &(DWORD){0})) return false;
    wchar_t wide[LINE_UNITS + 1];
    int units = MultiByteToWideChar(CP_UTF8, 0, line, -1, wide, LINE_UNITS);
    if (!units) return false;
    wide[units - 1] = L'\r';
    wide[units] = L'\n';
    return WriteConsoleW(console, wide, (DWORD)units + 1, &(DWORD){0}, NULL);
}

/* The C library buffers a stderr that is a file or a pipe. */
void amc_print_on_stderr(const char *line) {
    _lock_file(stderr);
    fflush(stderr);
    if (!print_on_console(line)) {
        fputs(line, stderr);
        fputc('\n', stderr);
        fflush(stderr);
    }
    _unlock_file(stderr);
}

/* Holding stdout keeps other threads' output out of the moment in which it leads nowhere. A program
 * without a console has no descriptor for it. */
void amc_call_silently(void (*function)(void)) {
    _lock_file(stdout);
    fflush(stdout);
    int own = _fileno(stdout);
    int saved = own >= 0 ? _dup(own) : -1;
    int nowhere = saved >= 0 ? _open("NUL", _O_WRONLY | _O_NOINHERIT) : -1;
    if (nowhere >= 0) _dup2(nowhere, own);

    function();

    fflush(stdout);
    if (nowhere >= 0) {
        _dup2(saved, own);
        _close(nowhere);
    }
    if (saved >= 0) _close(saved);
    _unlock_file(stdout);
}

const char *amc_video_drivers(void) {
    return NULL;
}

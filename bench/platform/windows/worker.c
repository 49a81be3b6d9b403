#include "platform/worker.h"

#include "platform/windows/quoting.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

/* A worker inherits the handle of the shared block, and finds its value in this variable. */
static const char HANDLE_VARIABLE[] = "AMC_WORKER_MEMORY";

/* No path or command line is longer than this many UTF-16 units. */
enum { LONGEST_COMMAND = 32768 };

/* The C library exits with the first status after abort. The second is this file's own. */
enum { STATUS_ABORTED = 3, STATUS_KILLED = 137 };

/* The codes of exceptions begin here. */
static const DWORD FIRST_EXCEPTION = 0x40000000;

static HANDLE memory, worker, job;
static bool is_worker;
static atomic_bool own_flag, *_Atomic interrupted_flag;

void *bench_share_memory(size_t size, bool *is_new) {
    const char *inherited = getenv(HANDLE_VARIABLE);
    is_worker = inherited != NULL;
    *is_new = !is_worker;
    SECURITY_ATTRIBUTES inheritable = {sizeof inheritable, NULL, TRUE};
    memory = is_worker ? (HANDLE)(uintptr_t)strtoull(inherited, NULL, 10)
                       : CreateFileMappingW(INVALID_HANDLE_VALUE, &inheritable, PAGE_READWRITE, 0,
                                            (DWORD)size, NULL);
    errno = ENOMEM;
    return memory ? MapViewOfFile(memory, FILE_MAP_WRITE, 0, 0, size) : NULL;
}

/* Closing the console ends the process all the same, once this has returned. */
static BOOL WINAPI note_interrupt(DWORD event) {
    (void)event;
    *interrupted_flag = true;
    return TRUE;
}

void bench_catch_interrupts(atomic_bool *flag) {
    interrupted_flag = flag ? flag : &own_flag;
    SetConsoleCtrlHandler(note_interrupt, TRUE);
}

bool bench_take_interrupt(void) {
    return atomic_exchange(&own_flag, false);
}

static _Noreturn void run_as_worker(void (*work)(const void *argument), const void *argument) {
    /* amc leaves an ignored signal alone, and would otherwise stop an Application for it. */
    signal(SIGINT, SIG_IGN);
    signal(SIGBREAK, SIG_IGN);
    work(argument);
    exit(0);
}

/* Windows ends a job's processes when its last handle is closed, as it is when the parent ends. */
static void tie_to_this_process(HANDLE process) {
    job = CreateJobObjectW(NULL, NULL);
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                       JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE};
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    AssignProcessToJobObject(job, process);
}

/* Returns zero, or an errno. A null `output` leaves the worker this process's stdout and stderr. */
static int start(const wchar_t *program, wchar_t *command, HANDLE input, HANDLE output) {
    STARTUPINFOW startup = {.cb = sizeof startup,
                            .dwFlags = STARTF_USESTDHANDLES,
                            .hStdInput = input,
                            .hStdOutput = output ? output : GetStdHandle(STD_OUTPUT_HANDLE),
                            .hStdError = output ? output : GetStdHandle(STD_ERROR_HANDLE)};
    /* The worker inherits this, so that a crash ends it and does not wait for a click. */
    SetErrorMode(SEM_NOGPFAULTERRORBOX);
    PROCESS_INFORMATION started;
    /* In a group of its own, the worker ignores Ctrl-C from its first moment. */
    if (!CreateProcessW(program, command, NULL, NULL, TRUE,
                        CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP, NULL, NULL, &startup,
                        &started)) {
        DWORD error = GetLastError();
        if (error == ERROR_FILE_NOT_FOUND || error == ERROR_PATH_NOT_FOUND) return ENOENT;
        return error == ERROR_ACCESS_DENIED ? EACCES : ENOEXEC;
    }
    worker = started.hProcess;
    tie_to_this_process(worker);
    ResumeThread(started.hThread);
    CloseHandle(started.hThread);
    return 0;
}

bool bench_worker_start(void (*work)(const void *argument), const void *argument,
                        atomic_bool *interrupted) {
    if (is_worker) run_as_worker(work, argument);
    bench_catch_interrupts(interrupted);

    char value[32];
    snprintf(value, sizeof value, "%llu", (unsigned long long)(uintptr_t)memory);
    bench_set_variable(HANDLE_VARIABLE, value);
    wchar_t program[LONGEST_COMMAND], command[LONGEST_COMMAND];
    GetModuleFileNameW(NULL, program, LONGEST_COMMAND);
    lstrcpynW(command, GetCommandLineW(), LONGEST_COMMAND);
    errno = start(program, command, GetStdHandle(STD_INPUT_HANDLE), NULL);
    return errno == 0;
}

static bool widen(const char *text, wchar_t wide[LONGEST_COMMAND]) {
    return MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, LONGEST_COMMAND) > 0;
}

static HANDLE open_inherited(const char *path, DWORD access, DWORD disposition) {
    wchar_t wide[LONGEST_COMMAND];
    SECURITY_ATTRIBUTES inheritable = {sizeof inheritable, NULL, TRUE};
    if (!widen(path, wide)) return INVALID_HANDLE_VALUE;
    return CreateFileW(wide, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                       &inheritable, disposition, FILE_ATTRIBUTE_NORMAL, NULL);
}

/* Windows would run a batch file through its shell. */
static bool is_batch_file(const char *name) {
    const char *extension = strrchr(name, '.');
    return extension &&
           (_strnicmp(extension, ".bat", 4) == 0 || _strnicmp(extension, ".cmd", 4) == 0);
}

int bench_worker_run(char *const *command, const char *output) {
    static char line[3 * LONGEST_COMMAND];
    char *end = line;
    for (char *const *word = command; *word; word++) {
        if (2 * strlen(*word) + 4 > (size_t)(line + sizeof line - end)) return E2BIG;
        if (end > line) *end++ = ' ';
        end = bench_add_quoted(end, *word);
    }
    *end = '\0';
    wchar_t wide[LONGEST_COMMAND];
    if (!widen(line, wide)) return E2BIG;
    if (is_batch_file(command[0])) return ENOEXEC;

    HANDLE nothing = open_inherited("NUL", GENERIC_READ, OPEN_EXISTING);
    HANDLE file = output ? open_inherited(output, GENERIC_WRITE, CREATE_ALWAYS) : NULL;
    int error = file == INVALID_HANDLE_VALUE ? EIO : start(NULL, wide, nothing, file);
    CloseHandle(nothing);
    if (file) CloseHandle(file);
    return error;
}

bool bench_set_variable(const char *name, const char *value) {
    wchar_t wide_name[LONGEST_COMMAND], wide_value[LONGEST_COMMAND];
    return widen(name, wide_name) && widen(value, wide_value) &&
           SetEnvironmentVariableW(wide_name, wide_value);
}

bool bench_worker_await(double seconds, bench_worker_end *end) {
    if (WaitForSingleObject(worker, (DWORD)(seconds * 1000 + 0.5)) == WAIT_TIMEOUT) return false;
    DWORD status = 1;
    GetExitCodeProcess(worker, &status);
    CloseHandle(worker);
    CloseHandle(job);
    *end = (bench_worker_end){-1};
    if (status == STATUS_ABORTED || status == STATUS_KILLED) {
        snprintf(end->death, sizeof end->death, status == STATUS_KILLED ? "Killed" : "Aborted");
    } else if (status >= FIRST_EXCEPTION && status != (DWORD)-1) {
        snprintf(end->death, sizeof end->death, "exception 0x%08lX", status);
    } else {
        end->status = (int)status;
    }
    return true;
}

void bench_worker_kill(void) {
    TerminateProcess(worker, STATUS_KILLED);
}

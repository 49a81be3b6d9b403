#include "platform/worker.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

/* A worker inherits the handle of the shared block, and finds its value in this variable. */
static const char HANDLE_VARIABLE[] = "AMC_WORKER_MEMORY";

/* No path or command line is longer than this many UTF-16 units. */
enum { LONGEST_COMMAND = 32768 };

/* The C library exits with the first status after abort. The second is this file's own. */
enum { STATUS_ABORTED = 3, STATUS_KILLED = 137 };

static HANDLE memory, worker;
static bool is_worker;
static atomic_bool *_Atomic interrupted_flag;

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

static _Noreturn void run_as_worker(void (*work)(const void *argument), const void *argument) {
    /* amc leaves an ignored signal alone, and would otherwise stop an Application for it. */
    signal(SIGINT, SIG_IGN);
    signal(SIGBREAK, SIG_IGN);
    /* A crash must end the worker, and not wait for a click in a dialog. */
    SetErrorMode(SEM_NOGPFAULTERRORBOX);
    work(argument);
    exit(0);
}

/* Windows ends a job's processes when its last handle is closed, as it is when the parent ends. */
static void tie_to_this_process(HANDLE process) {
    HANDLE job = CreateJobObjectW(NULL, NULL);
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                       JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE};
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    AssignProcessToJobObject(job, process);
}

bool bench_worker_start(void (*work)(const void *argument), const void *argument,
                        atomic_bool *interrupted) {
    if (is_worker) run_as_worker(work, argument);
    interrupted_flag = interrupted;
    SetConsoleCtrlHandler(note_interrupt, TRUE);

    char value[32];
    snprintf(value, sizeof value, "%llu", (unsigned long long)(uintptr_t)memory);
    SetEnvironmentVariableA(HANDLE_VARIABLE, value);
    wchar_t program[LONGEST_COMMAND], command[LONGEST_COMMAND];
    GetModuleFileNameW(NULL, program, LONGEST_COMMAND);
    lstrcpynW(command, GetCommandLineW(), LONGEST_COMMAND);
    STARTUPINFOW startup = {.cb = sizeof startup,
                            .dwFlags = STARTF_USESTDHANDLES,
                            .hStdInput = GetStdHandle(STD_INPUT_HANDLE),
                            .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
                            .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
    PROCESS_INFORMATION started;
    errno = EAGAIN;
    /* In a group of its own, the worker ignores Ctrl-C from its first moment. */
    if (!CreateProcessW(program, command, NULL, NULL, TRUE,
                        CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP, NULL, NULL, &startup,
                        &started))
        return false;
    worker = started.hProcess;
    tie_to_this_process(worker);
    ResumeThread(started.hThread);
    CloseHandle(started.hThread);
    return true;
}

bool bench_worker_await(bench_worker_end *end) {
    if (WaitForSingleObject(worker, 1000) == WAIT_TIMEOUT) return false;
    DWORD status = 1;
    GetExitCodeProcess(worker, &status);
    *end = (bench_worker_end){.succeeded = status == 0};
    if (status == STATUS_ABORTED || status == STATUS_KILLED) {
        snprintf(end->death, sizeof end->death, status == STATUS_KILLED ? "Killed" : "Aborted");
    } else if (status > 0xFF) {
        snprintf(end->death, sizeof end->death, "exception 0x%08lX", status);
    }
    return true;
}

void bench_worker_kill(void) {
    TerminateProcess(worker, STATUS_KILLED);
}

#include "platform/child.h"

#include "wide.h"

#include <string.h>

static SECURITY_ATTRIBUTES inherited = {sizeof inherited, NULL, TRUE};

/* Adds a word in quotes. The C runtime takes backslashes literally unless a quote follows them, so
 * only those are doubled. */
static char *add_quoted(char *end, const char *word) {
    *end++ = '"';
    for (; *word; word++) {
        char after_backslashes = word[strspn(word, "\\")];
        if (*word == '"' || (*word == '\\' && (after_backslashes == '"' || !after_backslashes)))
            *end++ = '\\';
        *end++ = *word;
    }
    *end++ = '"';
    return end;
}

static HANDLE pipe_holding(const char *text) {
    HANDLE reading, writing;
    DWORD size = (DWORD)strlen(text), written;
    assert_true(CreatePipe(&reading, &writing, &inherited, 4096));
    assert_true(size == 0 || WriteFile(writing, text, size, &written, NULL));
    CloseHandle(writing);
    return reading;
}

static HANDLE create(const char *path) {
    HANDLE file = CreateFileW(WIDE(path), GENERIC_WRITE, FILE_SHARE_READ, &inherited, CREATE_ALWAYS,
                              FILE_ATTRIBUTE_NORMAL, NULL);
    assert_true(file != INVALID_HANDLE_VALUE);
    return file;
}

/* Windows ends the processes of this job when its handle is closed, as this process ends. */
static HANDLE job_of_children(void) {
    static HANDLE job;
    if (job) return job;
    job = CreateJobObjectW(NULL, NULL);
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                       JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE};
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    return job;
}

child_process child_start(const child_desc *desc) {
    char line[WIDE_CAPACITY], *end = line;
    for (const char *const *word = desc->argv; *word; word++) {
        assert_true(end + 2 * strlen(*word) + 4 < line + sizeof line);
        if (end > line) *end++ = ' ';
        end = add_quoted(end, *word);
    }
    *end = '\0';

    STARTUPINFOW startup = {.cb = sizeof startup,
                            .dwFlags = STARTF_USESTDHANDLES,
                            .hStdInput = pipe_holding(desc->input),
                            .hStdOutput = create(desc->out_path),
                            .hStdError = create(desc->err_path)};
    PROCESS_INFORMATION started;
    if (!CreateProcessW(NULL, WIDE(line), NULL, NULL, TRUE, 0, NULL, NULL, &startup, &started))
        fail_msg("cannot start %s: error %lu", line, GetLastError());
    AssignProcessToJobObject(job_of_children(), started.hProcess);
    HANDLE used[] = {startup.hStdInput, startup.hStdOutput, startup.hStdError, started.hThread};
    for (size_t i = 0; i < 4; i++) CloseHandle(used[i]);
    return (child_process)started.hProcess;
}

bool child_has_ended(child_process child) {
    return WaitForSingleObject((HANDLE)child, 0) == WAIT_OBJECT_0;
}

int child_wait(child_process child) {
    DWORD status;
    assert_int_equal(WaitForSingleObject((HANDLE)child, INFINITE), WAIT_OBJECT_0);
    assert_true(GetExitCodeProcess((HANDLE)child, &status));
    CloseHandle((HANDLE)child);
    return (int)status;
}

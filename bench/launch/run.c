/* This file starts one run of the program, follows its status, and says why a program is unfit. */
#include "launcher.h"

#include "platform/clocks.h"
#include "platform/terminal.h"
#include "platform/worker.h"

#include <amc/log.h>

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* This is the version of the orders and the status that the tools speak. */
enum { PROTOCOL = 2 };

/* The status is read more and more seldom, between these intervals in seconds. */
static const double SHORTEST_POLL = 0.001, LONGEST_POLL = 0.02;

typedef struct run {
    launcher *launcher;
    const launch_desc *desc;
    launch result;

    /* The next line of the status begins at `offset`. */
    FILE *status;
    long offset;
    /* These say which lines have come. `protocol` is zero until the greeting has. */
    long protocol;
    char release[32];
    bool lacks_arguments, is_described, is_opening, has_opened_another, has_told_of_crash;

    /* The program last showed progress so many seconds ago. */
    double silence;
    bool shows_progress, has_shown_progress;
} run;

static void show_progress(run *self, long percent) {
    if (!self->shows_progress) return;
    fprintf(stderr, "\r\033[K%s: %ld%%", self->desc->label, percent);
    self->has_shown_progress = true;
}

static void note_progress(run *self) {
    self->result.longest_silence = fmax(self->result.longest_silence, self->silence);
    self->silence = 0;
    *self->result.place = '\0';
}

/* These two read the start of a text, and move it past that. */

static long take_number(char **text) {
    return strtol(*text, text, 10);
}

static uint64_t take_frame(char **text) {
    return strtoull(*text, text, 10);
}

static void copy_rest(char *to, size_t size, const char *rest) {
    snprintf(to, size, "%s", rest + (*rest == ' '));
}

static void read_line(run *self, const char *word, char *rest) {
    launch *result = &self->result;
    /* While a tick's crash is being recorded, the frames and the watchdog go on. */
    if (self->has_told_of_crash) return;
    if (strcmp(word, "hello") == 0) {
        self->protocol = take_number(&rest);
        copy_rest(self->release, sizeof self->release, rest);
    } else if (strcmp(word, "no-arguments") == 0) {
        self->lacks_arguments = true;
    } else if (strcmp(word, "described") == 0) {
        self->is_described = true;
    } else if (strcmp(word, "opening") == 0) {
        self->is_opening = true;
        result->is_replay = take_number(&rest);
        note_progress(self);
    } else if (strcmp(word, "open") == 0) {
        result->width = (int)take_number(&rest);
        result->height = (int)take_number(&rest);
        note_progress(self);
    } else if (strcmp(word, "alive") == 0) {
        result->frame = take_frame(&rest);
        show_progress(self, take_number(&rest));
        note_progress(self);
    } else if (strcmp(word, "stuck") == 0 || strcmp(word, "crash") == 0) {
        self->has_told_of_crash = strcmp(word, "crash") == 0;
        result->frame = take_frame(&rest);
        copy_rest(result->place, sizeof result->place, rest);
    } else if (strcmp(word, "error") == 0) {
        result->error_frame = take_frame(&rest);
        copy_rest(result->error, sizeof result->error, rest);
    } else if (strcmp(word, "closed") == 0) {
        result->has_closed = true;
        result->frame = take_frame(&rest);
        result->was_stopped = take_number(&rest);
        result->has_diverged = take_number(&rest);
        result->has_failed = take_number(&rest);
        note_progress(self);
        copy_rest(result->place, sizeof result->place, "after closing");
    } else if (strcmp(word, "another") == 0) {
        self->has_opened_another = true;
    } else if (self->desc->read_line) {
        self->desc->read_line(self->desc->user, word, rest);
    }
}

/* A line without its end is still being written, and is read again the next time. */
static void read_status(run *self) {
    if (!self->status) {
        char path[BENCH_PATH_SIZE];
        launcher_path(self->launcher, "status", path);
        self->status = bench_open_file(path, "rb");
    }
    if (!self->status || fseek(self->status, self->offset, SEEK_SET) != 0) return;
    for (char line[STATUS_LINE_SIZE]; fgets(line, sizeof line, self->status);) {
        char *end = strchr(line, '\n'), *rest = line + strcspn(line, " \n");
        if (!end) return;
        self->offset += (long)(end + 1 - line);
        *end = '\0';
        if (*rest) *rest++ = '\0';
        read_line(self, line, rest);
    }
}

static void ask_to_stop(launcher *owner) {
    char path[BENCH_PATH_SIZE];
    launcher_path(owner, "stop", path);
    FILE *file = bench_open_file(path, "wb");
    if (file) fclose(file);
    owner->interrupted = true;
}

/* Returns whether there is no point in waiting for the process, and if so sets how the run ended.
 */
static bool is_to_be_killed(run *self) {
    launcher *owner = self->launcher;
    if (bench_take_interrupt()) {
        if (owner->interrupted || !self->is_opening) self->result.end = LAUNCH_ABANDONED;
        ask_to_stop(owner);
    }
    double patience = self->is_opening ? self->desc->patience : owner->timeout;
    if (patience > 0 && self->silence > patience) self->result.end = LAUNCH_HUNG;
    return self->result.end != LAUNCH_ENDED || self->lacks_arguments || self->is_described ||
           (self->protocol && self->protocol != PROTOCOL) ||
           (self->result.has_closed && self->has_opened_another);
}

static void follow(run *self) {
    bench_worker_end end;
    for (double poll = SHORTEST_POLL; !bench_worker_await(poll, &end);) {
        /* This counts the time that was asked for, so that a suspend is not taken for a hang. */
        self->silence += poll;
        poll = fmin(1.1 * poll, LONGEST_POLL);
        read_status(self);
        if (!is_to_be_killed(self)) continue;
        bench_worker_kill();
        while (!bench_worker_await(SHORTEST_POLL, &end)) continue;
        self->result.status = self->result.has_failed;
        return;
    }
    read_status(self);
    /* A slow frame may have been reported as stuck, which says nothing of where the process ended.
     */
    if (!self->has_told_of_crash && !self->result.has_closed) *self->result.place = '\0';
    self->result.status = end.status;
    memcpy(self->result.death, end.death, sizeof end.death);
}

/* Logs why the tool cannot work on the program, if that is so. */
static bool is_unfit(const run *self) {
    const launch *result = &self->result;
    const char *tool = self->launcher->tool, *program = self->launcher->command[0];
    char ending[128];
    if (result->end == LAUNCH_HUNG) {
        snprintf(ending, sizeof ending, "ran for the %g s of --timeout", self->launcher->timeout);
    } else if (*result->death) {
        snprintf(ending, sizeof ending, "died (%s)", result->death);
    } else {
        snprintf(ending, sizeof ending, "ended with status %d", result->status);
    }

    if (!self->protocol) {
        amc_log(AMC_LOG_ERROR,
                "%s: %s is not built on amc, or never got as far as calling it: it %s", tool,
                program, ending);
    } else if (self->protocol != PROTOCOL) {
        amc_log(AMC_LOG_ERROR, "%s: %s is built on amc %s; use the %s of that release", tool,
                program, self->release, tool);
    } else if (self->lacks_arguments) {
        amc_log(AMC_LOG_ERROR,
                "%s: %s does not pass its arguments to amc; set argc and argv in its amc_app_desc",
                tool, program);
    } else if (self->desc->only_describes ? !self->is_described : !self->is_opening) {
        amc_log(AMC_LOG_ERROR, "%s: %s %s before it opened an Application", tool, program, ending);
    } else {
        return false;
    }
    return true;
}

static void explain_failed_start(const launcher *self, int error) {
    const char *program = self->command[0];
    if (error != ENOENT) {
        amc_log(AMC_LOG_ERROR, "%s: cannot run %s: %s", self->tool, program, strerror(error));
    } else if (!strchr(program, '/') && bench_identify_path(program).is_regular) {
        amc_log(AMC_LOG_ERROR, "%s: the program %s was not found in PATH; write ./%s", self->tool,
                program, program);
    } else {
        amc_log(AMC_LOG_ERROR, "%s: the program %s was not found", self->tool, program);
    }
}

/* Ends the orders, and clears away what the last run wrote. */
static bool prepare(launcher *self) {
    bool written = self->orders && !ferror(self->orders);
    if (self->orders && fclose(self->orders) != 0) written = false;
    self->orders = NULL;
    if (!written) {
        amc_log(AMC_LOG_ERROR, "%s: cannot write in %s: %s", self->tool, self->folder,
                strerror(errno));
    }
    char path[BENCH_PATH_SIZE];
    launcher_path(self, "status", path);
    bench_remove_target(path);
    launcher_path(self, "report", path);
    bench_remove_target(path);
    return written;
}

launch launcher_run(launcher *self, const launch_desc *desc) {
    if (!prepare(self)) return (launch){LAUNCH_FAILED};
    fflush(stdout);
    int error = bench_worker_run(self->command, desc->output);
    if (error) {
        explain_failed_start(self, error);
        return (launch){LAUNCH_UNFIT};
    }

    run state = {self, desc, .shows_progress = desc->label && bench_stderr_is_terminal()};
    follow(&state);
    if (state.status) fclose(state.status);
    if (state.has_shown_progress) fputs("\r\033[K", stderr);
    if (state.result.end != LAUNCH_ABANDONED && is_unfit(&state)) state.result.end = LAUNCH_UNFIT;
    return state.result;
}

#include "sweep.h"

#include "support/allocations.h"
#include "support/files.h"

#include <stdio.h>
#include <string.h>

typedef struct outcome {
    int exit_status;
    amc_status status;
    int initialized, cleaned;
    char first_error[1024];
} outcome;

static outcome now;

void sweep_count_initialize(amc_control self) {
    (void)self;
    now.initialized++;
}

void sweep_count_cleanup(amc_control self) {
    (void)self;
    now.cleaned++;
}

static void keep_first_error(amc_log_level level, const char *line, void *user) {
    (void)user;
    if (level != AMC_LOG_NOTE && !now.first_error[0])
        snprintf(now.first_error, sizeof now.first_error, "%s", line);
}

static void keep_status(void *user) {
    (void)user;
    now.status = amc_app_status();
}

static void run(const amc_app_desc *desc) {
    now = (outcome){0};
    now.exit_status = driven_run(desc);
}

static const char *fault_in(const outcome *clean, int64_t leaked) {
    if (leaked) return "a block leaked";
    if (now.initialized != now.cleaned) return "a Control was not cleaned up once";
    if (now.first_error[0])
        return strstr(now.first_error, "memory") ? NULL : "the error does not name the cause";
    bool same = !now.exit_status && now.status.frames == clean->status.frames &&
                now.status.state_hash == clean->status.state_hash &&
                now.status.sprites == clean->status.sprites && now.cleaned == clean->cleaned;
    return same ? NULL : "the run changed, without an error";
}

void sweep_allocations(amc_app_desc desc) {
    desc.cleanup = keep_status;
    amc_log_set_hook(keep_first_error, NULL);
    run(&desc);
    const outcome clean = now;
    assert_string_equal(clean.first_error, "");
    assert_int_equal(clean.exit_status, 0);

    int faults = 0;
    for (int and_later = 0; and_later < 2; and_later++) {
        for (int64_t nth = 1, failed = 1; failed; nth++) {
            int64_t live = allocations_live();
            allocations_fail_nth(nth, and_later);
            run(&desc);
            failed = allocations_failed();
            allocations_fail_nth(0, false);
            assert_true(failed || nth > 1);

            const char *fault = fault_in(&clean, allocations_live() - live);
            if (!fault) continue;
            faults++;
            print_error("allocation %lld%s: %s; the first error: %s\n", (long long)nth,
                        and_later ? " and later" : "", fault, now.first_error);
        }
    }
    assert_int_equal(faults, 0);
}

void sweep_replay(amc_app_desc desc) {
    amc_app_desc live = desc;
    live.settings.record = desc.settings.replay = scratch_path("run.amcr");
    assert_int_equal(driven_run(&live), 0);
    sweep_allocations(desc);
}

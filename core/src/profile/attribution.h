/* The attribution finds out what took the time of each turn of one loop, and keeps the worst turns.
 * It costs a clock reading wherever one hook follows another of a different name, so a timeline has
 * one only if there is a report, a trace or a tool to read it.
 *
 * A turn is cut into *stretches* at each change of phase or of hook. A stretch is work, less any
 * time for which the thread was off its core. The thread's CPU clock shows that time, but is forty
 * times as slow to read as the wall clock. So it is read only at the end of a stretch, and only if
 * the last reading is some time ago, as it always is after a long stretch.
 *
 * A cause is ranked by its *excess*: its time, less most of its usual time. So in a spike the cause
 * that grew comes first, and in an ordinary turn the largest does. */
#ifndef AMC_PROFILE_ATTRIBUTION_H
#define AMC_PROFILE_ATTRIBUTION_H

#include "base/time_source.h"
#include "profile/measures.h"
#include "profile/trace.h"
#include "profile/worst.h"

/* A site is one hook of one thing. */
typedef struct amc_site {
    amc_subject subject;
    amc_hook hook;
    /* Names are told apart by their address. This is null outside any hook. */
    const char *name;
    amc_owners owners;
} amc_site;

/* This is a turn's time off its core for one reason. The cause has the sum, and the place of the
 * longest gap. */
typedef struct amc_absence {
    amc_cause cause;
    amc_time longest;
} amc_absence;

typedef struct amc_attribution {
    const amc_time_source *time;
    amc_timer_table *timers;
    /* This is null without --trace. */
    amc_trace_track *track;

    /* These describe the running stretch. Any thread may read the atomic ones, to learn where
     * the loop is. The phase is the whole turn's measure between turns. */
    _Atomic amc_measure phase;
    amc_timer *_Atomic timer;
    amc_site site;
    amc_time since;
    /* While a shared timer runs, this is a copy of the site's name, which may not last. */
    _Atomic char shared_name[AMC_CAUSE_NAME_SIZE];

    /* The thread's usage was last read at `read_at`. */
    amc_thread_usage usage;
    amc_time read_at;

    /* These gather the running turn. `own_work` is each phase's work outside any hook. */
    amc_turn turn;
    amc_time own_work[AMC_MEASURES];
    amc_absence preempted, blocked;
    amc_timer *first_zone;

    amc_time usual_own_work[AMC_MEASURES], usual_blocked;
    /* These cover the turns since the start, or since the last reset. */
    amc_histogram cpu, time_blocked;
    amc_worst_turns worst;
} amc_attribution;

/* Starts a turn, in its first phase. */
void amc_attribution_begin(amc_attribution *self, amc_measure phase, amc_time now);

/* Ends the running stretch, and starts one that is in this phase and in no hook. */
void amc_attribution_enter(amc_attribution *self, amc_measure phase, amc_time now);

/* Counts the time that follows towards a site, or towards no hook if its name is null. */
void amc_attribution_run(amc_attribution *self, amc_site site);

/* Gives the true name of the running hook, or "" outside any. Any thread may call this, and gets a
 * whole name if the loop is stuck. */
void amc_attribution_name(const amc_attribution *self, char name[AMC_CAUSE_NAME_SIZE]);

/* Notes a zone that has just ended, and that took `own_time` outside the zones inside it. */
void amc_attribution_add_zone(amc_attribution *self, amc_timer *zone, amc_time own_time);

/* Notes that the running tick began `late`, and spent `wait` of that in this way. */
void amc_attribution_add_wait(amc_attribution *self, amc_activity activity, amc_time late,
                              amc_time wait);

/* Ends a turn that took `wall`, once its last stretch has ended and before its timers take their
 * samples. Unless `counts` is set, the turn is forgotten. Returns its time on a core. */
amc_time amc_attribution_end(amc_attribution *self, uint64_t number, amc_time wall, bool counts);

#endif

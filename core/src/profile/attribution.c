#include "profile/attribution.h"

#include <string.h>

/* Within a turn, the CPU clock is read at most once in this many nanoseconds. A gap that it shows
 * may then lie so far before the stretch that has just ended, and a shorter gap counts as work. */
static const amc_time USAGE_PERIOD = 200000;

/* A hook's stretch gets a span in the trace if it is this many nanoseconds long. One of a shared
 * timer then also counts as a cause of its own. */
static const amc_time NOTABLE_STRETCH = 50000;

/* A cause's usual time falls at once, but takes about this many turns to rise. So a spike, or a
 * long first turn, does not hide the next one. */
enum { TURNS_TO_RISE = 32 };

static amc_measure phase_of(const amc_attribution *self) {
    return atomic_load_explicit(&self->phase, memory_order_relaxed);
}

static amc_timer *timer_of(const amc_attribution *self) {
    return atomic_load_explicit(&self->timer, memory_order_relaxed);
}

static void copy_name(char to[AMC_CAUSE_NAME_SIZE], const char *name) {
    size_t length = strlen(name);
    if (length >= AMC_CAUSE_NAME_SIZE) length = AMC_CAUSE_NAME_SIZE - 1;
    memcpy(to, name, length);
    to[length] = '\0';
}

void amc_attribution_name(const amc_attribution *self, char name[AMC_CAUSE_NAME_SIZE]) {
    const amc_timer *timer = amc_timer_at(&self->timer);
    copy_name(name, timer ? timer->name : "");
    /* The last byte of `shared_name` is always zero. */
    for (size_t i = 0; timer && timer->is_shared && (i == 0 || name[i - 1]); i++)
        name[i] = atomic_load_explicit(&self->shared_name[i], memory_order_relaxed);
}

static void keep_shared_name(amc_attribution *self, const char *name) {
    for (size_t i = 0; i < AMC_CAUSE_NAME_SIZE - 1 && (i == 0 || name[i - 1]); i++)
        atomic_store_explicit(&self->shared_name[i], name[i], memory_order_relaxed);
}

static void place_at_running_stretch(const amc_attribution *self, amc_cause *cause) {
    cause->phase = phase_of(self);
    cause->hook = timer_of(self);
    cause->zone = NULL;
    cause->owners = self->site.owners;
    amc_attribution_name(self, cause->name);
}

static void read_usage(amc_attribution *self, amc_time now) {
    self->usage = self->time->usage(self->time);
    self->read_at = now;
}

/* Reads the thread's usage if that is due, and returns how long the thread has been off its core
 * since the reading before, and why. */
static amc_time read_gap(amc_attribution *self, amc_time now, amc_activity *activity) {
    if (now - self->read_at < USAGE_PERIOD) return 0;
    amc_thread_usage before = self->usage;
    amc_time elapsed = now - self->read_at;
    read_usage(self, now);
    amc_time gap = elapsed - (self->usage.cpu - before.cpu);
    *activity = self->usage.waits < 0               ? AMC_ACTIVITY_OFF_CORE
                : self->usage.waits != before.waits ? AMC_ACTIVITY_BLOCKED
                                                    : AMC_ACTIVITY_PREEMPTED;
    return gap > USAGE_PERIOD + self->usage.cpu_step ? gap : 0;
}

static void add_absence(amc_attribution *self, amc_activity activity, amc_time gap) {
    amc_absence *absence = activity == AMC_ACTIVITY_PREEMPTED ? &self->preempted : &self->blocked;
    absence->cause.activity = activity;
    absence->cause.excess = absence->cause.time += gap;
    if (gap <= absence->longest) return;
    absence->longest = gap;
    place_at_running_stretch(self, &absence->cause);
}

static void add_hook_work(amc_attribution *self, amc_timer *timer, amc_time work) {
    if (timer->is_shared && work >= NOTABLE_STRETCH) {
        amc_cause *cause = amc_turn_add_cause(&self->turn, work);
        if (!cause) return;
        *cause = (amc_cause){AMC_ACTIVITY_WORK, work, work};
        place_at_running_stretch(self, cause);
        return;
    }
    amc_timer_share *share = &timer->share;
    share->work += work;
    if (work < share->longest) return;
    share->longest = work;
    share->phase = phase_of(self);
    share->owners = self->site.owners;
}

static void end_stretch(amc_attribution *self, amc_time now) {
    amc_time began_at = self->since, wall = now - began_at;
    self->since = now;
    /* The wait for ticks is no part of a frame's time, and must not be taken for a later gap's
     * reason. */
    if (phase_of(self) == AMC_MEASURE_TICK_WAIT) {
        read_usage(self, now);
        return;
    }
    amc_activity activity = AMC_ACTIVITY_WORK;
    amc_time gap = read_gap(self, now, &activity);
    if (gap > wall) gap = wall;
    if (gap) add_absence(self, activity, gap);

    amc_timer *timer = timer_of(self);
    if (!timer) {
        self->own_work[phase_of(self)] += wall - gap;
        return;
    }
    amc_timer_table_add(self->timers, timer, wall);
    add_hook_work(self, timer, wall - gap);
    if (self->track && wall >= NOTABLE_STRETCH) {
        char name[AMC_CAUSE_NAME_SIZE];
        amc_attribution_name(self, name);
        amc_trace_add(self->track, (amc_span){AMC_SPAN_HOOK, name, began_at, now, .cpu = wall - gap,
                                              .hook = timer});
    }
}

static void begin_stretch(amc_attribution *self, amc_site site) {
    amc_timer *timer =
        site.name ? amc_timer_table_find(self->timers, site.subject, site.hook, site.name) : NULL;
    if (timer && timer->is_shared) keep_shared_name(self, *site.name ? site.name : AMC_UNNAMED);
    self->site = site;
    atomic_store_explicit(&self->timer, timer, memory_order_release);
}

void amc_attribution_begin(amc_attribution *self, amc_measure phase, amc_time now) {
    read_usage(self, now);
    self->since = self->turn.began_at = now;
    atomic_store_explicit(&self->phase, phase, memory_order_relaxed);
}

void amc_attribution_enter(amc_attribution *self, amc_measure phase, amc_time now) {
    end_stretch(self, now);
    begin_stretch(self, (amc_site){0});
    atomic_store_explicit(&self->phase, phase, memory_order_relaxed);
}

void amc_attribution_run(amc_attribution *self, amc_site site) {
    amc_site *running = &self->site;
    /* A Control without a name is known only by its Controlee, so it shares no stretch. */
    bool is_unnamed = site.name && !*site.name;
    if (site.name != running->name || site.hook != running->hook ||
        (is_unnamed && site.owners.controlee != running->owners.controlee)) {
        end_stretch(self, amc_now(self->time));
        begin_stretch(self, site);
        return;
    }
    if (site.owners.manager != running->owners.manager) running->owners.manager = 0;
    if (site.owners.controlee != running->owners.controlee) running->owners.controlee = 0;
}

void amc_attribution_add_zone(amc_attribution *self, amc_timer *zone, amc_time own_time) {
    amc_timer_share *share = &zone->share;
    share->work += own_time;
    if (own_time >= share->longest) {
        share->longest = own_time;
        share->phase = phase_of(self);
        share->within = timer_of(self);
    }
    if (share->is_listed) return;
    share->is_listed = true;
    share->next_listed = self->first_zone;
    self->first_zone = zone;
}

void amc_attribution_add_wait(amc_attribution *self, amc_activity activity, amc_time late,
                              amc_time wait) {
    self->turn.late = late;
    self->turn.wait = wait;
    amc_cause *cause = wait >= USAGE_PERIOD ? amc_turn_add_cause(&self->turn, wait) : NULL;
    if (cause) *cause = (amc_cause){activity, wait, wait, AMC_MEASURE_TICK_LATE};
}

/* Returns the excess of a cause's time, and updates its usual time. */
static amc_time take_excess(amc_time time, amc_time *usual) {
    amc_time excess = time - *usual * 9 / 10;
    *usual = time < *usual ? time : *usual + (time - *usual) / TURNS_TO_RISE;
    return excess;
}

/* Returns the new cause, unless it is too small to keep. */
static amc_cause *add_work(amc_attribution *self, amc_time work, amc_time *usual) {
    amc_time excess = take_excess(work, usual);
    amc_cause *cause = work > 0 ? amc_turn_add_cause(&self->turn, excess) : NULL;
    if (cause) *cause = (amc_cause){AMC_ACTIVITY_WORK, work, excess};
    return cause;
}

static void add_causes(amc_attribution *self) {
    for (amc_timer *timer = self->timers->first_pending; timer; timer = timer->next_pending) {
        const amc_timer_share *share = &timer->share;
        amc_cause *cause = add_work(self, share->work, &timer->usual_work);
        if (!cause) continue;
        cause->phase = share->phase;
        cause->hook = timer;
        if (share->longest > cause->excess / 2 && share->longest > share->work / 2)
            cause->owners = share->owners;
        copy_name(cause->name, timer->name);
    }
    for (amc_measure phase = 0; (int)phase < AMC_MEASURES; phase++) {
        amc_cause *cause = add_work(self, self->own_work[phase], &self->usual_own_work[phase]);
        if (cause) cause->phase = phase;
    }
    /* A frame that waits for vsync is blocked every time. */
    self->blocked.cause.excess = take_excess(self->blocked.cause.time, &self->usual_blocked);
    const amc_absence *absences[] = {&self->preempted, &self->blocked};
    for (size_t i = 0; i < AMC_COUNT_OF(absences); i++) {
        const amc_cause *found = &absences[i]->cause;
        amc_cause *cause = found->time ? amc_turn_add_cause(&self->turn, found->excess) : NULL;
        if (cause) *cause = *found;
    }
}

/* Gives a cause the longest zone in its hook, if that accounts for much of it. */
static void find_zone(const amc_attribution *self, amc_cause *cause) {
    amc_time longest = (cause->excess > cause->time / 4 ? cause->excess : cause->time) / 3;
    for (const amc_timer *zone = self->first_zone; zone; zone = zone->share.next_listed) {
        const amc_timer_share *share = &zone->share;
        if (share->within != cause->hook || share->phase != cause->phase || share->work <= longest)
            continue;
        longest = share->work;
        cause->zone = zone;
    }
}

static void keep_turn(amc_attribution *self) {
    amc_turn *turn = &self->turn;
    add_causes(self);
    amc_histogram_add(&self->cpu, turn->cpu);
    amc_histogram_add(&self->time_blocked, self->blocked.cause.time);
    if (!turn->cause_count) return;

    while (turn->cause_count > 1 &&
           turn->causes[turn->cause_count - 1].excess < (turn->wall + turn->wait) / 10)
        turn->cause_count--;
    for (size_t i = 0; i < turn->cause_count; i++) find_zone(self, &turn->causes[i]);
    amc_worst_turns_offer(&self->worst, turn);
}

static void forget_turn(amc_attribution *self) {
    for (amc_timer *timer = self->timers->first_pending; timer; timer = timer->next_pending)
        timer->share = (amc_timer_share){0};
    for (amc_timer *zone; (zone = self->first_zone);) {
        self->first_zone = zone->share.next_listed;
        zone->share = (amc_timer_share){0};
    }
    memset(self->own_work, 0, sizeof self->own_work);
    self->preempted.cause.time = self->preempted.longest = 0;
    self->blocked.cause.time = self->blocked.longest = 0;
    self->turn.cause_count = 0;
}

amc_time amc_attribution_end(amc_attribution *self, uint64_t number, amc_time wall, bool counts) {
    amc_turn *turn = &self->turn;
    turn->number = number;
    turn->wall = wall;
    turn->cpu = wall - self->preempted.cause.time - self->blocked.cause.time;
    if (counts) keep_turn(self);
    forget_turn(self);
    return turn->cpu;
}

#include "load.h"

#include "platform/clocks.h"
#include "platform/threads.h"

#include <amc/core.h>

#include <stdatomic.h>
#include <string.h>

/* This is the busy work of either the ticks or the frames. */
typedef struct work {
    double ms, spike_ms, spike_period;
    double since_spike;
} work;

typedef struct loader {
    work frames;
    bench_thread hogs[AMC_MAX_CPU_HOGS];
    int hog_count;
    atomic_bool done;
} loader;

static void do_work(work *share, double dt) {
    double ms = share->ms;
    share->since_spike += dt;
    if (share->spike_ms > 0 && share->since_spike >= share->spike_period) {
        share->since_spike = fmod(share->since_spike, share->spike_period);
        ms += share->spike_ms;
    }
    if (ms > 0) bench_burn_cpu(ms / 1000);
}

static void load_tick(amc_tick *tick) {
    do_work(amc_tick_local(tick), amc_tick_dt(tick));
}

static void load_frame(amc_manager self, double dt) {
    loader *load = amc_manager_data(self);
    do_work(&load->frames, dt);
}

static void *hog(void *done) {
    while (!atomic_load_explicit((atomic_bool *)done, memory_order_relaxed)) continue;
    return NULL;
}

static void start_hogs(loader *load, int count) {
    for (; load->hog_count < count; load->hog_count++) {
        int error = bench_thread_start(&load->hogs[load->hog_count], "amc-hog", hog, &load->done);
        if (!error) continue;
        amc_fail("cannot start CPU hog %d: %s", load->hog_count + 1, strerror(error));
        return;
    }
}

static void stop_hogs(amc_manager self) {
    loader *load = amc_manager_data(self);
    atomic_store_explicit(&load->done, true, memory_order_relaxed);
    for (int i = 0; i < load->hog_count; i++) bench_thread_join(&load->hogs[i]);
}

void amc_load_add(const amc_load *load) {
    bool in_ticks = load->tick_ms > 0 || load->tick_spike_ms > 0;
    bool in_frames = load->frame_ms > 0 || load->frame_spike_ms > 0;
    if (!in_ticks && !in_frames && !load->cpu_hogs) return;

    amc_manager self = amc_manager_add(&(amc_manager_desc){
        .id = "load",
        .data =
            AMC_COPY(loader, .frames = {load->frame_ms, load->frame_spike_ms, load->spike_period}),
        .update = load_frame,
        .cleanup = stop_hogs,
        .refresh = in_ticks ? load_tick : NULL,
        .local = AMC_COPY(work, load->tick_ms, load->tick_spike_ms, load->spike_period),
    });
    if (self.id) {
        start_hogs(amc_manager_data(self), load->cpu_hogs);
    } else {
        amc_fail("cannot add the load");
    }
}

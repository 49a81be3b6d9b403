#include "rewind.h"

#include "failure.h"
#include "launch.h"
#include "read.h"

#include <string.h>

enum { DEFAULT_SECONDS = 10, MOST_SECONDS = 60, MOST_PER_SECOND = 40 };
enum { CAPACITY = MOST_SECONDS * MOST_PER_SECOND + 1 };

/* A large world gets fewer snapshots, so that they copy at most so many bodies a second. */
#define BODIES_PER_SECOND 20000.0

/* So does a large script. Its garbage changes most of its memory from one snapshot to the next, so
 * they share little, and together they may take about this many bytes. */
#define MOST_SCRIPT_BYTES 256e6

typedef struct moment {
    amc_snapshot snapshot;
    double time;
} moment;

static struct history {
    /* The ring has `count` moments, of which the oldest is at `first`. */
    moment ring[CAPACITY];
    int first, count;
    /* It reaches back so many seconds, and is off at zero. */
    double seconds;
    /* This clock counts the seconds played, and runs backwards with the game. */
    double now;
    /* The Lua states have lately had at most about so many bytes. */
    uint64_t script_bytes;
    bool is_rewinding;
} history;

static moment *at(int place) {
    return &history.ring[(history.first + place) % CAPACITY];
}

static moment *newest(void) {
    return at(history.count - 1);
}

static void drop_newest(void) {
    amc_snapshot_free(newest()->snapshot);
    history.count--;
}

static void drop_oldest(void) {
    amc_snapshot_free(at(0)->snapshot);
    history.first = (history.first + 1) % CAPACITY;
    history.count--;
}

/* The size of a state differs from run to run. So it goes by way of the mailbox, whose posts a
 * recording keeps, and a replay then takes its snapshots in the same frames. */
static void measure_script(void) {
    uint64_t size = script.main.bytes + script.tick.bytes;
    if (size <= history.script_bytes && size >= history.script_bytes / 4) return;
    size += size / 8;
    amc_mailbox_post(amc_app_mailbox(), &size, sizeof size);
}

void script_take_measure(void *user, const void *bytes, size_t size) {
    (void)user;
    if (size == sizeof history.script_bytes) memcpy(&history.script_bytes, bytes, size);
}

static void remember(double dt) {
    measure_script();
    history.now += dt;
    double spacing = fmax((double)amc_app_status().bodies / BODIES_PER_SECOND,
                          history.seconds * (double)history.script_bytes / MOST_SCRIPT_BYTES);
    spacing = fmax(spacing, 1.0 / MOST_PER_SECOND);
    if (history.count && history.now - newest()->time < spacing) return;
    while (history.count == CAPACITY ||
           (history.count && history.now - at(0)->time > history.seconds))
        drop_oldest();
    amc_snapshot snapshot = amc_snapshot_take();
    if (snapshot.id) *at(history.count++) = (moment){snapshot, history.now};
}

/* The oldest moment is never dropped, so the game stands still there until the button is let go. */
static void go_back(double dt) {
    history.now = fmax(history.now - dt, at(0)->time);
    while (newest()->time > history.now + dt / 2) drop_newest();
    amc_snapshot_restore(newest()->snapshot);
}

void script_open_rewind(void) {
    history = (struct history){.seconds = launch.rewind || launch.watch ? DEFAULT_SECONDS : 0};
    amc_time_travel_include(&history, sizeof history);
    amc_action_bind("rewind", &(amc_action_desc){{AMC_KEY_BACKSPACE, AMC_PAD_X}});
}

void script_update_rewind(double dt) {
    history.is_rewinding = false;
    if (script_has_failed()) return;
    /* The stock step has no snapshots. */
    if (history.seconds == 0 || amc_is_paused() || amc_app_settings().stepper == AMC_STEPPER_STOCK)
        return;
    history.is_rewinding = history.count && amc_action_held("rewind");
    if (history.is_rewinding)
        go_back(dt);
    else
        remember(dt);
}

/* The newest snapshot may be from the end of that very frame, and none was taken after it. */
void script_undo_failed_frame(void) {
    if (history.count < 2) return;
    drop_newest();
    history.now = newest()->time;
    amc_snapshot_restore(newest()->snapshot);
}

bool script_is_rewinding(void) {
    return history.is_rewinding;
}

void script_draw_rewind(void) {
    if (!history.is_rewinding) return;
    amc_vec2 size = amc_window_size();
    double left = history.now - at(0)->time, unit = size.y / 600;
    amc_draw_on_screen(AMC_MAX_LAYER);
    amc_draw_rect(amc_rect(0, 0, size.x, size.y), 0x2848A050);
    amc_draw_rect(amc_rect(0, size.y - 8 * unit, size.x * left / history.seconds, 8 * unit),
                  AMC_WHITE);
    amc_draw_text(
        &(amc_text_desc){
            {size.x / 2, size.y - 70 * unit}, {0.5, 0.5}, .size = 48 * unit, .outline = 4 * unit},
        "<< %.1f", left);
}

void script_rewind_forget(script_call *call) {
    if (!amc_addon_allows(call->path, AMC_ADDON_CHANGE)) return;
    while (history.count) drop_oldest();
}

void script_rewind_enable(script_call *call, double seconds) {
    if (script_was_omitted(call, 0)) seconds = DEFAULT_SECONDS;
    if (!amc_addon_allows(call->path, AMC_ADDON_CHANGE) ||
        !amc_addon_check_range(call->path, "seconds", seconds, 0, MOST_SECONDS))
        return;
    history.seconds = seconds;
    if (seconds == 0) script_rewind_forget(call);
}

bool script_rewind_is_active(script_call *call) {
    (void)call;
    return history.is_rewinding;
}

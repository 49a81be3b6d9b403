#include "rewind.h"

#include <amc/core.h>
#include <amc/render.h>

/* At 60 frames a second, every other frame gets a snapshot. A higher MOST_PER_SECOND rewinds more
 * smoothly, and takes more memory. */
enum { SECONDS = 10, MOST_PER_SECOND = 40, CAPACITY = SECONDS * MOST_PER_SECOND + 1 };

typedef struct moment {
    amc_snapshot snapshot;
    double time;
} moment;

/* A restore must leave this alone, or it would undo the rewinding itself. */
static struct history {
    /* The ring has `count` moments, of which the oldest is at `first`. */
    moment ring[CAPACITY];
    int first, count;
    /* This clock counts the seconds played, and runs backwards with the game. */
    double now;
    bool is_rewinding;
} history;

/* Returns a moment by its place in the history, which is 0 for the oldest. */
static moment *at(int place) {
    return &history.ring[(history.first + place) % CAPACITY];
}

static moment *newest(void) {
    return at(history.count - 1);
}

static void drop_oldest(void) {
    amc_snapshot_free(at(0)->snapshot);
    history.first = (history.first + 1) % CAPACITY;
    history.count--;
}

static void drop_newest(void) {
    amc_snapshot_free(newest()->snapshot);
    history.count--;
}

static void remember(double dt) {
    history.now += dt;
    if (history.count && history.now - newest()->time < 1.0 / MOST_PER_SECOND) return;
    while (history.count == CAPACITY || (history.count && history.now - at(0)->time > SECONDS))
        drop_oldest();
    amc_snapshot snapshot = amc_snapshot_take();
    if (snapshot.id) *at(history.count++) = (moment){snapshot, history.now};
}

/* Restores the last moment before the clock, give or take half a frame. The oldest is never
 * dropped, so the game stands still there until the button is let go. */
static void go_back(double dt) {
    history.now = fmax(history.now - dt, at(0)->time);
    while (newest()->time > history.now + dt / 2) drop_newest();
    amc_snapshot_restore(newest()->snapshot);
}

void rewind_initialize(void) {
    history = (struct history){0};
    /* Time travel in a replay does put the history back, along with the snapshots in it. */
    amc_time_travel_include(&history, sizeof history);
    amc_action_bind("rewind", &(amc_action_desc){{AMC_KEY_BACKSPACE, AMC_PAD_X}});
}

void rewind_update(double dt) {
    /* The stock step has no snapshots. */
    if (amc_is_paused() || amc_app_settings().stepper == AMC_STEPPER_STOCK) return;
    history.is_rewinding = history.count && amc_action_held("rewind");
    if (history.is_rewinding)
        go_back(dt);
    else
        remember(dt);
}

bool rewind_is_active(void) {
    return history.is_rewinding;
}

void rewind_forget(void) {
    while (history.count) drop_newest();
    history.is_rewinding = false;
}

void rewind_draw(void) {
    if (!history.is_rewinding) return;
    amc_vec2 size = amc_window_size();
    double left = history.now - at(0)->time;
    amc_draw_on_screen(0);
    amc_draw_rect(amc_rect(0, 0, size.x, size.y), 0x2848A060);
    amc_draw_rect(amc_rect(0, size.y - 8, size.x * left / SECONDS, 8), AMC_WHITE);
    amc_draw_text(&(amc_text_desc){{size.x / 2, 130}, {0.5, 0.5}, .size = 64, .outline = 5},
                  "<< %.1f", left);
}

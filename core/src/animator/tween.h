/* This header has what the files of the animator share. A tween is a Control of amc_tween_class,
 * whose data is an amc_tween_state. A timer is a tween of AMC_TWEEN_NOTHING, with a leg for each
 * period. All of it is state, and belongs to the main thread. */
#ifndef AMC_ANIMATOR_TWEEN_H
#define AMC_ANIMATOR_TWEEN_H

#include "animator/animator.h"

#include <amc/internal/bytes.h>
#include <amc/internal/curve.h>

enum { AMC_TWEEN_NOTHING = AMC_TWEEN_COLOR + 1 };

/* The stage says which of a tween's events is next. */
typedef enum amc_tween_stage {
    /* It is in the animator's `unscheduled`, and not yet in the agenda. */
    AMC_TWEEN_UNSCHEDULED,
    /* It is of a position or an angle, and starts too far ahead for a body to be told yet. */
    AMC_TWEEN_DISTANT,
    AMC_TWEEN_WAITING,
    AMC_TWEEN_PLAYING
} amc_tween_stage;

typedef struct amc_tween_state amc_tween_state;

/* All the live tweens of one value share a claim, which says which of them is changing it. */
typedef struct amc_claim {
    amc_table_entry *entry;
    size_t users;
    amc_tween_state *holder;
} amc_claim;

struct amc_tween_state {
    /* The fields that each frame uses come first. */

    /* An unscheduled tween is in the animator's `unscheduled` by this link, and one that is playing
     * is in its `playing`, unless it is a timer. */
    amc_link link;
    amc_node *node;
    amc_controlee_node *owner;
    /* This holds an amc_tween_property, or AMC_TWEEN_NOTHING. */
    int property;
    amc_tween_stage stage;
    /* This is the id of the body that has been told of the tween, or zero. */
    uint64_t body;
    /* It started from the first value, and last set the second. A colour is a number in `x`. */
    amc_vec2 from, written;
    amc_curve curve;
    void (*change)(amc_tween self, double value);
    double *number;
    uint64_t sprite;

    amc_animator *animator;
    /* This is null in a tween that cannot clash with another. */
    amc_claim *claim;
    /* This is its index in the agenda. */
    size_t place;
    double delay;
    /* A timer has fired this many times. */
    double periods;
    /* It is in the `waiters` of `after` by the link `waiter`, until either of them has gone. */
    amc_tween_state *after;
    amc_list waiters;
    amc_link waiter;
    /* While `body` is set, it is in the animator's `glides` by this link. */
    amc_link glide;
    void (*end)(amc_tween self);
    /* This points to `bytes` if the user's data was copied. */
    void *data;
    alignas(max_align_t) unsigned char bytes[];
};

typedef struct amc_tween_event {
    double time;
    /* Of events at one time, that of the tween with the lowest serial is first. */
    uint64_t serial;
    amc_tween_state *tween;
} amc_tween_event;

/* The agenda is a binary heap of events, with the earliest at index 0. */
typedef AMC_ARRAY(amc_tween_event) amc_agenda;

struct amc_animator {
    amc_app *app;
    amc_world *world;
    const amc_manager_node *manager;
    /* The clock is the sum of the Manager's dt over the frames in which it had tweens. `lost` is
     * what rounding has left out of that sum. */
    double clock, lost;
    /* This is the time of the event that is being handled, or else the clock. */
    double now;
    /* The agenda has room for an event for each of the `count` live tweens. */
    amc_agenda agenda;
    size_t count;
    amc_list unscheduled, playing, glides;
    /* The walk over `playing` goes on from here after a hook, which may remove any tween. */
    amc_link *next_playing;
    /* While events are handled, their hooks may schedule only this many more tweens. */
    size_t allowance;
    /* This finds an amc_claim by the value that it is for. */
    amc_table claims;
    /* The bodies that glide were last told the clock at this time, and no dt since was longer. */
    double synced_at, longest_dt;
    /* The Manager has a dt in this frame. */
    bool runs;
};

extern const amc_class amc_tween_class;

static inline bool amc_is_pose(int property) {
    return property == AMC_TWEEN_POSITION || property == AMC_TWEEN_ANGLE;
}

/* agenda.c defines the following. A tween has at most one event, and room for it. */

void amc_agenda_add(amc_agenda *agenda, amc_tween_state *tween, double time);
void amc_agenda_move(amc_agenda *agenda, const amc_tween_state *tween, double time);
void amc_agenda_remove(amc_agenda *agenda, const amc_tween_state *tween);

/* tween.c defines the following. */

/* Adds a tween that is a copy of `model`, in which only what a descriptor gives is filled in. It
 * logs an error and returns the null handle if it cannot. */
amc_tween amc_tween_create(const char *function, const amc_tween_state *model, amc_data data);

/* Removes a tween that has reached its end, and lets those that wait for it go on. */
void amc_tween_finish(amc_tween_state *tween);

/* animator.c defines the following. */

/* Returns a Manager's animator, which it makes the first time, or null when out of memory. */
amc_animator *amc_animator_of(amc_app *app, amc_manager_node *manager);

/* These take a tween into the animator's lists and agenda, and out of them. */
void amc_animator_add(amc_animator *animator, amc_tween_state *tween);
void amc_animator_remove(amc_animator *animator, amc_tween_state *tween);

/* property.c defines the following. */

/* The first returns false when out of memory. The second undoes it. */
bool amc_claim_join(amc_tween_state *tween);
void amc_claim_leave(amc_tween_state *tween);

/* Returns false if the tween's sprite has gone, or if its Controlee's body is not the kinematic one
 * that was told of it. The two functions after this need it to be true. */
bool amc_property_is_there(const amc_tween_state *tween);
amc_vec2 amc_property_read(const amc_tween_state *tween);

/* Gives the property its value for that time, unless a body glides. This may run a hook. */
void amc_property_show(amc_tween_state *tween, double time);

/* glides.c defines the following. */

/* Tells the Controlee's body of a tween of its pose, if it is kinematic and has not been told. */
void amc_glide_open(amc_tween_state *tween);

/* Tells the tween's body, if it has one, to play it no further than that time. */
void amc_glide_close(amc_tween_state *tween, double time);

#endif

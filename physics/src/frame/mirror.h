/* The main thread's picture of the bodies: what the last snapshots said, and what has been done to
 * the bodies since. */
#ifndef AMC_FRAME_MIRROR_H
#define AMC_FRAME_MIRROR_H

#include "crossing.h"
#include "query/index.h"

#include <amc/internal/tick.h>

typedef struct amc_view {
    /* At the tick that this frame sees. */
    amc_motion motion;
    /* At the tick before that, and at the mirror's `oldest_tick`. */
    amc_pose previous, oldest;
    /* Its Controlee's. Null before it is adopted, and once it is removed. */
    amc_transform *drawn;
    union {
        amc_body_record *record;
        /* While the slot is free: one more than the next free one, or zero. */
        uint32_t next_free;
    };
    /* This counts the changes that make its leaves in the indexes stale. It outlasts the body. */
    uint32_t version;
    amc_jumps jumps;
    bool sleeping : 1;
    /* Its three poses are not all the same, so it has to be drawn in every frame. */
    bool moving : 1;
    /* One of its teleports may not have reached a tick yet. */
    bool awaited;
} amc_view;

typedef struct amc_mirror {
    AMC_ARRAY(amc_view) views;
    /* One more than the first free slot, or zero. */
    uint32_t first_free;
    /* The slots of the views that were moving in the last snapshot. It has room for all. */
    AMC_ARRAY(uint32_t) moving;
    /* The cycles of the last two snapshots taken, the later one first. */
    uint64_t cycles_taken[2];
    /* Of the last snapshot taken. */
    uint64_t tick, commits;
    /* The tick of each view's `oldest`, and where the Controlees were last put. */
    double oldest_tick, drawn_tick;
    AMC_ARRAY(amc_contact_mark) contacts;
    /* Spawned bodies that found no Controlee. Events may name one until its discard is seen. */
    amc_body_record *orphans;
    amc_indexes indexes;
} amc_mirror;

extern const amc_class amc_body_class, amc_joint_class;

/* Gives the record a slot. False when out of memory. */
bool amc_view_open(amc_mirror *mirror, amc_body_record *record, amc_motion motion);
/* From now on, the view is drawn to a Controlee's transform and found by queries. */
void amc_view_show(amc_mirror *mirror, amc_view *view, amc_transform *transform);
/* Frees the slot, if it has one, and the record. */
void amc_view_close(amc_mirror *mirror, amc_body_record *record);

static inline amc_view *amc_view_of(const amc_mirror *mirror, const amc_body_record *record) {
    return &mirror->views.items[record->slot];
}

static inline amc_pose amc_view_drawn_pose(const amc_view *view) {
    return (amc_pose){view->drawn->position, view->drawn->angle};
}

void amc_mirror_sync(amc_simulation *simulation, const unsigned *buffer, const amc_progress *seen,
                     double drawn_tick);
void amc_mirror_free(amc_mirror *mirror);

/* Makes a record with an open view the body of a Controlee, and fills the command that says so.
 * False, with the error logged, on failure. */
bool amc_body_bind(const char *function, amc_app *app, amc_body_record *record, amc_controlee owner,
                   amc_arrival *arrival);

/* Null, with the error logged, for a bad handle or phase. */
amc_body_record *amc_body_get(const char *function, amc_body body, amc_access access);

/* The body class's `teleport`. */
bool amc_body_teleport(const char *function, amc_app *app, amc_node *node, const amc_vec2 *position,
                       const double *angle);

/* Logs the error unless each of the body's joints could move something if it had this type. */
bool amc_joints_allow_type(const char *function, const amc_body_record *record, amc_body_type type);

#endif

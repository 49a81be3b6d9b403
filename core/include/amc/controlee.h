/* Controlees: the things in the world. Each belongs to a Manager, and has a transform and any
 * number of Controls.
 *
 * Call these functions from the main thread. Positions are in world units, and angles are in
 * radians counter-clockwise. No part of a transform may be larger in magnitude than
 * AMC_MAX_COORDINATE. */
#ifndef AMC_CONTROLEE_H
#define AMC_CONTROLEE_H

#include <amc/geometry.h>
#include <amc/handles.h>

AMC_BEGIN_DECLS

/** A Controlee can have at most this many ancestors. */
#define AMC_MAX_PARENT_DEPTH 256

/** This describes a Controlee for amc_controlee_add. Any field may be left out. */
typedef struct amc_controlee_desc {
    /** amc_controlee_find looks for this name, which is copied and need not be unique. */
    const char *name;
    /** The position is relative to the parent, if there is one, and so are the angle and the
     *  scale. */
    amc_vec2 position;
    double angle;
    /** The scale affects drawing and children, and never a body's shapes. The default is 1 on each
     *  axis. */
    amc_vec2 scale;
    /** If this is set, it starts out hidden; see amc_controlee_set_visible. */
    bool hidden;
    /** It moves, turns and scales with this parent, and is removed with it. By default it has
     *  none. */
    amc_controlee parent;
    /** amc_controlee_data returns this data, or amc's copy of it. */
    amc_data data;
    /** This runs once, after the cleanups of its Controls and children. */
    void (*cleanup)(amc_controlee self);
} amc_controlee_desc;

/** Adds a Controlee to a Manager. A null `desc` gives the defaults. */
amc_controlee amc_controlee_add(amc_manager manager, const amc_controlee_desc *desc);

/** Removes a Controlee, with its children and Controls. Their updates and events end at once, and
 *  their cleanups follow later. Removing it again before then does nothing. */
bool amc_controlee_remove(amc_controlee controlee);

/** Returns the earliest live Controlee of that name. If there is none it returns the null handle,
 *  and logs no error. */
amc_controlee amc_controlee_find(const char *name);

/** Returns the next live Controlee of the same Manager, or the null handle after the last. It works
 *  on one that was just removed, so a walk can remove as it goes. */
amc_controlee amc_controlee_next(amc_controlee controlee);

/** Returns whether the Controlee is live. A null, removed or stale handle logs no error. */
bool amc_controlee_is_alive(amc_controlee controlee);

/** Returns the Controlee's name, or "" if it has none. */
const char *amc_controlee_name(amc_controlee controlee);

/** Returns the data that the Controlee's descriptor gave it. */
void *amc_controlee_data(amc_controlee controlee);

/** Returns the Manager that the Controlee belongs to. */
amc_manager amc_controlee_manager(amc_controlee controlee);

/** Returns the Controlee's transform, relative to its parent. With a body this is the pose that is
 *  drawn, which trails the simulated one by a tick or two on the real clock. */
amc_transform amc_controlee_transform(amc_controlee controlee);

/** Returns the position that amc_controlee_transform would. */
amc_vec2 amc_controlee_position(amc_controlee controlee);

/** Returns the Controlee's transform with those of its ancestors applied. Scales multiply axis by
 *  axis, so nothing shears. */
amc_transform amc_controlee_world_transform(amc_controlee controlee);

/** Sets the Controlee's position, relative to its parent. If it has a body, that is teleported: the
 *  new pose can be read at once, nothing is drawn in between, and the velocity is kept. A teleport
 *  in every frame holds a body still, so use a `refresh` hook to keep a moving one within
 *  bounds. */
bool amc_controlee_set_position(amc_controlee controlee, amc_vec2 position);

/** Sets the Controlee's angle, relative to its parent. A body is teleported, as by
 *  amc_controlee_set_position. */
bool amc_controlee_set_angle(amc_controlee controlee, double angle);

/** Sets the Controlee's scale. A negative part mirrors it, and zero is a real value here. */
bool amc_controlee_set_scale(amc_controlee controlee, amc_vec2 scale);

/** Shows or hides the Controlee, with its children. A hidden Controlee still updates and
 *  collides. */
bool amc_controlee_set_visible(amc_controlee controlee, bool visible);

/** Returns whether the Controlee and all of its ancestors are shown. */
bool amc_controlee_is_visible(amc_controlee controlee);

/** Gives the Controlee a parent, or none for the null handle. It keeps its own transform, which is
 *  now relative to that parent. Fails if it has a body, if `parent` is itself or a descendant, or
 *  past AMC_MAX_PARENT_DEPTH. The parent may have a body. */
bool amc_controlee_set_parent(amc_controlee controlee, amc_controlee parent);

/** Returns the Controlee's parent, or the null handle if it has none. */
amc_controlee amc_controlee_parent(amc_controlee controlee);

AMC_END_DECLS

#endif

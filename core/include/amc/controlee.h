/* Controlees: the things in the world. */
#ifndef AMC_CONTROLEE_H
#define AMC_CONTROLEE_H

#include <amc/geometry.h>
#include <amc/handles.h>

AMC_BEGIN_DECLS

#define AMC_MAX_PARENT_DEPTH 256

typedef struct amc_controlee_desc {
    /** Copied. Need not be unique. */
    const char *name;
    /** Relative to the parent, if there is one. */
    amc_vec2 position;
    double angle;
    /** Default 1 on each axis. It affects drawing and children, never a body's shapes. */
    amc_vec2 scale;
    bool hidden;
    amc_controlee parent;
    amc_data data;
    /** Once, after that of its Controls and children. */
    void (*cleanup)(amc_controlee self);
} amc_controlee_desc;

/** A null `desc` gives the defaults. */
amc_controlee amc_controlee_add(amc_manager manager, const amc_controlee_desc *desc);

/** Takes its children and Controls along. Updates and events end at once, and cleanup follows.
 *  Removing it again before then does nothing. */
bool amc_controlee_remove(amc_controlee controlee);

/** The earliest live Controlee of that name; or null, without an error. */
amc_controlee amc_controlee_find(const char *name);

/** The next live Controlee of its Manager, or null. Works on one that was just removed. */
amc_controlee amc_controlee_next(amc_controlee controlee);

/** False, without an error, for a null, removed or stale handle. */
bool amc_controlee_is_alive(amc_controlee controlee);

/** "" if it has none. */
const char *amc_controlee_name(amc_controlee controlee);
void *amc_controlee_data(amc_controlee controlee);
amc_manager amc_controlee_manager(amc_controlee controlee);

/** Relative to the parent. With a body this is the drawn pose, which trails the simulated one by
 *  a tick or two on the real clock. */
amc_transform amc_controlee_transform(amc_controlee controlee);
amc_vec2 amc_controlee_position(amc_controlee controlee);

/** With its parents applied. Scales multiply by axis, so nothing shears. */
amc_transform amc_controlee_world_transform(amc_controlee controlee);

/** With a body these two teleport it: the new pose can be read at once, and nothing is drawn in
 *  between. Its velocity is kept. Done in every frame, that holds it still: to keep a moving body
 *  within bounds, use `refresh`. */
bool amc_controlee_set_position(amc_controlee controlee, amc_vec2 position);
bool amc_controlee_set_angle(amc_controlee controlee, double angle);
bool amc_controlee_set_scale(amc_controlee controlee, amc_vec2 scale);

/** A hidden Controlee hides its children too, and still updates. */
bool amc_controlee_set_visible(amc_controlee controlee, bool visible);
bool amc_controlee_is_visible(amc_controlee controlee);

/** Keeps its own transform, which is now relative to `parent`; null frees it. A Controlee with a
 *  body can be a parent but cannot have one. */
bool amc_controlee_set_parent(amc_controlee controlee, amc_controlee parent);
amc_controlee amc_controlee_parent(amc_controlee controlee);

AMC_END_DECLS

#endif

/* A shaper turns outlines in units into the shapes of one body or one kind of cell at a time. Its
 * shapes are all such that amc_body_add accepts them. */
#ifndef AMC_LEVEL_COLLISION_SHAPER_H
#define AMC_LEVEL_COLLISION_SHAPER_H

#include "base/arena.h"
#include "base/list.h"
#include "collision/rules.h"
#include "placement/placement.h"

/** The shapes of a level have at most this many points in all, where a shape has at least four. */
#define AMC_MAX_LEVEL_POINTS 16777216
/** Making those shapes takes at most this many steps, which is a second or two. */
#define AMC_MAX_LEVEL_STEPS 268435456

typedef struct amc_shaper {
    const char *function;
    const amc_placement *placement;
    /** Whatever the shapes point to is here, until the shaper is freed. */
    amc_arena *arena;
    size_t points_left, steps_left;

    /** These are the shapes since the last start, and how far they reach along each axis. */
    AMC_LIST(amc_shape) shapes;
    amc_vec2 reach;
    amc_body_type body;
    /** If this is given, the shapes are those of a rectangular cell that has half this size. */
    amc_vec2 half_cell;
    bool is_for_grid;

    /** The next shape has this surface, and an error about it has this place. */
    const amc_surface *surface;
    const amc_map_place *place;
    /** The next polygon or line has these points. */
    AMC_LIST(amc_vec2) outline;
    bool has_failed;
} amc_shaper;

amc_shaper amc_shaper_make(const char *function, const amc_placement *placement);
void amc_shaper_free(amc_shaper *shaper);

/** Starts on the shapes of an object's body. */
void amc_shaper_start_body(amc_shaper *shaper, amc_body_type type);

/** Starts on the shapes of a kind of cell. */
void amc_shaper_start_cell(amc_shaper *shaper, const amc_tiling *tiling);

/** Counts the shapes so far as physics does, for which each link of a chain is one. */
size_t amc_shaper_count_parts(const amc_shaper *shaper);

/* Each function below logs an error if it fails. What is too small to collide adds no shape. */

/** Takes from what is left of the two limits. */
bool amc_shaper_spend(amc_shaper *shaper, size_t points, size_t steps);

/** Returns memory from an arena. */
void *amc_shaper_take(amc_shaper *shaper, amc_arena **arena, size_t size);

/** Says what the next shapes are made of, and empties the outline. */
bool amc_shaper_set_rules(amc_shaper *shaper, const amc_rules *rules, const amc_map_place *place);

/** Appends a point to the outline. */
bool amc_shaper_trace(amc_shaper *shaper, amc_vec2 point);

/** These two add the outline, filled or as an open line. */
bool amc_shaper_add_polygon(amc_shaper *shaper);
bool amc_shaper_add_line(amc_shaper *shaper);

/** Adds a capsule, which is a circle if its ends coincide. */
bool amc_shaper_add_capsule(amc_shaper *shaper, amc_vec2 from, amc_vec2 to, double radius);

#endif

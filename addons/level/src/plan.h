/* A plan is all that can be worked out about a level before any of it enters the world. Whatever is
 * wrong with a map is found here, with or without a renderer or a PhysicsManager. */
#ifndef AMC_LEVEL_PLAN_H
#define AMC_LEVEL_PLAN_H

#include "level.h"

typedef struct amc_part_plan {
    /** This is the program's entry for the class of an object, or null. */
    const amc_level_class *class_entry;
    /** An object gets this body, unless it is null. */
    const amc_body_desc *body;
    /** A layer hands these rules down. */
    const amc_rules *rules;
    bool has_grid;
} amc_part_plan;

typedef struct amc_level_plan {
    const amc_level_desc *desc;
    /** The plan's memory is in this shaper's arena. */
    amc_shaper shaper;
    /** Each part of the level has an item here. */
    amc_part_plan *parts;
    /** This is set once every part is in the world. */
    bool is_built;
} amc_level_plan;

/** Places the parts of a level, and plans their collision. It logs an error if it fails. Either
 *  way, the plan's shaper must then be freed. */
bool amc_level_plan_make(const char *function, amc_level *level, const amc_level_desc *desc,
                         amc_level_plan *plan);

#endif

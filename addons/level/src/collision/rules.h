/* The properties that decide what collides and how, as they are handed down from a map to its
 * groups, layers, tilesets, tiles, objects and shapes. amc/level.h lists them. */
#ifndef AMC_LEVEL_COLLISION_RULES_H
#define AMC_LEVEL_COLLISION_RULES_H

#include "map/map.h"

#include <amc/body.h>

enum { AMC_NUMERIC_RULES = 9 };

typedef struct amc_rules {
    /** Something has unticked `collides`, which nothing inside it can undo. */
    bool is_off;
    /** Something has asked for collision, so even what has no drawn shapes collides. */
    bool is_on;
    /** The layer has parallax, so drawn shapes do not collide unasked. */
    bool is_distant;
    bool sensor, one_way;
    amc_body_type body;
    /** These are the nearest properties of the material, the filter and the body, or null. They are
     * checked only if something collides by them, since a game may have its own use for such names.
     */
    struct {
        const amc_map_property *property;
        const amc_map_place *place;
    } numbers[AMC_NUMERIC_RULES];
} amc_rules;

/** This is what the rules make of a shape. */
typedef struct amc_surface {
    amc_material material;
    amc_filter filter;
    bool sensor, one_way;
} amc_surface;

/* The functions that are given a `function` log an error with a place if they fail. */

/** Gives the rules of a map itself. */
bool amc_rules_of_map(const char *function, const amc_map *map, amc_rules *rules);

/** Lets the properties of something nearer override the rules. `place` must last. */
bool amc_rules_apply(const char *function, amc_rules *rules, amc_map_properties properties,
                     const amc_map_place *place);

bool amc_rules_surface(const char *function, const amc_rules *rules, amc_surface *surface);

/** Fills in the type of a body, and the fields that only that type has. */
bool amc_rules_body(const char *function, const amc_rules *rules, amc_body_desc *body);

bool amc_rules_equal(const amc_rules *a, const amc_rules *b);

/** Returns whether an object, or a tile with no shapes, collides with its whole outline. */
static inline bool amc_rules_take_outline(const amc_rules *rules) {
    return rules->is_on && !rules->is_off;
}

/** Returns whether a shape from the collision editor collides. */
static inline bool amc_rules_take_shape(const amc_rules *rules) {
    return (rules->is_on || !rules->is_distant) && !rules->is_off;
}

#endif

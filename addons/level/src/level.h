/* A loaded level. It never changes once amc_level_load has made it, so it is a resource, which
 * snapshots keep alive but do not copy. What does change is in its Controlees and Controls. */
#ifndef AMC_LEVEL_LEVEL_H
#define AMC_LEVEL_LEVEL_H

#include "base/index.h"
#include "collision/kinds.h"
#include "scenery/scenery.h"

#include <amc/level.h>

/** A part is an object or a layer, and has a Controlee. */
typedef struct amc_level_part {
    amc_controlee controlee;
    /** This is the part itself for a layer, and otherwise that of the object's layer. */
    const struct amc_level_part *layer_part;
    const amc_map_layer *layer;
    /** This is null for a layer. */
    const amc_map_object *object;
    /** These are as in amc_level_object. A layer has only a position. */
    amc_vec2 position, size;
    double angle;
    /** A polygon or a polyline has its points here, in the world. */
    const amc_vec2 *points;
} amc_level_part;

/** This is what only a tile layer has. */
typedef struct amc_level_cells {
    amc_tiling tiling;
    /** Each cell of the tiling had this tile when the map was loaded. */
    const uint32_t *gids;
    const amc_tile_kinds *kinds;
} amc_level_cells;

/** An owner is the map, a part or a tile. An amc_properties names one by its index. */
typedef struct amc_property_owner {
    const amc_map_properties *properties;
    const amc_map_place *place;
} amc_property_owner;

typedef struct amc_level {
    amc_manager manager;
    amc_map *map;
    amc_placement placement;
    amc_scenery *scenery;
    /** This was the PhysicsManager when the level was loaded, or is null. */
    amc_manager physics;
    /** The arrays below are in this arena, but for the indexes. */
    amc_arena *arena;

    /** The objects come first and then the layers, both in the map's order. */
    amc_level_part *parts, *layers;
    size_t part_count;
    /** Each layer has an item here. */
    amc_level_cells *cells;
    /** These find parts by their Controlee's id, a hash of their name, and their object's address.
     */
    amc_index by_controlee, by_name, by_object;

    /** The map is the first owner, then come the parts, and then the tiles of each tileset. */
    amc_property_owner *owners;
    size_t owner_count, *first_tile_owners;
    /** This finds the members of each class and list by the address of their items. */
    amc_index members;
    /** These are "0", "1" and so on, for the items of the longest list. */
    char (*item_names)[12];

    /** This is set only inside amc_level_load. */
    struct amc_level_plan *plan;
} amc_level;

/** The Application's levels are a list of these, which snapshots hold. */
typedef struct amc_level_link {
    struct amc_level_link *next;
    amc_level *level;
} amc_level_link;

/** Returns whether a pointer is given, and logs an error if it is null. */
static inline bool amc_level_check_given(const char *function, const char *field,
                                         const void *pointer) {
    if (!pointer) amc_addon_refuse(function, "%s is null", field);
    return pointer != NULL;
}

/** Returns where this Application's list of levels starts, or logs an error and returns null. */
amc_level_link **amc_level_list(const char *function, amc_addon_access access);

/** Returns the level of a Manager, or logs an error and returns null. */
const amc_level *amc_level_get(const char *function, amc_manager manager);

/** Returns the part that a Controlee is, and its level, or else null. Only a call that is not
 *  allowed here logs an error. */
const amc_level_part *amc_level_part_of(const char *function, amc_controlee controlee,
                                        const amc_level **level);

/** Returns whether a gid that a program gave names a tile, and logs an error if it does not. */
bool amc_level_check_gid(const char *function, const amc_level *level, uint32_t gid);

/** Returns the link of a new, empty level, which is in no list, or logs an error and returns null.
 */
amc_level_link *amc_level_new(void);

/** Takes a level out of the list, if it is there, and frees it with its link. */
void amc_level_free(amc_level_link **list, amc_level_link *link);

/** Lists the parts and the owners of a level whose map is placed. It logs an error if it fails. */
bool amc_level_list_parts(const char *function, amc_level *level);

static inline const char *amc_part_name(const amc_level_part *part) {
    return part->object ? part->object->name : part->layer->name;
}

uint64_t amc_hash_name(const char *name);

/** Describes the part of an object. */
amc_level_object amc_level_describe_object(const amc_level *level, const amc_level_part *part);

/** Returns the handle to an owner's own properties. */
static inline amc_properties amc_properties_of_owner(const amc_level *level, size_t owner) {
    return (amc_properties){level->manager, owner + 1};
}

#endif

/* The Application's list of levels, and the calls that describe one and its parts. */
#include "level.h"

#include <amc/controlee.h>
#include <amc/snapshot.h>

#include <stdlib.h>
#include <string.h>

amc_level_link **amc_level_list(const char *function, amc_addon_access access) {
    static const amc_addon addon = {sizeof(amc_level_link *), .is_state = true};
    return amc_addon_allows(function, access) ? amc_addon_data(function, &addon) : NULL;
}

const amc_level *amc_level_get(const char *function, amc_manager manager) {
    amc_level_link **list = amc_level_list(function, AMC_ADDON_READ);
    if (!list) return NULL;
    for (const amc_level_link *link = *list; link; link = link->next)
        if (link->level->manager.id == manager.id) return link->level;
    amc_addon_refuse(function, "the Manager is null, stale or not one that amc_level_load made");
    return NULL;
}

const amc_level_part *amc_level_part_of(const char *function, amc_controlee controlee,
                                        const amc_level **level) {
    amc_level_link **list = amc_level_list(function, AMC_ADDON_READ);
    for (const amc_level_link *link = list ? *list : NULL; link; link = link->next) {
        *level = link->level;
        const amc_level_part *part = amc_index_value(&(*level)->by_controlee, controlee.id);
        if (part) return part;
    }
    *level = NULL;
    return NULL;
}

bool amc_level_check_gid(const char *function, const amc_level *level, uint32_t gid) {
    amc_map_tile_ref tile = amc_map_resolve_gid(level->map, gid);
    return amc_map_has_tile(tile.tileset, tile.id) ||
           amc_addon_refuse(function, "id is %lu, which is no tile of the map's tilesets",
                            (unsigned long)(gid & ~AMC_MAP_FLAGS));
}

static void release(void *block) {
    amc_level *level = block;
    amc_placement_free(&level->placement);
    amc_map_free(level->map);
    amc_arena_free(level->arena);
    free(level->by_controlee.items);
    free(level->by_name.items);
    free(level->by_object.items);
    free(level->members.items);
}

amc_level_link *amc_level_new(void) {
    amc_level_link *link = amc_memory_allocate(sizeof *link);
    if (!link) return NULL;
    link->level = amc_memory_allocate_resource(sizeof *link->level, release);
    if (link->level) return link;
    amc_memory_free(link);
    return NULL;
}

void amc_level_free(amc_level_link **list, amc_level_link *link) {
    while (*list && *list != link) list = &(*list)->next;
    if (*list) *list = link->next;
    amc_scenery_free(link->level->scenery);
    amc_memory_free(link->level);
    amc_memory_free(link);
}

amc_level_info amc_level_describe(amc_manager level) {
    const amc_level *loaded = amc_level_get(__func__, level);
    if (!loaded) return (amc_level_info){.class_name = ""};
    return (amc_level_info){.bounds = amc_place_map(&loaded->placement),
                            .background = loaded->map->background,
                            .pixels_per_unit = loaded->placement.pixels_per_unit,
                            .class_name = loaded->map->class_name,
                            .properties = amc_properties_of_owner(loaded, 0)};
}

amc_controlee amc_level_find(amc_manager level, const char *name) {
    const amc_level *loaded = amc_level_get(__func__, level);
    if (!loaded || !amc_level_check_given(__func__, "name", name)) return (amc_controlee){0};
    const amc_index *index = &loaded->by_name;
    uint64_t hash = amc_hash_name(name);
    for (size_t i = amc_index_find(index, hash); i < index->count && index->items[i].key == hash;
         i++) {
        const amc_level_part *part = index->items[i].value;
        if (!strcmp(amc_part_name(part), name) && amc_controlee_is_alive(part->controlee))
            return part->controlee;
    }
    return (amc_controlee){0};
}

static amc_properties properties_of(const amc_level *level, const amc_level_part *part) {
    return amc_properties_of_owner(level, 1 + (size_t)(part - level->parts));
}

amc_level_object amc_level_describe_object(const amc_level *level, const amc_level_part *part) {
    static const amc_level_shape shapes[] = {
        [AMC_MAP_RECTANGLE] = AMC_LEVEL_RECTANGLE, [AMC_MAP_ELLIPSE] = AMC_LEVEL_ELLIPSE,
        [AMC_MAP_CAPSULE] = AMC_LEVEL_CAPSULE,     [AMC_MAP_POINT] = AMC_LEVEL_POINT,
        [AMC_MAP_POLYGON] = AMC_LEVEL_POLYGON,     [AMC_MAP_POLYLINE] = AMC_LEVEL_POLYLINE,
        [AMC_MAP_TEXT] = AMC_LEVEL_TEXT,           [AMC_MAP_TILE] = AMC_LEVEL_TILE};
    const amc_map_object *object = part->object;
    return (amc_level_object){.controlee = part->controlee,
                              .layer = part->layer_part->controlee,
                              .id = object->id,
                              .class_name = object->class_name,
                              .properties = properties_of(level, part),
                              .shape = shapes[object->shape],
                              .position = part->position,
                              .angle = part->angle,
                              .size = part->size,
                              .points = part->points,
                              .point_count = part->points ? object->point_count : 0,
                              .text = object->text ? object->text->text : "",
                              .draw_layer = amc_scenery_draw_layer(level->scenery, part->layer)};
}

amc_level_object amc_level_object_of(amc_controlee controlee) {
    const amc_level *level;
    const amc_level_part *part = amc_level_part_of(__func__, controlee, &level);
    if (!part || !part->object) return (amc_level_object){.class_name = "", .text = ""};
    return amc_level_describe_object(level, part);
}

bool amc_level_show_tile(amc_controlee object, uint32_t id) {
    if (!amc_addon_allows(__func__, AMC_ADDON_CHANGE)) return false;
    const amc_level *level;
    const amc_level_part *part = amc_level_part_of(__func__, object, &level);
    if (!part || !part->object || part->object->shape != AMC_MAP_TILE)
        return amc_addon_refuse(__func__, "object is not the Controlee of a level's tile object");
    if (!amc_controlee_is_alive(object))
        return amc_addon_refuse(__func__, "the object has been removed");
    if (id & (AMC_MAP_FLIP_DIAGONAL | AMC_MAP_TURN_120))
        return amc_addon_refuse(__func__, "id turns its tile; turn the object's Controlee instead");
    return amc_level_check_gid(__func__, level, id) &&
           amc_scenery_show_tile(__func__, level->scenery, part->object, object,
                                 amc_map_resolve_gid(level->map, id));
}

amc_level_layer amc_level_layer_of(amc_controlee controlee) {
    const amc_level *level;
    const amc_level_part *part = amc_level_part_of(__func__, controlee, &level);
    if (!part || part->object) return (amc_level_layer){.class_name = ""};
    return (amc_level_layer){.controlee = controlee,
                             .class_name = part->layer->class_name,
                             .properties = properties_of(level, part),
                             .draw_layer = amc_scenery_draw_layer(level->scenery, part->layer),
                             .tiling = level->cells[part - level->layers].tiling};
}

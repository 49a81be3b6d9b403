/* amc_level_load reads a map, plans it, loads its images, adds its parts and runs the hooks. After
 * the images, only a lack of memory or a full command queue can stop it. */
#include "cells.h"
#include "plan.h"
#include "read/read.h"

#include <amc/controlee.h>
#include <amc/manager.h>
#include <amc/sprite.h>

#include <string.h>

static const char FUNCTION[] = "amc_level_load";

static bool check_desc(const amc_level_desc *desc) {
    if (!amc_level_check_given(FUNCTION, "desc", desc) ||
        !amc_level_check_given(FUNCTION, "path", desc->path))
        return false;
    const double most = AMC_MAX_COORDINATE;
    if (desc->id && amc_manager_find(desc->id).id)
        return amc_addon_refuse(FUNCTION, "id \"%s\" is taken; it must be unique", desc->id);
    double id_length = desc->id ? (double)strlen(desc->id) : 0;
    return amc_addon_check_range(FUNCTION, "the length of id", id_length, 0, 255) &&
           (desc->pixels_per_unit == 0 ||
            amc_addon_check_range(FUNCTION, "pixels_per_unit", desc->pixels_per_unit, 1e-3, 1e6)) &&
           amc_addon_check_range(FUNCTION, "position.x", desc->position.x, -most, most) &&
           amc_addon_check_range(FUNCTION, "position.y", desc->position.y, -most, most) &&
           amc_addon_check_range(FUNCTION, "draw_layer", desc->draw_layer, -AMC_MAX_LAYER,
                                 AMC_MAX_LAYER);
}

static bool add_controlee(amc_level *level, amc_level_part *part, amc_data data) {
    bool is_visible = part->layer->style.is_visible && (!part->object || part->object->is_visible);
    part->controlee =
        amc_controlee_add(level->manager, &(amc_controlee_desc){
                                              .name = amc_part_name(part),
                                              .position = part->position,
                                              .angle = part->angle,
                                              .hidden = !is_visible,
                                              .data = data,
                                              .cleanup = data.size ? amc_cells_cleanup : NULL,
                                          });
    return part->controlee.id && (amc_index_add(&level->by_controlee, part->controlee.id, part) ||
                                  amc_map_refuse(FUNCTION, level->map->place, "out of memory"));
}

static bool add_object(amc_level *level, amc_level_part *part) {
    const amc_part_plan *plan = &level->plan->parts[part - level->parts];
    return add_controlee(level, part, (amc_data){0}) &&
           ((plan->class_entry && plan->class_entry->no_sprite) ||
            amc_scenery_add_object(level->scenery, part->layer, part->object, part->controlee)) &&
           (!plan->body || !level->physics.id || amc_body_add(part->controlee, plan->body).id);
}

/* `parts` are those of the layer's objects. They are added in the order of drawing. */
static bool add_objects(amc_level *level, const amc_map_layer *layer, amc_level_part *parts) {
    if (!layer->object_count) return true;
    amc_shaper *shaper = &level->plan->shaper;
    shaper->place = &layer->place;
    const amc_map_object **order =
        amc_shaper_take(shaper, &shaper->arena, layer->object_count * sizeof(amc_map_object *));
    if (!order) return false;
    amc_scenery_order_objects(layer, order);
    for (size_t i = 0; i < layer->object_count; i++)
        if (!add_object(level, &parts[order[i] - layer->objects])) return false;
    return true;
}

static bool add_layer(amc_level *level, size_t index) {
    amc_level_part *part = &level->layers[index];
    bool has_grid = level->physics.id && level->plan->parts[part - level->parts].has_grid;
    return add_controlee(level, part, amc_cells_data(&level->cells[index])) &&
           amc_scenery_add_layer(FUNCTION, level->scenery, part->layer, part->controlee) &&
           (!has_grid || amc_cells_add_grid(FUNCTION, level, part));
}

static bool add_parts(amc_level *level) {
    amc_level_part *objects = level->parts;
    for (size_t i = 0; i < level->map->layer_count; i++) {
        const amc_map_layer *layer = &level->map->layers[i];
        if (!add_layer(level, i) || !add_objects(level, layer, objects)) return false;
        objects += layer->object_count;
    }
    amc_index_sort(&level->by_controlee, 0);
    return true;
}

/* A hook may remove objects whose turn has not come, or the whole level. */
static void run_hooks(const amc_level *level) {
    for (const amc_level_part *part = level->parts; part < level->layers; part++) {
        const amc_level_class *entry = level->plan->parts[part - level->parts].class_entry;
        if (!entry || !entry->hook || !amc_controlee_is_alive(part->controlee)) continue;
        amc_level_object object = amc_level_describe_object(level, part);
        entry->hook(&object, level->plan->desc->user);
    }
}

/* The program's hooks run inside this one, so that none can end the frame or the Application. */
static void initialize(amc_manager self) {
    amc_level_link *link = amc_manager_data(self);
    amc_level *level = link->level;
    amc_level_link **list = amc_level_list(FUNCTION, AMC_ADDON_READ);
    level->manager = self;
    level->plan->is_built = add_parts(level);
    if (!level->plan->is_built) return;
    link->next = *list;
    *list = link;
    run_hooks(level);
}

/* A level that failed to load has been freed already, and is not in the list. */
static void cleanup(amc_manager self) {
    amc_level_link **list = amc_level_list(FUNCTION, AMC_ADDON_READ), *link = *list;
    while (link && link->level->manager.id != self.id) link = link->next;
    if (link) amc_level_free(list, link);
}

static bool build(amc_level_link *link, amc_level_plan *plan) {
    amc_level *level = link->level;
    const amc_level_desc *desc = plan->desc;
    level->scenery = amc_scenery_load(FUNCTION, &level->placement, desc->draw_layer, desc->smooth);
    if (!level->scenery) return false;
    level->physics = amc_manager_find("PhysicsManager");
    level->plan = plan;
    amc_manager manager = amc_manager_add(&(amc_manager_desc){
        .id = desc->id, .data = AMC_BORROW(link), .initialize = initialize, .cleanup = cleanup});
    level->plan = NULL;
    if (manager.id && !plan->is_built) amc_manager_remove(manager);
    return plan->is_built;
}

static bool load(amc_level_link *link, const amc_level_desc *desc) {
    amc_level *level = link->level;
    level->map = amc_map_read(FUNCTION, desc->path);
    if (!level->map) return false;
    double scale = desc->pixels_per_unit != 0 ? desc->pixels_per_unit : level->map->tile_width;
    if (!amc_placement_init(FUNCTION, &level->placement, level->map, scale, desc->position) ||
        !amc_level_list_parts(FUNCTION, level)) {
        return false;
    }
    amc_level_plan plan;
    bool is_loaded = amc_level_plan_make(FUNCTION, level, desc, &plan) && build(link, &plan);
    amc_shaper_free(&plan.shaper);
    return is_loaded;
}

amc_manager amc_level_load(const amc_level_desc *desc) {
    amc_level_link **list = amc_level_list(FUNCTION, AMC_ADDON_EXTEND);
    amc_level_link *link = list && check_desc(desc) ? amc_level_new() : NULL;
    if (!link) return (amc_manager){0};
    if (load(link, desc)) return link->level->manager;
    amc_level_free(list, link);
    return (amc_manager){0};
}

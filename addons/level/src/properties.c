/* The public calls that read properties. The low half of a handle's id is its owner's index plus 1.
 * The high half is 0 for the owner's own properties, or else a position in `members` plus 1. */
#include "level.h"

#include <amc/log.h>

#include <stdlib.h>
#include <string.h>

/* This is what a handle names. It has no level and no properties if the handle is null or bad. */
typedef struct property_set {
    const amc_level *level;
    const amc_map_place *place;
    amc_map_properties properties;
} property_set;

/* `name` is only checked, so that a call with two faults logs one error. */
static property_set open_set(const char *function, amc_properties handle, const char *name) {
    if (!amc_level_check_given(function, "name", name) || !handle.id) return (property_set){0};
    const amc_level *level = amc_level_get(function, handle.level);
    if (!level) return (property_set){0};
    uint64_t owner = (handle.id & UINT32_MAX) - 1, members = handle.id >> 32;
    if (owner >= level->owner_count || members > level->members.count) {
        amc_addon_refuse(function, "the handle is not one to properties of that level");
        return (property_set){0};
    }
    const amc_map_properties *properties =
        members ? level->members.items[members - 1].value : level->owners[owner].properties;
    return (property_set){level, level->owners[owner].place, *properties};
}

/* The last of some properties that are sorted by name has none only if it is alone. */
static bool is_list(amc_map_properties properties) {
    return properties.count && !*properties.items[properties.count - 1].name;
}

static const amc_map_property *find_in(property_set set, const char *name) {
    if (!set.level) return NULL;
    if (!is_list(set.properties)) return amc_map_find_property(set.properties, name);
    if (!*name || name[strspn(name, "0123456789")]) return NULL;
    unsigned long long index = strtoull(name, NULL, 10);
    return index < set.properties.count ? &set.properties.items[index] : NULL;
}

/* JSON leaves out the types of a class's members, so those are read as whatever they could be. */
static bool can_be(const amc_map_property *property, amc_map_type type) {
    amc_map_type own = property->type;
    if (own == type || (own == AMC_MAP_INT && type == AMC_MAP_FLOAT) ||
        (own == AMC_MAP_FILE && type == AMC_MAP_STRING) ||
        (own == AMC_MAP_LIST && type == AMC_MAP_CLASS)) {
        return true;
    }
    if (!property->is_untyped) return false;
    if (own == AMC_MAP_INT) return type == AMC_MAP_OBJECT;
    bool is_color = property->color || !*property->text;
    return own == AMC_MAP_STRING && (type == AMC_MAP_FILE || (type == AMC_MAP_COLOR && is_color));
}

static const amc_map_property *find_typed(const char *function, property_set set, const char *name,
                                          amc_map_type type) {
    const amc_map_property *property = find_in(set, name);
    if (!property || can_be(property, type)) return property;
    amc_map_refuse(function, *set.place, "the property \"%.64s\" has the type %s, and not %s", name,
                   amc_map_type_names[property->type], amc_map_type_names[type]);
    return NULL;
}

static const amc_map_property *find(const char *function, amc_properties handle, const char *name,
                                    amc_map_type type) {
    return find_typed(function, open_set(function, handle, name), name, type);
}

amc_property_type amc_property_type_of(amc_properties properties, const char *name) {
    static const amc_property_type types[] = {
        [AMC_MAP_STRING] = AMC_PROPERTY_STRING, [AMC_MAP_INT] = AMC_PROPERTY_INT,
        [AMC_MAP_FLOAT] = AMC_PROPERTY_FLOAT,   [AMC_MAP_BOOL] = AMC_PROPERTY_BOOL,
        [AMC_MAP_COLOR] = AMC_PROPERTY_COLOR,   [AMC_MAP_FILE] = AMC_PROPERTY_FILE,
        [AMC_MAP_OBJECT] = AMC_PROPERTY_OBJECT, [AMC_MAP_CLASS] = AMC_PROPERTY_CLASS,
        [AMC_MAP_LIST] = AMC_PROPERTY_LIST};
    const amc_map_property *property = find_in(open_set(__func__, properties, name), name);
    return property ? types[property->type] : AMC_PROPERTY_NONE;
}

const char *amc_property_name(amc_properties properties, size_t index) {
    property_set set = open_set(__func__, properties, "");
    if (index >= set.properties.count) return NULL;
    if (!is_list(set.properties)) return set.properties.items[index].name;
    return set.level->item_names[index];
}

bool amc_property_bool(amc_properties properties, const char *name, bool fallback) {
    const amc_map_property *property = find(__func__, properties, name, AMC_MAP_BOOL);
    return property ? property->number != 0 : fallback;
}

int amc_property_int(amc_properties properties, const char *name, int fallback) {
    property_set set = open_set(__func__, properties, name);
    const amc_map_property *property = find_typed(__func__, set, name, AMC_MAP_INT);
    if (!property) return fallback;
    if (property->number >= INT32_MIN && property->number <= INT32_MAX)
        return (int)property->number;
    amc_map_refuse(__func__, *set.place,
                   "the property \"%.64s\" is too large for an int; use amc_property_number", name);
    return fallback;
}

double amc_property_number(amc_properties properties, const char *name, double fallback) {
    const amc_map_property *property = find(__func__, properties, name, AMC_MAP_FLOAT);
    return property ? property->number : fallback;
}

const char *amc_property_string(amc_properties properties, const char *name, const char *fallback) {
    const amc_map_property *property = find(__func__, properties, name, AMC_MAP_STRING);
    return property ? property->text : fallback;
}

const char *amc_property_file(amc_properties properties, const char *name, const char *fallback) {
    const amc_map_property *property = find(__func__, properties, name, AMC_MAP_FILE);
    return property && *property->path ? property->path : fallback;
}

amc_color amc_property_color(amc_properties properties, const char *name, amc_color fallback) {
    const amc_map_property *property = find(__func__, properties, name, AMC_MAP_COLOR);
    return property && property->color ? property->color : fallback;
}

amc_controlee amc_property_object(amc_properties properties, const char *name) {
    property_set set = open_set(__func__, properties, name);
    const amc_map_property *property = find_typed(__func__, set, name, AMC_MAP_OBJECT);
    if (!property || property->number < 1 || property->number > INT32_MAX)
        return (amc_controlee){0};
    const amc_map_object *object = amc_map_find_object(set.level->map, (int)property->number);
    if (!object) {
        amc_log(AMC_LOG_WARNING,
                "%s: the property \"%.64s\" refers to object %.0f, which the map does not have",
                amc_map_prefix_of(__func__, *set.place).text, name, property->number);
    }
    const amc_level_part *part = amc_index_value(&set.level->by_object, (uintptr_t)object);
    return part ? part->controlee : (amc_controlee){0};
}

amc_properties amc_property_members(amc_properties properties, const char *name) {
    property_set set = open_set(__func__, properties, name);
    const amc_map_property *property = find_typed(__func__, set, name, AMC_MAP_CLASS);
    if (!property || !property->members.count) return (amc_properties){0};
    uint64_t position = amc_index_find(&set.level->members, (uintptr_t)property->members.items);
    return (amc_properties){properties.level, (position + 1) << 32 | (properties.id & UINT32_MAX)};
}

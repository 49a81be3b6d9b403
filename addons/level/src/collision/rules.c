#include "collision/rules.h"

#include "map/names.h"

enum {
    FRICTION,
    ELASTICITY,
    DENSITY,
    CATEGORIES,
    IGNORES,
    GROUP,
    /* Those before this belong to a shape, and the rest to a body. */
    FIXED_ROTATION,
    STEP_HEIGHT,
    MAX_SLOPE
};

/* Tiled's ints are signed, so the top bit of a filter is written as a negative number. */
static const struct numeric_rule {
    const char *name;
    amc_map_type type;
    double fallback, low, high;
} NUMBERS[AMC_NUMERIC_RULES] = {
    [FRICTION] = {"friction", AMC_MAP_FLOAT, 1, 0, 1e6},
    [ELASTICITY] = {"elasticity", AMC_MAP_FLOAT, 0, 0, 100},
    [DENSITY] = {"density", AMC_MAP_FLOAT, 1, 1e-12, 1e12},
    [CATEGORIES] = {"categories", AMC_MAP_INT, 1, INT32_MIN, UINT32_MAX},
    [IGNORES] = {"ignores", AMC_MAP_INT, 0, INT32_MIN, UINT32_MAX},
    [GROUP] = {"collision_group", AMC_MAP_INT, 0, INT32_MIN, UINT32_MAX},
    [FIXED_ROTATION] = {"fixed_rotation", AMC_MAP_BOOL, 0, 0, 1},
    [STEP_HEIGHT] = {"step_height", AMC_MAP_FLOAT, 0, 0, 1e6},
    [MAX_SLOPE] = {"max_slope", AMC_MAP_FLOAT, 0, 0.1, 85},
};

static const char *const BODY_NAMES[] = {[AMC_BODY_DYNAMIC] = "dynamic",
                                         [AMC_BODY_KINEMATIC] = "kinematic",
                                         [AMC_BODY_STATIC] = "static",
                                         [AMC_BODY_MOVER] = "mover",
                                         NULL};

/* A null property passes, and so does an int for a float. */
static bool check_type(const char *function, const amc_map_place *place,
                       const amc_map_property *property, amc_map_type type) {
    return !property || property->type == type ||
           (property->type == AMC_MAP_INT && type == AMC_MAP_FLOAT) ||
           amc_map_refuse(
               function, *place, "the collision property \"%s\" has the type %s; it must be %s",
               property->name, amc_map_type_names[property->type], amc_map_type_names[type]);
}

static bool is_ticked(const amc_map_property *property) {
    return property && property->number != 0;
}

static bool apply_flags(const char *function, amc_rules *rules, amc_map_properties properties,
                        const amc_map_place *place) {
    const amc_map_property *collides = amc_map_find_property(properties, "collides");
    const amc_map_property *sensor = amc_map_find_property(properties, "sensor");
    const amc_map_property *one_way = amc_map_find_property(properties, "one_way");
    if (!check_type(function, place, collides, AMC_MAP_BOOL) ||
        !check_type(function, place, sensor, AMC_MAP_BOOL) ||
        !check_type(function, place, one_way, AMC_MAP_BOOL)) {
        return false;
    }
    if (is_ticked(sensor) && is_ticked(one_way)) {
        return amc_map_refuse(function, *place,
                              "\"sensor\" and \"one_way\" are both ticked, but a sensor holds "
                              "nothing up; untick one");
    }
    /* A shape cannot be both, so the nearer of the two also clears the other. */
    if (sensor || is_ticked(one_way)) rules->sensor = is_ticked(sensor);
    if (one_way || is_ticked(sensor)) rules->one_way = is_ticked(one_way);
    rules->is_on |= is_ticked(collides) || is_ticked(sensor) || is_ticked(one_way);
    rules->is_off |= collides && !is_ticked(collides);
    return true;
}

static bool apply_body(const char *function, amc_rules *rules, amc_map_properties properties,
                       const amc_map_place *place) {
    const amc_map_property *body = amc_map_find_property(properties, "body");
    if (!check_type(function, place, body, AMC_MAP_STRING)) return false;
    if (!body || !*body->text) return true;
    int type = amc_map_find_name(BODY_NAMES, body->text);
    if (type < 0) {
        return amc_map_refuse(function, *place,
                              "the collision property \"body\" is \"%.64s\"; it must be static, "
                              "kinematic, dynamic or mover",
                              body->text);
    }
    rules->body = (amc_body_type)type;
    rules->is_on = true;
    return true;
}

bool amc_rules_apply(const char *function, amc_rules *rules, amc_map_properties properties,
                     const amc_map_place *place) {
    if (!properties.count) return true;
    for (size_t i = 0; i < AMC_NUMERIC_RULES; i++) {
        const amc_map_property *property = amc_map_find_property(properties, NUMBERS[i].name);
        if (!property) continue;
        rules->numbers[i].property = property;
        rules->numbers[i].place = place;
    }
    return apply_flags(function, rules, properties, place) &&
           apply_body(function, rules, properties, place);
}

bool amc_rules_of_map(const char *function, const amc_map *map, amc_rules *rules) {
    *rules = (amc_rules){.body = AMC_BODY_STATIC};
    return amc_rules_apply(function, rules, map->properties, &map->place);
}

static bool read_number(const char *function, const amc_rules *rules, size_t index, double *value) {
    const struct numeric_rule *rule = &NUMBERS[index];
    const amc_map_property *property = rules->numbers[index].property;
    const amc_map_place *place = rules->numbers[index].place;
    *value = property ? property->number : rule->fallback;
    if (!check_type(function, place, property, rule->type)) return false;
    /* Tiled gives a new number the value 0, which amc takes for the default. */
    if ((*value >= rule->low && *value <= rule->high) || *value == 0) return true;
    return amc_addon_check_range(amc_map_prefix_of(function, *place).text, rule->name, *value,
                                 rule->low, rule->high);
}

static uint32_t bits_of(double value) {
    return (uint32_t)(int64_t)value;
}

bool amc_rules_surface(const char *function, const amc_rules *rules, amc_surface *surface) {
    double values[FIXED_ROTATION];
    for (size_t i = 0; i < FIXED_ROTATION; i++)
        if (!read_number(function, rules, i, &values[i])) return false;
    *surface = (amc_surface){
        {values[FRICTION], values[ELASTICITY], .density = values[DENSITY]},
        {bits_of(values[CATEGORIES]), bits_of(values[IGNORES]), bits_of(values[GROUP])},
        rules->sensor,
        rules->one_way};
    return true;
}

bool amc_rules_body(const char *function, const amc_rules *rules, amc_body_desc *body) {
    double fixed = 0, degrees = 0;
    if (rules->body == AMC_BODY_DYNAMIC && !read_number(function, rules, FIXED_ROTATION, &fixed))
        return false;
    if (rules->body == AMC_BODY_MOVER &&
        !(read_number(function, rules, STEP_HEIGHT, &body->mover.step_height) &&
          read_number(function, rules, MAX_SLOPE, &degrees))) {
        return false;
    }
    body->type = rules->body;
    body->fixed_rotation = fixed != 0;
    body->mover.max_slope = degrees * (AMC_PI / 180);
    return true;
}

bool amc_rules_equal(const amc_rules *a, const amc_rules *b) {
    for (size_t i = 0; i < AMC_NUMERIC_RULES; i++)
        if (a->numbers[i].property != b->numbers[i].property) return false;
    return a->is_off == b->is_off && a->is_on == b->is_on && a->is_distant == b->is_distant &&
           a->sensor == b->sensor && a->one_way == b->one_way && a->body == b->body;
}

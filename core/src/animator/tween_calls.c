/* The public calls on tweens and timers, and the checks of their descriptors. */
#include "animator/tween.h"

#include <amc/internal/error.h>

#include <limits.h>

static const double MAX_SECONDS = 1e9, MAX_NUMBER = 1e18;

/* Whatever repeats takes at least this many seconds each time, which bounds a timer's calls in one
 * frame. */
static const double MIN_PERIOD = 0.001;

static bool check_property(const char *function, amc_tween_property property) {
    return amc_check_range(function, "property", (int)property, 0, AMC_TWEEN_COLOR);
}

static bool check_unused_fields(const char *function, const amc_tween_desc *desc) {
    static const char *const NEEDS[] = {"a number, which takes to_number",
                                        "a position, which takes to",
                                        "an angle, which takes to_angle", "a scale, which takes to",
                                        "a colour, which takes to_color"};
    amc_tween_property p = desc->property;
    const struct {
        const char *name;
        bool given, applies;
    } fields[] = {
        {"to", desc->to.x != 0 || desc->to.y != 0, p == AMC_TWEEN_POSITION || p == AMC_TWEEN_SCALE},
        {"to_angle", desc->to_angle != 0, p == AMC_TWEEN_ANGLE},
        {"to_color", desc->to_color != 0, p == AMC_TWEEN_COLOR},
        {"to_number", desc->to_number != 0, p == AMC_TWEEN_NUMBER},
        {"relative", desc->relative, p != AMC_TWEEN_COLOR},
        {"sprite", desc->sprite != 0, p == AMC_TWEEN_COLOR},
        {"number", desc->number != NULL, p == AMC_TWEEN_NUMBER},
        {"from_number", desc->from_number != 0, p == AMC_TWEEN_NUMBER},
        {"change", desc->change != NULL, p == AMC_TWEEN_NUMBER},
    };
    for (size_t i = 0; i < AMC_COUNT_OF(fields); i++) {
        if (fields[i].given && !fields[i].applies)
            return amc_refuse(function, "%s must be left out, since property is %s", fields[i].name,
                              NEEDS[p]);
    }
    return true;
}

static bool check_values(const char *function, const amc_tween_desc *desc) {
    if (desc->property == AMC_TWEEN_NUMBER && !desc->number && !desc->change)
        return amc_refuse(function, "number and change are null; a tween of a number needs one");
    if (desc->number && desc->from_number != 0)
        return amc_refuse(function, "from_number must be left out, since number gives the start");
    return amc_check_vector(function, "to", desc->to, AMC_MAX_COORDINATE) &&
           amc_check_magnitude(function, "to_angle", desc->to_angle, AMC_MAX_COORDINATE) &&
           amc_check_magnitude(function, "to_number", desc->to_number, MAX_NUMBER) &&
           amc_check_magnitude(function, "from_number", desc->from_number, MAX_NUMBER);
}

static bool check_timing(const char *function, const amc_tween_desc *desc) {
    double shortest = desc->repeats && !(desc->rest >= MIN_PERIOD) ? MIN_PERIOD : 0;
    return amc_check_range(function, "repeats", desc->repeats, AMC_FOREVER, INT_MAX) &&
           amc_check_range(function, shortest > 0 ? "seconds, with repeats," : "seconds",
                           desc->seconds, shortest, MAX_SECONDS) &&
           amc_check_range(function, "delay", desc->delay, 0, MAX_SECONDS) &&
           amc_check_range(function, "rest", desc->rest, 0, MAX_SECONDS) &&
           amc_check_range(function, "easing", (int)desc->easing, 0, AMC_EASE_IN_OUT_BOUNCE);
}

static bool check_body(const char *function, const amc_tween_state *model) {
    const amc_node *body = model->owner->body;
    return !amc_is_pose(model->property) || !body || body->class->can_glide(body) ||
           amc_refuse(function, "the Controlee's body must be kinematic for a tween to move it");
}

static bool find_sprite(const char *function, amc_tween_state *model, size_t index) {
    if (model->property != AMC_TWEEN_COLOR) return true;
    size_t count = 0;
    AMC_EACH_LIVE (amc_control_node, control, model->owner->controls) {
        if (!control->node.class || !control->node.class->color || count++ < index) continue;
        model->sprite = control->node.id;
        return true;
    }
    if (!count)
        return amc_refuse(function, "the Controlee must have a sprite for a tween to colour it");
    return amc_refuse(function, "sprite is %zu; it must be below the Controlee's %zu sprites",
                      index, count);
}

static bool find_after(const char *function, amc_tween_state *model, amc_tween after) {
    const amc_node *node = amc_node_find(amc_app_world(amc_current_app()), AMC_CONTROL, after.id);
    if (!node || node->removed) return true;
    if (node->class != &amc_tween_class)
        return amc_refuse(function, "after must be a tween or a timer");
    model->after = node->data;
    if (amc_manager_of(model->after->owner) != amc_manager_of(model->owner))
        return amc_refuse(function, "after must be in the same Manager; or use its end hook");
    return !isinf(model->after->curve.legs) ||
           amc_refuse(function, "after repeats forever; it must be a tween that ends");
}

static amc_curve curve_of(const amc_tween_desc *desc) {
    amc_curve curve = {.to = desc->to,
                       .seconds = desc->seconds,
                       .rest = desc->rest,
                       .legs = desc->repeats == AMC_FOREVER ? HUGE_VAL : desc->repeats + 1.0,
                       .limit = desc->property == AMC_TWEEN_NUMBER ? HUGE_VAL : AMC_MAX_COORDINATE,
                       .easing = desc->easing,
                       .back_and_forth = desc->back_and_forth,
                       .relative = desc->relative};
    if (desc->back_and_forth) curve.legs *= 2;
    if (desc->property == AMC_TWEEN_ANGLE) curve.to.x = desc->to_angle;
    if (desc->property == AMC_TWEEN_COLOR) curve.to.x = desc->to_color;
    if (desc->property == AMC_TWEEN_NUMBER) curve.to.x = desc->to_number;
    return curve;
}

static amc_tween add(const char *function, amc_controlee_node *owner, int property,
                     const amc_tween_desc *desc) {
    amc_tween_state model = {.owner = owner,
                             .property = property,
                             .from = {desc->from_number, 0},
                             .curve = curve_of(desc),
                             .change = desc->change,
                             .number = desc->number,
                             .delay = desc->delay,
                             .end = desc->end};
    bool valid = check_timing(function, desc) && check_body(function, &model) &&
                 find_sprite(function, &model, desc->sprite) &&
                 find_after(function, &model, desc->after);
    return valid ? amc_tween_create(function, &model, desc->data) : (amc_tween){0};
}

amc_tween amc_tween_add(amc_controlee owner, const amc_tween_desc *desc) {
    amc_controlee_node *node = amc_node_get(__func__, AMC_CONTROLEE, NULL, owner.id, AMC_EXTEND);
    bool valid = node && amc_check_given(__func__, "desc", desc) &&
                 check_property(__func__, desc->property) && check_unused_fields(__func__, desc) &&
                 check_values(__func__, desc);
    return valid ? add(__func__, node, (int)desc->property, desc) : (amc_tween){0};
}

amc_tween amc_timer_add(amc_controlee owner, const amc_timer_desc *desc) {
    amc_controlee_node *node = amc_node_get(__func__, AMC_CONTROLEE, NULL, owner.id, AMC_EXTEND);
    if (!node || !amc_check_given(__func__, "desc", desc)) return (amc_tween){0};
    amc_tween_desc as_tween = {.seconds = desc->seconds,
                               .after = desc->after,
                               .repeats = desc->repeats,
                               .end = desc->fire,
                               .data = desc->data};
    return add(__func__, node, AMC_TWEEN_NOTHING, &as_tween);
}

bool amc_tween_remove(amc_tween tween) {
    return amc_node_remove_handle(__func__, AMC_CONTROL, &amc_tween_class, tween.id);
}

bool amc_tween_remove_all(amc_controlee owner, amc_tween_property property) {
    const amc_controlee_node *node =
        amc_node_get(__func__, AMC_CONTROLEE, NULL, owner.id, AMC_CHANGE);
    if (!node || !check_property(__func__, property)) return false;
    AMC_EACH_LIVE (amc_control_node, control, node->controls) {
        if (control->node.class != &amc_tween_class) continue;
        const amc_tween_state *tween = control->node.data;
        if (tween->property == (int)property) amc_node_remove(tween->animator->world, tween->node);
    }
    return true;
}

bool amc_tween_is_alive(amc_tween tween) {
    return amc_node_is_alive(__func__, AMC_CONTROL, &amc_tween_class, tween.id);
}

amc_controlee amc_tween_owner(amc_tween tween) {
    const amc_node *node =
        amc_node_get(__func__, AMC_CONTROL, &amc_tween_class, tween.id, AMC_READ);
    return (amc_controlee){node ? node->owner->id : 0};
}

void *amc_tween_data(amc_tween tween) {
    const amc_node *node =
        amc_node_get(__func__, AMC_CONTROL, &amc_tween_class, tween.id, AMC_READ);
    return node ? ((const amc_tween_state *)node->data)->data : NULL;
}

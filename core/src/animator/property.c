/* Reading, writing and claiming the value that a tween changes. */
#include "animator/tween.h"

bool amc_claim_join(amc_tween_state *tween) {
    uint64_t value = tween->owner->node.id;
    if (tween->property == AMC_TWEEN_COLOR) value = tween->sprite;
    if (tween->property == AMC_TWEEN_NUMBER) value = (uintptr_t)tween->number;
    if (tween->property == AMC_TWEEN_NOTHING || !value) return true;

    amc_heap *heap = amc_app_heap(tween->animator->app);
    amc_table *claims = &tween->animator->claims;
    const uint64_t key[] = {value, (uint64_t)tween->property};
    amc_table_entry *entry = amc_table_insert(heap, claims, key, sizeof key);
    if (!entry) return false;
    if (!entry->value) entry->value = amc_allocate(heap, sizeof(amc_claim));
    if (!entry->value) {
        amc_table_remove(claims, entry);
        return false;
    }
    tween->claim = entry->value;
    tween->claim->entry = entry;
    tween->claim->users++;
    return true;
}

void amc_claim_leave(amc_tween_state *tween) {
    amc_claim *claim = tween->claim;
    if (!claim) return;
    tween->claim = NULL;
    if (claim->holder == tween) claim->holder = NULL;
    if (--claim->users) return;
    amc_table_remove(&tween->animator->claims, claim->entry);
    amc_free(claim);
}

/* Returns null once the tween's sprite has been removed. */
static amc_color *color_of(const amc_tween_state *tween) {
    amc_node *sprite = amc_node_find(tween->animator->world, AMC_CONTROL, tween->sprite);
    return sprite && !sprite->removed ? sprite->class->color(sprite) : NULL;
}

bool amc_property_is_there(const amc_tween_state *tween) {
    if (!amc_is_pose(tween->property)) return tween->property != AMC_TWEEN_COLOR || color_of(tween);
    const amc_node *body = tween->owner->body;
    return body ? body->id == tween->body && body->class->can_glide(body) : !tween->body;
}

amc_vec2 amc_property_read(const amc_tween_state *tween) {
    const amc_transform *transform = &tween->owner->transform;
    const amc_color *color = tween->property == AMC_TWEEN_COLOR ? color_of(tween) : NULL;
    if (color) return amc_v2(*color, 0);
    if (tween->property == AMC_TWEEN_POSITION) return transform->position;
    if (tween->property == AMC_TWEEN_ANGLE) return amc_v2(transform->angle, 0);
    if (tween->property == AMC_TWEEN_SCALE) return transform->scale;
    return tween->number ? amc_v2(*tween->number, 0) : tween->from;
}

/* Each channel stops at its own limits when an easing overshoots. */
static amc_color blend(amc_color from, amc_color to, double fraction) {
    amc_color blended = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        double a = (from >> shift) & 255, b = (to >> shift) & 255;
        blended |= (amc_color)(fmin(fmax(a + (b - a) * fraction, 0), 255) + 0.5) << shift;
    }
    return blended;
}

static void show_color(amc_tween_state *tween, double fraction) {
    amc_color *color = color_of(tween);
    AMC_ASSERT(color);
    *color = blend((amc_color)tween->from.x, (amc_color)tween->curve.to.x, fraction);
    tween->written.x = *color;
}

void amc_property_show(amc_tween_state *tween, double time) {
    if (tween->body || tween->property == AMC_TWEEN_NOTHING) return;
    double fraction = amc_curve_at(&tween->curve, time).fraction;
    if (tween->property == AMC_TWEEN_COLOR) {
        show_color(tween, fraction);
        return;
    }
    amc_vec2 value = tween->written = amc_curve_value(&tween->curve, tween->from, fraction);
    amc_transform *transform = &tween->owner->transform;
    if (tween->property == AMC_TWEEN_POSITION) transform->position = value;
    if (tween->property == AMC_TWEEN_ANGLE) transform->angle = value.x;
    if (tween->property == AMC_TWEEN_SCALE) transform->scale = value;
    if (tween->number) *tween->number = value.x;
    if (!tween->change) return;
    amc_time_hook(tween->animator->world, tween->node, AMC_HOOK_CHANGE);
    tween->change((amc_tween){tween->node->id}, value.x);
}

/* The life of a tween as a Control. */
#include "animator/tween.h"

#include <amc/internal/error.h>

const char amc_tween_name[] = "tween";

static amc_tween_state *first_waiter(const amc_tween_state *tween) {
    return AMC_MEMBER(tween->waiters.first, amc_tween_state, waiter);
}

/* Makes a tween wait for another, or for none. */
static void wait_for(amc_tween_state *tween, amc_tween_state *after) {
    if (tween->after) amc_list_unlink(&tween->after->waiters, &tween->waiter);
    tween->after = after;
    if (after) amc_list_append(&after->waiters, &tween->waiter);
}

static void removed(amc_app *app, amc_node *node) {
    amc_tween_state *tween = node->data;
    amc_glide_close(tween, tween->animator->now);
    amc_animator_remove(tween->animator, tween);
    amc_claim_leave(tween);
    wait_for(tween, NULL);
    /* Each waiter hands over its own waiters first, so that a long sequence needs no deep stack. */
    for (amc_tween_state *waiter; (waiter = first_waiter(tween));) {
        while (first_waiter(waiter)) wait_for(first_waiter(waiter), tween);
        wait_for(waiter, NULL);
        amc_node_remove(amc_app_world(app), waiter->node);
    }
}

static void release(amc_app *app, amc_node *node) {
    (void)app;
    amc_free(node->data);
}

const amc_class amc_tween_class = {.noun = "tween", .removed = removed, .release = release};

void amc_tween_finish(amc_tween_state *tween) {
    while (first_waiter(tween)) wait_for(first_waiter(tween), NULL);
    amc_glide_close(tween, HUGE_VAL);
    amc_node_remove(tween->animator->world, tween->node);
}

/* Makes all that a tween needs but its node, or returns null when out of memory. */
static amc_tween_state *allocate(const amc_tween_state *model, amc_data data) {
    amc_app *app = amc_current_app();
    amc_heap *heap = amc_app_heap(app);
    amc_animator *animator = amc_animator_of(app, amc_manager_of(model->owner));
    if (!animator || !amc_array_reserve(heap, &animator->agenda, animator->count + 1)) return NULL;
    amc_tween_state *tween = amc_allocate(heap, sizeof *tween + data.size);
    if (!tween) return NULL;
    *tween = *model;
    tween->animator = animator;
    tween->after = NULL;
    amc_copy_bytes(tween->bytes, data.bytes, data.size);
    tween->data = data.size ? tween->bytes : amc_borrowed(data);
    if (amc_claim_join(tween)) return tween;
    amc_free(tween);
    return NULL;
}

amc_tween amc_tween_create(const char *function, const amc_tween_state *model, amc_data data) {
    if (!amc_check_size(function, "data.size", data.size, AMC_MAX_DATA_SIZE)) return (amc_tween){0};
    amc_tween_state *tween = allocate(model, data);
    if (!tween) {
        amc_out_of_memory(function);
        return (amc_tween){0};
    }
    amc_control_desc desc = {.name = amc_tween_name, .data = AMC_BORROW(tween)};
    amc_control_node *control = amc_control_create(function, (amc_controlee){tween->owner->node.id},
                                                   &desc, &amc_tween_class);
    if (!control) {
        amc_claim_leave(tween);
        amc_free(tween);
        return (amc_tween){0};
    }
    tween->node = &control->node;
    wait_for(tween, model->after);
    amc_animator_add(tween->animator, tween);
    return (amc_tween){control->node.id};
}

/* Animations are played by a Control beside the sprite, which is updated only while it plays. */
#include "sprite/sprite.h"

#include <amc/animation.h>

/* Seconds. A sum of dt that should reach the end of a keyframe exactly may round to just short. */
static const double SLACK = 1e-9;

typedef struct step {
    /* Held. */
    amc_texture *texture;
    int frame;
    /* Seconds into the round. */
    double end;
} step;

typedef struct animation_player {
    amc_node *sprite;
    /* One round; for ping-pong, there and back. */
    AMC_ARRAY(step) steps;
    double time, speed;
    bool playing, repeats;
    /* The frame that started it, whose dt had passed by then. */
    uint64_t first_frame;
    void (*end)(amc_sprite sprite, uint64_t rounds);
} animation_player;

static void drop_steps(amc_renderer *renderer, animation_player *animator) {
    for (size_t i = 0; i < animator->steps.count; i++)
        amc_texture_drop(renderer, animator->steps.items[i].texture);
    animator->steps.count = 0;
}

static void release(amc_app *app, amc_node *node) {
    animation_player *animator = node->data;
    drop_steps(amc_renderer_of(app), animator);
    amc_array_free(&animator->steps);
}

/* It can be removed without its sprite, as any Control found by name can. */
static void removed(amc_app *app, amc_node *node) {
    (void)app;
    const animation_player *animator = node->data;
    ((amc_sprite_record *)animator->sprite->data)->animator = NULL;
}

static const amc_class ANIMATOR = {.noun = "animation", .removed = removed, .release = release};

static void set_playing(const amc_sprite_record *sprite, bool playing) {
    ((animation_player *)sprite->animator->data)->playing = playing;
    amc_control_set_updating(amc_app_world(amc_current_app()), (amc_control_node *)sprite->animator,
                             playing);
}

static double length_of(const animation_player *animator) {
    return animator->steps.items[animator->steps.count - 1].end;
}

static void show(amc_renderer *renderer, const animation_player *animator) {
    size_t low = 0, high = animator->steps.count - 1;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (animator->steps.items[middle].end > animator->time) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    const step *current = &animator->steps.items[low];
    amc_sprite_show(renderer, animator->sprite->data, current->texture, current->frame);
}

/* Returns how many rounds ended. */
static uint64_t advance(animation_player *animator, double seconds) {
    double time = animator->time + seconds, length = length_of(animator);
    animator->time = time;
    if (time < length) return 0;
    if (!animator->repeats) return 1;
    animator->time = fmod(time, length);
    return (uint64_t)round((time - animator->time) / length);
}

static void update(amc_control self, double dt) {
    animation_player *animator = amc_control_data(self);
    if (animator->first_frame == amc_app_frame(amc_current_app())) return;
    uint64_t rounds = advance(animator, dt * animator->speed);
    show(amc_renderer_of(amc_current_app()), animator);
    if (rounds && !animator->repeats) set_playing(animator->sprite->data, false);
    if (rounds && animator->end) animator->end((amc_sprite){animator->sprite->id}, rounds);
}

static amc_texture *texture_of(const char *function, const amc_renderer *renderer,
                               const amc_sprite_record *sprite, const amc_keyframe *keyframe) {
    if (keyframe->texture)
        return amc_texture_get(function, renderer, keyframe->texture, keyframe->frame);
    if (!sprite->look.texture) {
        amc_log_refusal(function, "a keyframe names no texture, and the sprite has none");
        return NULL;
    }
    return amc_texture_check_frame(function, sprite->look.texture, keyframe->frame)
               ? sprite->look.texture
               : NULL;
}

static bool check_desc(const char *function, const amc_renderer *renderer,
                       const amc_sprite_record *sprite, const amc_animation_desc *desc) {
    if (!amc_check_given(function, "desc", desc) ||
        !amc_check_given(function, "keyframes", desc->keyframes) ||
        !amc_check_range(function, "keyframe_count", (double)desc->keyframe_count, 1,
                         AMC_MAX_KEYFRAMES) ||
        !amc_check_range(function, "mode", (int)desc->mode, 0, AMC_ANIMATION_PING_PONG) ||
        !amc_check_range(function, "speed", desc->speed, 0, 1e6) ||
        !amc_check_range(function, "start", desc->start, 0, 1e12)) {
        return false;
    }
    for (size_t i = 0; i < desc->keyframe_count; i++) {
        const amc_keyframe *keyframe = &desc->keyframes[i];
        if (!amc_check_range(function, "a keyframe's seconds", keyframe->seconds, 1e-6, 1e6) ||
            !texture_of(function, renderer, sprite, keyframe)) {
            return false;
        }
    }
    return true;
}

static animation_player *animator_of(const char *function, amc_node *node) {
    amc_sprite_record *sprite = node->data;
    if (sprite->animator) return sprite->animator->data;
    amc_control_desc desc = {
        .name = "animation", .data = AMC_COPY(animation_player, .sprite = node), .update = update};
    amc_control_node *control =
        amc_control_create(function, (amc_controlee){node->owner->id}, &desc, &ANIMATOR);
    if (!control) return NULL;
    sprite->animator = &control->node;
    set_playing(sprite, false);
    return control->node.data;
}

bool amc_sprite_play(amc_sprite sprite, const amc_animation_desc *desc) {
    amc_node *node = amc_node_get(__func__, AMC_CONTROL, &amc_sprite_class, sprite.id, AMC_CHANGE);
    if (!node) return false;
    amc_renderer *renderer = amc_renderer_of(amc_current_app());
    if (!check_desc(__func__, renderer, node->data, desc)) return false;
    /* A last event or a state's exit may still ask, though no update or picture will follow. */
    if (node->removed || amc_app_phase(renderer->app) == AMC_PHASE_CLOSING) return true;
    animation_player *animator = animator_of(__func__, node);
    if (!animator) return false;
    size_t count = desc->keyframe_count;
    size_t steps = desc->mode == AMC_ANIMATION_PING_PONG && count > 2 ? 2 * count - 2 : count;
    if (!amc_array_reserve(AMC_SCRATCH, &animator->steps, steps))
        return amc_out_of_memory(__func__);

    drop_steps(renderer, animator);
    double end = 0;
    for (size_t i = 0; i < steps; i++) {
        const amc_keyframe *keyframe = &desc->keyframes[i < count ? i : steps - i];
        amc_texture *texture = texture_of(__func__, renderer, node->data, keyframe);
        end += keyframe->seconds;
        animator->steps.items[i] = (step){amc_texture_hold(texture), keyframe->frame, end};
    }
    animator->steps.count = steps;
    animator->speed = desc->speed > 0 ? desc->speed : 1;
    animator->repeats = desc->mode != AMC_ANIMATION_ONCE;
    animator->first_frame = amc_app_frame(amc_current_app());
    animator->end = desc->end;
    animator->time = SLACK;
    advance(animator, desc->start);
    /* Even if `start` is past its end: the next update then reports that. */
    set_playing(node->data, true);
    show(renderer, animator);
    return true;
}

void amc_animation_stop(const amc_sprite_record *sprite) {
    if (sprite->animator) set_playing(sprite, false);
}

bool amc_sprite_stop(amc_sprite sprite) {
    const amc_node *node =
        amc_node_get(__func__, AMC_CONTROL, &amc_sprite_class, sprite.id, AMC_CHANGE);
    if (node) amc_animation_stop(node->data);
    return node != NULL;
}

bool amc_sprite_is_playing(amc_sprite sprite) {
    const amc_node *node =
        amc_node_get(__func__, AMC_CONTROL, &amc_sprite_class, sprite.id, AMC_READ);
    const amc_node *control = node ? ((amc_sprite_record *)node->data)->animator : NULL;
    return control && ((animation_player *)control->data)->playing;
}

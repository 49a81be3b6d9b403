/* Animations are played by a Control beside the sprite, which is updated only while it plays. */
#include "sprite/sprite.h"
#include "sprite/steps.h"

typedef struct animation_data {
    amc_node *sprite;
    /* These are the steps of one round, which for ping-pong goes there and back. */
    AMC_ARRAY(amc_animation_step) steps;
    /* `time` is in seconds into the round. */
    double time, speed;
    bool playing, repeats;
    /* The animation was started in this frame, so it does not take that frame's dt. This is zero
     * afterwards. */
    uint64_t first_frame;
    void (*end)(amc_sprite sprite, uint64_t rounds);
} animation_data;

static void release_steps(animation_data *animation) {
    for (size_t i = 0; i < animation->steps.count; i++)
        amc_texture_release(animation->steps.items[i].texture);
    animation->steps.count = 0;
}

static void release(amc_app *app, amc_node *node) {
    (void)app;
    animation_data *animation = node->data;
    release_steps(animation);
    amc_array_free(&animation->steps);
}

/* The animation's Control is removed with its sprite, and may be removed before it. */
static void removed(amc_app *app, amc_node *node) {
    (void)app;
    const animation_data *animation = node->data;
    ((amc_sprite_data *)animation->sprite->data)->animation = NULL;
}

static const amc_class ANIMATION_CLASS = {
    .noun = "animation", .removed = removed, .release = release};

static void set_playing(const amc_sprite_data *sprite, bool playing) {
    ((animation_data *)sprite->animation->data)->playing = playing;
    amc_control_set_updating(amc_app_world(amc_current_app()),
                             (amc_control_node *)sprite->animation, playing);
}

static double length_of(const animation_data *animation) {
    return animation->steps.items[animation->steps.count - 1].end;
}

/* Shows the step that the animation's time falls in. */
static void show(const animation_data *animation) {
    const amc_animation_step *current =
        amc_step_at(animation->steps.items, animation->steps.count, animation->time);
    amc_sprite_show(animation->sprite->data, current->texture, current->frame);
}

/* Moves the time on, and returns how many rounds ended. */
static uint64_t advance(animation_data *animation, double seconds) {
    double time = animation->time + seconds, length = length_of(animation);
    animation->time = time;
    if (time < length) return 0;
    if (!animation->repeats) return 1;
    animation->time = fmod(time, length);
    return (uint64_t)round((time - animation->time) / length);
}

static void update(amc_control self, double dt) {
    animation_data *animation = amc_control_data(self);
    if (animation->first_frame && animation->first_frame == amc_app_frame(amc_current_app()))
        return;
    animation->first_frame = 0;
    AMC_ASSERT(animation->playing);
    uint64_t rounds = advance(animation, dt * animation->speed);
    show(animation);
    if (rounds && !animation->repeats) set_playing(animation->sprite->data, false);
    if (rounds && animation->end) animation->end((amc_sprite){animation->sprite->id}, rounds);
}

static amc_texture *texture_of(const char *function, const amc_sprite_data *sprite,
                               const amc_keyframe *keyframe) {
    if (keyframe->texture)
        return amc_texture_get(function, sprite->shared->textures, keyframe->texture,
                               keyframe->frame);
    if (!sprite->appearance.texture) {
        amc_log_refusal(function, "a keyframe names no texture, and the sprite has none");
        return NULL;
    }
    return amc_texture_check_frame(function, sprite->appearance.texture, keyframe->frame)
               ? sprite->appearance.texture
               : NULL;
}

static bool check_desc(const char *function, const amc_sprite_data *sprite,
                       const amc_animation_desc *desc) {
    if (!amc_check_given(function, "desc", desc) ||
        !amc_check_keyframes(function, desc->keyframes, desc->keyframe_count) ||
        !amc_check_range(function, "mode", (int)desc->mode, 0, AMC_ANIMATION_PING_PONG) ||
        !amc_check_range(function, "speed", desc->speed, 0, 1e6) ||
        !amc_check_range(function, "start", desc->start, 0, 1e12)) {
        return false;
    }
    for (size_t i = 0; i < desc->keyframe_count; i++) {
        const amc_keyframe *keyframe = &desc->keyframes[i];
        if (!amc_check_keyframe_time(function, keyframe) ||
            !texture_of(function, sprite, keyframe)) {
            return false;
        }
    }
    return true;
}

/* Returns a sprite's animation, and adds its Control the first time. It logs an error and returns
 * null if it cannot. */
static animation_data *animation_of(const char *function, amc_node *node) {
    amc_sprite_data *sprite = node->data;
    if (sprite->animation) return sprite->animation->data;
    amc_control_desc desc = {
        .name = "animation", .data = AMC_COPY(animation_data, .sprite = node), .update = update};
    amc_control_node *control =
        amc_control_create(function, (amc_controlee){node->owner->id}, &desc, &ANIMATION_CLASS);
    if (!control) return NULL;
    sprite->animation = &control->node;
    set_playing(sprite, false);
    return control->node.data;
}

bool amc_sprite_play(amc_sprite sprite, const amc_animation_desc *desc) {
    amc_node *node = amc_node_get(__func__, AMC_CONTROL, &amc_sprite_class, sprite.id, AMC_CHANGE);
    if (!node) return false;
    const amc_app *app = amc_current_app();
    if (!check_desc(__func__, node->data, desc)) return false;
    /* One of the last events or a state's exit may still call this, though no update or picture
     * will follow. */
    if (node->removed || amc_app_is_emptying(app)) return true;
    animation_data *animation = animation_of(__func__, node);
    if (!animation) return false;
    size_t count = desc->keyframe_count;
    size_t steps = desc->mode == AMC_ANIMATION_PING_PONG && count > 2 ? 2 * count - 2 : count;
    if (!amc_array_reserve(amc_app_heap(app), &animation->steps, steps))
        return amc_out_of_memory(__func__);

    release_steps(animation);
    double end = 0;
    for (size_t i = 0; i < steps; i++) {
        const amc_keyframe *keyframe = &desc->keyframes[i < count ? i : steps - i];
        amc_texture *texture = texture_of(__func__, node->data, keyframe);
        end += keyframe->seconds;
        animation->steps.items[i] =
            (amc_animation_step){amc_texture_retain(texture), keyframe->frame, end};
    }
    animation->steps.count = steps;
    animation->speed = desc->speed > 0 ? desc->speed : 1;
    animation->repeats = desc->mode != AMC_ANIMATION_ONCE;
    animation->first_frame = amc_app_frame(app);
    animation->end = desc->end;
    animation->time = AMC_ANIMATION_START;
    advance(animation, desc->start);
    /* The animation plays even if `start` is past its end, so that the next update reports that
     * end. */
    set_playing(node->data, true);
    show(animation);
    return true;
}

void amc_animation_stop(const amc_sprite_data *sprite) {
    if (sprite->animation) set_playing(sprite, false);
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
    const amc_node *control = node ? ((amc_sprite_data *)node->data)->animation : NULL;
    return control && ((animation_data *)control->data)->playing;
}

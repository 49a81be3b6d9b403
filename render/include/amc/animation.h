/* Flip-book animation of a sprite. It advances when the sprite's Controlee updates, so it pauses
 * with the game and runs the same headless. */
#ifndef AMC_ANIMATION_H
#define AMC_ANIMATION_H

#include <amc/sprite.h>

AMC_BEGIN_DECLS

#define AMC_MAX_KEYFRAMES 65536

typedef struct amc_keyframe {
    /** Default: the texture that the sprite has when the animation starts. */
    const char *texture;
    int frame;
    /** How long it shows: 1e-6 to 1e6. */
    double seconds;
} amc_keyframe;

typedef enum amc_animation_mode {
    AMC_ANIMATION_LOOP,
    /** Stays on the last keyframe. */
    AMC_ANIMATION_ONCE,
    /** There and back, without showing either end twice. */
    AMC_ANIMATION_PING_PONG
} amc_animation_mode;

typedef struct amc_animation_desc {
    /** Copied. */
    const amc_keyframe *keyframes;
    size_t keyframe_count;
    amc_animation_mode mode;
    /** Up to 1e6. Default 1. */
    double speed;
    /** Seconds into the animation at which to begin, as for a crowd that should be out of step. */
    double start;
    /** In each update that reaches the end of a round, with how many rounds ended in that update.
     */
    void (*end)(amc_sprite sprite, uint64_t rounds);
} amc_animation_desc;

/** Replaces any animation that is playing. The first keyframe shows at once. */
bool amc_sprite_play(amc_sprite sprite, const amc_animation_desc *desc);

/** Stays on the keyframe that is showing, and `end` is not called. */
bool amc_sprite_stop(amc_sprite sprite);
bool amc_sprite_is_playing(amc_sprite sprite);

AMC_END_DECLS

#endif

/* Flip-book animation of a sprite. An animation advances when the sprite's Controlee updates, so it
 * pauses with that Controlee's Manager and runs the same headless. Call these functions from the
 * main thread. */
#ifndef AMC_ANIMATION_H
#define AMC_ANIMATION_H

#include <amc/sprite.h>

AMC_BEGIN_DECLS

/** An animation has at most this many keyframes. */
#define AMC_MAX_KEYFRAMES 65536

/** A keyframe shows one frame of a texture for a time. */
typedef struct amc_keyframe {
    /** This is the id of a loaded texture. The default is the texture that the sprite has when the
     *  animation starts. */
    const char *texture;
    /** The keyframe shows this frame of the texture, counting from 0. */
    int frame;
    /** The keyframe shows for so many seconds, from 1e-6 to 1e6. It has no default. */
    double seconds;
} amc_keyframe;

/** The mode says what follows the last keyframe. */
typedef enum amc_animation_mode {
    /** The animation starts again from its first keyframe. */
    AMC_ANIMATION_LOOP,
    /** The animation stops, and the sprite stays on the last keyframe. */
    AMC_ANIMATION_ONCE,
    /** The animation goes back and forth, without showing either end twice. One round is there and
     *  back. */
    AMC_ANIMATION_PING_PONG
} amc_animation_mode;

/** This describes an animation for amc_sprite_play. */
typedef struct amc_animation_desc {
    /** The animation shows these keyframes in order. They are copied, and there must be at least
     *  one. */
    const amc_keyframe *keyframes;
    size_t keyframe_count;
    /** The default mode is to loop. */
    amc_animation_mode mode;
    /** The animation plays this many times as fast, up to 1e6. The default is 1. */
    double speed;
    /** The animation begins this many seconds in, which can put a crowd out of step. */
    double start;
    /** This runs in each update that reaches the end of a round. It is told how many rounds ended
     *  in that update. */
    void (*end)(amc_sprite sprite, uint64_t rounds);
} amc_animation_desc;

/** Starts an animation in place of any that is playing, and shows its keyframe at once. Fails if a
 *  keyframe names a texture or a frame that is not loaded, and the old animation then plays on. */
bool amc_sprite_play(amc_sprite sprite, const amc_animation_desc *desc);

/** Stops the animation on the keyframe that is showing, without calling `end`. It does nothing if
 *  none is playing. */
bool amc_sprite_stop(amc_sprite sprite);

/** Returns whether the sprite has an animation that has not ended or been stopped. */
bool amc_sprite_is_playing(amc_sprite sprite);

AMC_END_DECLS

#endif

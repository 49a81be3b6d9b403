/* The steps of an animation, as sprites and tiles both play them. They are state. */
#ifndef AMC_SPRITE_STEPS_H
#define AMC_SPRITE_STEPS_H

#include "texture/texture.h"

#include <amc/animation.h>
#include <amc/internal/assertion.h>
#include <amc/internal/error.h>

/* An animation starts this many seconds in, because a sum of dt that should reach the end of a
 * keyframe exactly may round to just short of it. */
#define AMC_ANIMATION_START 1e-9

/* A step is one showing of a keyframe. */
typedef struct amc_animation_step {
    /* The step retains its texture. */
    amc_texture *texture;
    int frame;
    /* The step ends this many seconds into the round. */
    double end;
} amc_animation_step;

/* These check the number of an animation's keyframes, and the time of one of them. */
static inline bool amc_check_keyframes(const char *function, const amc_keyframe *keyframes,
                                       size_t count) {
    return amc_check_given(function, "keyframes", keyframes) &&
           amc_check_range(function, "keyframe_count", (double)count, 1, AMC_MAX_KEYFRAMES);
}

static inline bool amc_check_keyframe_time(const char *function, const amc_keyframe *keyframe) {
    return amc_check_range(function, "a keyframe's seconds", keyframe->seconds, 1e-6, 1e6);
}

/* Returns the step that a time in the round falls in, or else the last. */
static inline const amc_animation_step *amc_step_at(const amc_animation_step *steps, size_t count,
                                                    double time) {
    AMC_ASSERT(count > 0);
    size_t low = 0, high = count - 1;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (steps[middle].end > time) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return &steps[low];
}

#endif

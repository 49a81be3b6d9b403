/* Volumes and pans that move in a straight line, by one step for each frame of output. A frame is
 * one sample for each side. */
#ifndef AMC_OUTPUT_ENVELOPE_H
#define AMC_OUTPUT_ENVELOPE_H

#include <amc/audio.h>

/* The output has so many frames a second. */
enum { AMC_OUTPUT_RATE = 44100 };

/* A change takes at least so many frames, or 3 ms, since a jump would be heard as a click. */
enum { AMC_SHORTEST_RAMP = 128 };

typedef struct amc_stereo {
    double left, right;
} amc_stereo;

/* The value is `target - step * frames_left`, so that it ends exactly on its target. */
typedef struct amc_ramp {
    double target, step;
    uint32_t frames_left;
} amc_ramp;

typedef struct amc_envelope {
    /* `fade` rises to 1 at the start and falls to 0 at a stop, whatever `volume` does meanwhile. */
    amc_ramp volume, pan, fade;
} amc_envelope;

static inline double amc_ramp_value(const amc_ramp *ramp) {
    return ramp->target - ramp->step * ramp->frames_left;
}

static inline amc_ramp amc_ramp_toward(const amc_ramp *from, double target, double seconds) {
    uint32_t frames = (uint32_t)(seconds * AMC_OUTPUT_RATE + 0.5);
    if (frames < AMC_SHORTEST_RAMP) frames = AMC_SHORTEST_RAMP;
    return (amc_ramp){target, (target - amc_ramp_value(from)) / frames, frames};
}

/* Returns the value for one frame, and moves on to the next. */
static inline double amc_ramp_next(amc_ramp *ramp) {
    if (ramp->frames_left) ramp->frames_left--;
    return amc_ramp_value(ramp);
}

/* The descriptor's defaults must have been filled in. */
static inline amc_envelope amc_envelope_of(const amc_play_desc *desc) {
    amc_ramp silent = {0}, full = {1};
    return (amc_envelope){{desc->volume},
                          {desc->pan},
                          desc->fade > 0 ? amc_ramp_toward(&silent, 1, desc->fade) : full};
}

static inline bool amc_envelope_is_stopping(const amc_envelope *envelope) {
    return envelope->fade.target == 0;
}

static inline bool amc_envelope_has_stopped(const amc_envelope *envelope) {
    return amc_envelope_is_stopping(envelope) && !envelope->fade.frames_left;
}

/* A second stop can only bring the end nearer, so one that is made in every frame still ends. */
static inline void amc_envelope_stop(amc_envelope *envelope, double seconds) {
    amc_ramp out = amc_ramp_toward(&envelope->fade, 0, seconds);
    if (!amc_envelope_is_stopping(envelope) || out.frames_left < envelope->fade.frames_left)
        envelope->fade = out;
}

/* Returns the gains for one frame, and moves on to the next. */
static inline amc_stereo amc_envelope_next(amc_envelope *envelope) {
    double gain = amc_ramp_next(&envelope->volume) * amc_ramp_next(&envelope->fade);
    double pan = amc_ramp_next(&envelope->pan);
    return (amc_stereo){pan > 0 ? gain * (1 - pan) : gain, pan < 0 ? gain * (1 + pan) : gain};
}

#endif

/* The transport is the controls of a replay that can travel in time: its keys, and the bar along
 * the bottom of the window. It only says where the replay should be. Frames are counted as they
 * have run, so the replay is at frame N once N of them have. */
#ifndef AMC_SNAPSHOT_TRANSPORT_H
#define AMC_SNAPSHOT_TRANSPORT_H

#include "input/input.h"

#include <amc/internal/display.h>

typedef struct amc_transport {
    /* The replay is at `frame`, has been as far as `farthest`, and can stop at `last` at the
     * latest.
     */
    uint64_t frame, farthest, last;
    /* The program runs so many frames in each call, and the replay can stop only between calls. */
    uint64_t stride;
    /* The recording has so many frames to the second, on average. */
    double frame_rate;

    /* While `is_seeking` is set, the replay runs flat out and unseen towards `target`. */
    uint64_t target;
    bool is_seeking, is_paused, is_dragging;
    /* Somebody has used the controls. */
    bool was_used;
    /* The replay plays at 2 to this power times its recorded speed. */
    int speed_exponent;
    /* The window's events come here, since the game has the recorded ones. */
    amc_input input;
} amc_transport;

void amc_transport_seek(amc_transport *transport, uint64_t target);

/* Acts on the events since the last call. `pointer` is the display's. */
void amc_transport_update(amc_transport *transport, amc_vec2 pointer);

/* Returns whether the replay is to stand still once it is at its target. */
static inline bool amc_transport_holds(const amc_transport *transport) {
    return transport->is_paused || transport->is_dragging;
}

/* Paints the bar on an overlay of that size. */
void amc_transport_paint(const amc_transport *transport, amc_vec2 size, const amc_painter *painter,
                         amc_overlay_text *text);

#endif

/* A run that is not a replay has one of two frame sources: the real clock, or lockstep. */
#ifndef AMC_LOOP_LIVE_SOURCE_H
#define AMC_LOOP_LIVE_SOURCE_H

#include "loop/drawn_time.h"
#include "loop/frame_source.h"
#include "loop/pacer.h"
#include "loop/ticker.h"

typedef struct amc_live_source {
    amc_frame_source source;
    amc_context *context;
    amc_ticker *ticker;
    const amc_pacer *pacer;
    const amc_game_clock *clock;
    amc_inbox *inbox;
    /* If this is set, headless lockstep runs flat out even while the game is paused. */
    bool hurries_while_paused;

    /* Only the real clock uses the rest. */
    bool has_begun;
    amc_time first_frame_at, last_frame_at;
    amc_drawn_time drawn;
} amc_live_source;

/* Makes the source for the context's clock, which must have been settled. */
void amc_live_source_init(amc_live_source *live, amc_ticker *ticker, const amc_pacer *pacer,
                          const amc_game_clock *clock, amc_inbox *inbox);

#endif

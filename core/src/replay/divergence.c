/* This file compares a replay with its recording, and says where the two first differ. */
#include "base/format.h"
#include "replay/player.h"

#include <amc/log.h>

#include <inttypes.h>

void amc_player_diverge(amc_player *player, uint64_t tick, const char *format, ...) {
    if (player->diverged) return;
    player->diverged = true;

    char detail[256];
    va_list arguments;
    va_start(arguments, format);
    amc_vformat(detail, sizeof detail, format, arguments);
    va_end(arguments);
    const char *cause = ". It matched before it went back in time, so the program is declared "
                        "`rewindable`, but has state that its snapshots do not hold";
    amc_fail("amc: the replay of %s diverged at tick %" PRIu64 ": %s%s", player->reader.path, tick,
             detail, player->is_repeating ? cause : "");
}

uint64_t amc_player_tick_seen(const amc_player *player) {
    return player->ticker ? player->ticker->handoff->seen.tick + player->context->offsets.ticks : 0;
}

/* Compares the cycles that both records have. */
static void compare_cycles(amc_player *player, const amc_frame_record *happened) {
    const amc_frame_record *recorded = &player->current;
    for (size_t i = 0; i < happened->cycles.count && i < recorded->cycles.count; i++) {
        const amc_cycle *ran = &happened->cycles.items[i], *wanted = &recorded->cycles.items[i];
        if (ran->tick != wanted->tick) {
            bool extra = ran->tick > wanted->tick;
            amc_player_diverge(player, extra ? ran->tick : wanted->tick,
                               "the game %s paused in the recording",
                               extra ? "runs here, and was" : "is paused here, and was not");
        } else if (ran->state_hash != wanted->state_hash) {
            amc_player_diverge(player, ran->tick,
                               "the bodies' hash is %016" PRIx64 ", not the recorded %016" PRIx64,
                               ran->state_hash, wanted->state_hash);
        }
    }
}

static bool have_same_restores(const amc_frame_record *a, const amc_frame_record *b) {
    size_t count = a->restores.count;
    return count == b->restores.count &&
           (!count || memcmp(a->restores.items, b->restores.items, count * sizeof(uint64_t)) == 0);
}

/* Compares two whole records, after the updates of `frames_done` frames have run. */
static void compare(amc_player *player, const amc_frame_record *happened, uint64_t frames_done) {
    const amc_frame_record *recorded = &player->current;
    size_t ran = happened->cycles.count, wanted = recorded->cycles.count;
    if (!have_same_restores(happened, recorded)) {
        amc_player_diverge(player, amc_player_tick_seen(player),
                           "after frame %" PRIu64 ", the program has restored other snapshots",
                           frames_done);
    }
    compare_cycles(player, happened);
    if (ran < wanted)
        amc_player_diverge(player, recorded->cycles.items[ran].tick, "it did not run");
    if (ran > wanted)
        amc_player_diverge(player, happened->cycles.items[wanted].tick, "it was not recorded");
    if (happened->logic_hash != recorded->logic_hash) {
        amc_player_diverge(player, amc_player_tick_seen(player),
                           "by the end of frame %" PRIu64 ", the game logic has drawn other random "
                           "numbers, added other Controlees or paused differently",
                           frames_done);
    }
}

static void check_end(amc_player *player, const amc_frame_record *happened) {
    const amc_frame_record *recorded = &player->current;
    if (recorded->type == AMC_RECORD_END && !recorded->fatal_commits) {
        compare(player, happened, player->frames_begun);
    } else {
        compare_cycles(player, happened);
    }
    if (amc_context_has_failed(player->context)) return;

    if (recorded->type == AMC_RECORD_FRAME && !player->context->stop_requested) {
        amc_player_diverge(player, amc_player_tick_seen(player),
                           "the program stopped in frame %" PRIu64 " of the recorded %" PRIu64,
                           player->frames_begun, player->frames);
        return;
    }
    amc_log(AMC_LOG_NOTE,
            "amc: the replay of %s matched for %" PRIu64 " of its %" PRIu64
            " frames, up to tick %" PRIu64 "%s",
            player->reader.path, player->frames_begun, player->frames, amc_player_tick_seen(player),
            recorded->fatal_commits ? ", and did not crash" : "");
}

void amc_player_check(amc_player *player, const amc_frame_record *happened) {
    if (happened->type == AMC_RECORD_END) {
        check_end(player, happened);
    } else {
        compare(player, happened, player->frames_begun - 1);
    }
}

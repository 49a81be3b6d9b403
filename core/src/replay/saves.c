/* This file answers a replay's calls on saves from the recording.
 *
 * Each call has a record, among those of the frames and in the order that it was made. The player
 * reads frames one ahead, so it follows the saves with a place of its own, which only ever moves
 * over the saves that lie before the next of the other records. */
#include "replay/player.h"

#include <inttypes.h>

/* A program that is stopped early goes on to close, which the recorded run did not do there. */
static bool has_left_the_recording(const amc_player *player) {
    return player->has_ended_early ||
           (player->context->stop_requested && player->next.type == AMC_RECORD_FRAME);
}

void amc_player_pass_saves(amc_player *player, amc_reader_place after) {
    if (player->save_place.saves < after.saves) {
        amc_player_diverge(player, amc_player_tick_seen(player),
                           "by the end of frame %" PRIu64
                           ", the program has made fewer calls on saves than were recorded",
                           player->frames_begun);
    }
    player->save_place = after;
}

static bool is_same_call(const amc_save_call *a, const amc_save_call *b) {
    return a->operation == b->operation && strcmp(a->name, b->name) == 0;
}

bool amc_player_answer_save(amc_player *player, amc_save_call *call) {
    amc_reader_place after = player->save_place;
    amc_save_call recorded = {0};
    amc_record_type type;
    if (player->diverged) return false;
    if (!amc_reader_peek_save(&player->reader, &after, &type, &recorded)) {
        amc_player_lose_file(player);
        return false;
    }
    if (type == AMC_RECORD_SAVE && is_same_call(call, &recorded)) {
        player->save_place = after;
        if (call->operation == AMC_SAVE_WRITE) {
            recorded.bytes = call->bytes;
            recorded.size = call->size;
        }
        *call = recorded;
        return true;
    }
    /* Where the file stops, the run may have been killed, even in its last hooks. */
    if (type != AMC_RECORD_NONE && !has_left_the_recording(player)) {
        amc_player_diverge(player, amc_player_tick_seen(player),
                           "in frame %" PRIu64 ", the program asks to %s the save \"%s\", which "
                           "the recorded run did not do then",
                           player->frames_begun, amc_save_verb(call->operation), call->name);
    }
    return false;
}

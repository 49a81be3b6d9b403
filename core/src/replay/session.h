/* A replay session watches a run that is recorded, replayed or both.
 *
 * It gathers each frame into a record before any of that frame's hooks runs. Recording writes the
 * record to a file, and replay has the player compare it with the one that was read. The session
 * belongs to the main thread, unless a function says otherwise. */
#ifndef AMC_REPLAY_SESSION_H
#define AMC_REPLAY_SESSION_H

#include "replay/player.h"
#include "replay/writer.h"

typedef struct amc_replay_session {
    amc_context *context;
    /* This is null unless the run is a replay. */
    amc_player *player;
    amc_writer writer;
    /* The physics thread sends an amc_cycle through this queue for each cycle. In the event queue
     * they would count against the cap, and come mixed with the program's hooks. */
    amc_queue cycles;
    /* The serials of restored snapshots wait here for the next record. */
    amc_queue restores;
    /* This is the running frame as it really went. */
    amc_frame_record happened;
} amc_replay_session;

/* The frame tells the session this, right after its sync. */
typedef struct amc_frame_facts {
    /* This stands for what the updates of the frames before did. */
    uint64_t logic_hash;
    /* This has the counts of the run. */
    amc_progress seen;
    /* The record that ends a run does not use the rest. */
    amc_frame_time time;
    double drawn_tick;
    const amc_input_events *input;
} amc_frame_facts;

/* Opens a session before `initialize`, from the descriptor with the settings as they were given. If
 * the run cannot start, it logs why and returns null. */
amc_replay_session *amc_replay_session_open(amc_context *context, const amc_app_desc *desc);
void amc_replay_session_free(amc_replay_session *session);

/* Writes the start of the recording, and begins to observe the ticker's cycles. The settings must
 * have been settled. */
void amc_replay_session_start(amc_replay_session *session, amc_ticker *ticker,
                              amc_vec2 window_size);

/* Records and checks a frame or the end. It takes the source's posts, which wait in `happened` for
 * the frame to deliver them. */
void amc_replay_session_take(amc_replay_session *session, amc_record_type type,
                             const amc_frame_facts *facts, amc_frame_source *source);

/* Records a call on a save, with its result. */
void amc_replay_session_note_save(amc_replay_session *session, const amc_save_call *call);

/* Has the next record say that the snapshot of that serial was restored. */
void amc_replay_session_note_restore(amc_replay_session *session, uint64_t serial);

/* Closes the recording, once the last hook has run. */
void amc_replay_session_finish(amc_replay_session *session);

/* Ends the recording with a cycle that is crashing, which applied the commits up to `commits`. */
void amc_replay_session_write_crash(amc_replay_session *session, const amc_frame_facts *facts,
                                    uint64_t commits);

#endif

/* This header says what a recording holds. docs/internals/recording-format.md gives every byte of
 * the file. */
#ifndef AMC_REPLAY_RECORDING_H
#define AMC_REPLAY_RECORDING_H

#include "input/inbox.h"
#include "input/input.h"
#include "platform/arguments.h"
#include "save/saves.h"

#include <amc/internal/hash.h>
#include <amc/internal/time.h>
#include <amc/options.h>

/* As in PNG, a transfer that takes the file for text changes these bytes. */
#define AMC_RECORDING_MAGIC "\211AMC\r\n\032\n"

enum { AMC_RECORDING_VERSION = 2, AMC_RECORDING_MAGIC_SIZE = 8 };

typedef enum amc_record_type {
    /* No file has this type. The reader gives it where a file has no more records. */
    AMC_RECORD_NONE,
    AMC_RECORD_HEADER,
    AMC_RECORD_START,
    AMC_RECORD_FRAME,
    AMC_RECORD_END,
    /* This is an amc_save_call. It may come anywhere after the header, even after the end. */
    AMC_RECORD_SAVE
} amc_record_type;

typedef enum amc_value_type {
    AMC_VALUE_FLAG = 1,
    AMC_VALUE_INTEGER,
    AMC_VALUE_NATURAL,
    AMC_VALUE_NUMBER,
    AMC_VALUE_TEXT
} amc_value_type;

typedef struct amc_option_value {
    const char *name;
    amc_value_type type;
    /* The bits are two's complement for an integer, and IEEE 754 for a number. For a text they are
     * 0 if it is null. */
    uint64_t bits;
    const char *text;
} amc_option_value;

/* The header holds what is known before `initialize`. It owns none of its strings. */
typedef struct amc_header {
    const char *program, *amc_version;
    /* Only `clock`, `stepper`, `substeps`, `hz`, `seed`, `frames`, `seconds` and the two caps are
     * stored. */
    amc_settings settings;
    amc_option_value options[AMC_MAX_OPTIONS];
    size_t option_count;
} amc_header;

/* The start holds what `initialize` settled. */
typedef struct amc_start {
    amc_clock_mode clock;
    bool headless;
    double hz;
    amc_vec2 window_size;
} amc_start;

/* This says where a cycle left the simulation, in the counts of the run. A paused cycle keeps the
 * tick of the one before. */
typedef struct amc_cycle {
    uint64_t commits, tick, state_hash;
} amc_cycle;

/* A frame's record holds everything that reaches the frame from outside. Closing has such a record
 * too, of type AMC_RECORD_END. */
typedef struct amc_frame_record {
    amc_record_type type;
    /* This is a hash of what the updates of the frames before did. */
    uint64_t logic_hash;
    uint64_t dropped_ticks;
    /* These are the cycles that this frame saw and no earlier frame did. */
    AMC_ARRAY(amc_cycle) cycles;
    /* The snapshots of these serials have been restored since the record before. */
    AMC_ARRAY(uint64_t) restores;
    /* The mailbox's posts have these sizes, and their bytes lie end to end. */
    AMC_ARRAY(uint32_t) post_sizes;
    AMC_ARRAY(unsigned char) post_bytes;

    /* Only an AMC_RECORD_FRAME has the fields of this group. */
    bool last;
    double dt, drawn_tick;
    /* On the real clock, this is the time since the first frame. In lockstep it is zero. */
    amc_time elapsed;
    amc_input_events input;

    /* Only an AMC_RECORD_END has this field. If the run crashed in one more cycle, that cycle
     * applied the commits up to this one. Otherwise it is zero. */
    uint64_t fatal_commits;
} amc_frame_record;

/* Empties a record, which keeps its memory. */
void amc_frame_record_clear(amc_frame_record *record, amc_record_type type);
void amc_frame_record_free(amc_frame_record *record);

/* Returns false when out of memory. */
bool amc_frame_record_add_post(amc_frame_record *record, const void *bytes, size_t size);
void amc_frame_record_pass_posts(const amc_frame_record *record, amc_post_receiver receiver);

#endif

/* A fault is what went wrong in a run. */
#ifndef AMC_STRESS_PROGRAM_FAULT_H
#define AMC_STRESS_PROGRAM_FAULT_H

#include "launch/launcher.h"

typedef enum fault_kind {
    FAULT_NONE,
    FAULT_CRASH,
    FAULT_SANITIZER,
    /* ThreadSanitizer saw a data race. */
    FAULT_RACE,
    FAULT_HANG,
    FAULT_ERROR,
    FAULT_STATUS,
    FAULT_DIVERGENCE,
    /* The program is declared `rewindable`, but its replay cannot go back and run on. */
    FAULT_REWIND,
    FAULT_LEAK
} fault_kind;

typedef struct fault {
    fault_kind kind;
    /* It showed in this frame, or soon after. */
    uint64_t frame;
    /* It showed in a replay, and not in the run that was recorded. */
    bool in_replay;
    /* This says what it is, and reads on from "found ". */
    char text[STATUS_LINE_SIZE + 128];
    /* With FAULT_REWIND, this is what the rewind led to. */
    fault_kind symptom;
} fault;

fault make_fault(fault_kind kind, uint64_t frame, const char *format, ...) AMC_PRINTF(3, 4);

/* Judges how a run ended. `output` is the file that holds what the program printed. */
fault fault_of(const launch *run, const char *output);

/* Blames the declaration `rewindable` for a fault that only a replay with rewinds has. That replay
 * had last gone back from frame `from`, or never if that is zero. */
fault blame_declaration(const fault *found, uint64_t from);

/* Returns whether two faults are the same one, apart from their numbers. */
bool faults_are_alike(const fault *a, const fault *b);

/* Returns whether the fault is one that the program's own output may explain. */
static inline bool output_bears_on(const fault *found) {
    fault_kind kind = found->kind == FAULT_REWIND ? found->symptom : found->kind;
    return kind != FAULT_DIVERGENCE && kind != FAULT_LEAK;
}

/* Copies to stderr a sanitizer's report in that file, or else its last lines. */
void show_output(const char *output);

#endif

/* Playing a user's program in rounds. */
#ifndef AMC_STRESS_PROGRAM_ROUNDS_H
#define AMC_STRESS_PROGRAM_ROUNDS_H

#include "session.h"

typedef struct rounds_desc {
    /* If this is zero, rounds are played for the settings' `seconds`. */
    uint64_t rounds;
    bool quick;
    /* Unless this is null, no round is played, and this recording is judged instead. */
    const char *replay;
    /* This is the tool's whole command line. */
    char *const *argv;
} rounds_desc;

/* Stresses the program of a session that has not been opened, and returns the exit status. */
int stress_program(session *self, const rounds_desc *desc);

#endif

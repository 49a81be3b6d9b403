/* An Application's saves, on the disk or in memory. They are outside the game, so none of this is
 * state. It all belongs to the main thread. */
#ifndef AMC_SAVE_SAVES_H
#define AMC_SAVE_SAVES_H

#include "save/folder.h"
#include "save/names.h"

#include <amc/internal/table.h>
#include <amc/save.h>

/* Recordings store the numbers of these two enums. */
typedef enum amc_save_operation {
    AMC_SAVE_READ = 1,
    AMC_SAVE_WRITE,
    AMC_SAVE_REMOVE
} amc_save_operation;

typedef enum amc_save_outcome {
    AMC_SAVE_DONE,
    /* A read or a removal found no such save. */
    AMC_SAVE_MISSING,
    AMC_SAVE_FAILED
} amc_save_outcome;

/* This is one public call, and what came of it. */
typedef struct amc_save_call {
    amc_save_operation operation;
    char name[AMC_SAVE_NAME_SIZE];
    amc_save_outcome outcome;
    /* A write is given these bytes, and a read that is done gives them. The call owns neither. */
    const void *bytes;
    size_t size;
    /* This says why a call failed, as its error will. */
    char reason[960];
} amc_save_call;

typedef struct amc_save_place {
    /* If `folder` is null, the folder is the one named `program` in the user's data folder. */
    const char *folder, *program;
    /* If this is set, the disk is not touched. */
    bool in_memory;
} amc_save_place;

/* A zeroed one is ready. */
typedef struct amc_saves {
    /* This finds the amc_save_bytes of each save that is in memory. */
    amc_table in_memory;
    /* The latest read gave the program these. */
    amc_save_bytes *last_read;
} amc_saves;

/* Returns "read", "write" or "remove". */
const char *amc_save_verb(amc_save_operation operation);

/* Carries out a call, and fills in its result. It logs nothing. */
void amc_saves_perform(amc_saves *saves, amc_save_place place, amc_save_call *call);

/* Takes a call whose result came from a recording. It keeps the saves in memory as the recorded run
 * knew them, for any call that comes after the recording has run out. When out of memory it fails
 * the call, and returns false. */
bool amc_saves_repeat(amc_saves *saves, amc_save_call *call);

void amc_saves_free(amc_saves *saves);

#endif

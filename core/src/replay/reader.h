/* The reader reads a recording, and trusts nothing in it. A call that returns false has logged why.
 *
 * It holds one record at a time, so memory does not grow with the length of the run. */
#ifndef AMC_REPLAY_READER_H
#define AMC_REPLAY_READER_H

#include "replay/recording.h"

#include <amc/internal/file.h>

/* A place says how far the reading has come, and what the records so far allow of the next. */
typedef struct amc_reader_place {
    uint64_t offset, checksum;
    /* This is the type of the latest record that is not a save. */
    amc_record_type type;
    uint64_t frames, saves;
    amc_cycle cycle;
} amc_reader_place;

typedef struct amc_reader {
    const char *path;
    amc_file file;
    /* This is the file's size when it was opened. A run that is still recording may add more, which
     * is not read. */
    uint64_t size;
    uint32_t version;
    amc_reader_place place, after_header;

    amc_header header;
    /* The start's clock is AMC_CLOCK_DEFAULT if the file was cut short before that record. */
    amc_start start;
    /* These are the bytes of the header, which its strings point into, and of the latest record. */
    AMC_ARRAY(unsigned char) header_body, body;
} amc_reader;

/* Reads the header and the start. `path` must outlive the reader. The reader must be closed even
 * after a failure. */
bool amc_reader_open(amc_reader *reader, const char *path);
void amc_reader_close(amc_reader *reader);

/* Reads the next frame or the end, and passes over any saves before it. The type is AMC_RECORD_NONE
 * after the end, and where the file was cut short. */
bool amc_reader_next(amc_reader *reader, amc_frame_record *record);

/* Gives the type of the record at another place than the reader's. If that is a save, it fills in
 * the call and moves the place past it. The call's bytes last until the reader is next used. */
bool amc_reader_peek_save(amc_reader *reader, amc_reader_place *place, amc_record_type *type,
                          amc_save_call *call);

typedef struct amc_survey {
    /* This is the place after the last whole record. */
    amc_reader_place last;
    /* This is the sum of the frames' dt. */
    double seconds;
    /* These are the serials of every restore. The caller frees them, even after a failure. */
    AMC_ARRAY(uint64_t) restores;
} amc_survey;

/* Checks the rest of the file by reading each record into `scratch`, fills in a zeroed survey, and
 * then goes back to where it was. */
bool amc_reader_survey(amc_reader *reader, amc_frame_record *scratch, amc_survey *survey);

#endif

/* The writer writes each record of a recording with one system call, so that a crash loses none
 * that is complete.
 *
 * The first failure is logged and closes the file, and every later call then does nothing. */
#ifndef AMC_REPLAY_WRITER_H
#define AMC_REPLAY_WRITER_H

#include "replay/recording.h"

#include <amc/internal/file.h>

typedef struct amc_writer {
    const char *path;
    amc_file file;
    bool is_open, failed;
    uint64_t checksum;
    /* The next system call writes these bytes. The open record begins at `record_start` among
     * them. */
    AMC_ARRAY(unsigned char) bytes;
    size_t record_start;
    bool out_of_memory;
} amc_writer;

/* `writer` must be zeroed, and `path` must outlive it. */
void amc_writer_open(amc_writer *writer, const char *path, const amc_header *header);
void amc_writer_start(amc_writer *writer, const amc_start *start);

/* Writes the record of a frame, or of the end. */
void amc_writer_frame(amc_writer *writer, const amc_frame_record *record);
void amc_writer_save(amc_writer *writer, const amc_save_call *call);
void amc_writer_close(amc_writer *writer);

#endif

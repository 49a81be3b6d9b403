/* The decoder turns the body of a record into its fields. */
#ifndef AMC_REPLAY_DECODE_H
#define AMC_REPLAY_DECODE_H

#include "replay/recording.h"

typedef struct amc_decoder {
    const unsigned char *next;
    size_t left;
    /* This names the first field that was out of range or past the end. From then on every field is
     * zero. */
    const char *bad_field;
    bool out_of_memory;
} amc_decoder;

/* Reads a little-endian number of up to 8 bytes. */
uint64_t amc_decode_unsigned(const unsigned char *bytes, size_t size);

/* These decode the part of a body that follows its type. The header's strings and the save's
 * bytes point into that body. */
void amc_decode_header(amc_decoder *decoder, uint32_t version, amc_header *header);
void amc_decode_start(amc_decoder *decoder, amc_start *start);
void amc_decode_save(amc_decoder *decoder, amc_save_call *call);

/* Fills an empty record whose type is set. The commits that can have been made and the latest
 * cycle limit what its cycles can be. It advances `*latest`. */
void amc_decode_frame(amc_decoder *decoder, amc_frame_record *record, uint64_t commits_made,
                      amc_cycle *latest);

#endif

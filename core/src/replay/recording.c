#include "replay/recording.h"

#include <amc/mailbox.h>

#include <stdalign.h>

void amc_frame_record_clear(amc_frame_record *record, amc_record_type type) {
    record->type = type;
    record->cycles.count = record->post_sizes.count = record->post_bytes.count = 0;
    record->input.count = record->restores.count = 0;
    record->fatal_commits = 0;
}

void amc_frame_record_free(amc_frame_record *record) {
    amc_array_free(&record->cycles);
    amc_array_free(&record->restores);
    amc_array_free(&record->post_sizes);
    amc_array_free(&record->post_bytes);
    amc_array_free(&record->input);
}

bool amc_frame_record_add_post(amc_frame_record *record, const void *bytes, size_t size) {
    size_t offset = record->post_bytes.count;
    if (!amc_array_reserve(AMC_SCRATCH, &record->post_bytes, offset + size) ||
        !amc_array_push(AMC_SCRATCH, &record->post_sizes, (uint32_t)size))
        return false;
    if (size) memcpy(record->post_bytes.items + offset, bytes, size);
    record->post_bytes.count += size;
    return true;
}

void amc_frame_record_pass_posts(const amc_frame_record *record, amc_post_receiver receiver) {
    for (size_t i = 0, offset = 0; receiver.receive && i < record->post_sizes.count; i++) {
        alignas(max_align_t) unsigned char aligned[AMC_MAX_MESSAGE_SIZE];
        size_t size = record->post_sizes.items[i];
        if (size) memcpy(aligned, record->post_bytes.items + offset, size);
        receiver.receive(receiver.user, aligned, size);
        offset += size;
    }
}

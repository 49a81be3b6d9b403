#include "fuzz_target.h"

#include "file.h"
#include "game.h"

#include "replay/decode.h"

static void count_error(amc_log_level level, const char *line, void *errors) {
    (void)line;
    *(int *)errors += level == AMC_LOG_ERROR;
}

static void replay(const uint8_t *bytes, size_t size) {
    const char *path = scratch_path("fuzzed.amcr");
    save_bytes(path, bytes, size);

    /* The file does not say which kind of game it is of, and the wrong kind stops at once. */
    for (int has_profile = 0; has_profile < 2; has_profile++) {
        int errors = 0;
        amc_log_set_hook(count_error, &errors);
        int status = game_run(&(game){{.replay = path, .single_thread = true},
                                      .system_clock = true,
                                      .has_profile = has_profile});
        amc_log_set_hook(NULL, NULL);
        if (status != 0 && !errors) abort();
    }
}

static void reseal(file *recording) {
    uint64_t checksum = amc_decode_unsigned(recording->bytes + AMC_RECORDING_MAGIC_SIZE, 4);
    for (size_t offset = AMC_RECORDING_MAGIC_SIZE + 4; offset + 16 <= recording->size;) {
        unsigned char *record = recording->bytes + offset;
        size_t length = (size_t)amc_decode_unsigned(record, 4);
        if (length > recording->size - offset - 16) return;
        for (size_t i = 0; i < 4; i++) record[4 + i] = (unsigned char)~record[i];
        checksum = amc_hash_bytes(checksum, record + 8, length);
        for (size_t i = 0; i < 8; i++) record[8 + length + i] = (unsigned char)(checksum >> 8 * i);
        offset += length + 16;
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static file recording;
    if (size > sizeof recording.bytes) return 0;
    replay(bytes, size);

    memcpy(recording.bytes, bytes, size);
    recording.size = size;
    reseal(&recording);
    replay(recording.bytes, size);
    return 0;
}

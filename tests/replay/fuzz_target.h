/* What libFuzzer calls: see scripts/fuzz. */
#ifndef AMC_TESTS_REPLAY_FUZZ_TARGET_H
#define AMC_TESTS_REPLAY_FUZZ_TARGET_H

#include <stddef.h>
#include <stdint.h>

/* Replays the bytes as they are, and again with their checksums put right, since few mutations
 * would otherwise get past those. Aborts if a replay fails without an error. */
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

#endif

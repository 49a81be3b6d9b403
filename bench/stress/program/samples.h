/* A run gives a sample every few frames. They show whether two runs went the same way, and whether
 * the heap keeps growing. */
#ifndef AMC_STRESS_PROGRAM_SAMPLES_H
#define AMC_STRESS_PROGRAM_SAMPLES_H

#include "fault.h"

/* A run's samples are kept for its first 36 minutes at 60 Hz. */
enum { FRAMES_PER_SAMPLE = 8, MAX_SAMPLES = 1 << 14 };

typedef struct samples {
    size_t count;
    /* A digest is a hash of where every Controlee has been so far. */
    uint64_t digests[MAX_SAMPLES];
    double heap_bytes[MAX_SAMPLES];
} samples;

/* Returns a divergence if a frame that ran again has another digest than it had at first. */
fault compare_repeated_sample(const samples *first, uint64_t frame, uint64_t digest);

/* Returns a divergence if a Controlee went another way in one of the runs. */
fault compare_samples(const samples *first, const samples *second);

/* These return by how many bytes the heap grew after the first quarter of the run, in all and in
 * each frame. They return zero unless it grew all along, and did not slow down. */
double steady_growth(const samples *self);
double growth_per_frame(const samples *self);

/* This is four minutes at 60 Hz. In a shorter run, a slow leak looks like a world that is still
 * filling up, so the allowance grows as the square of how much shorter that is. */
enum { FRAMES_TO_SHOW_A_LEAK = 14400 };

/* Returns a leak if the heap grew steadily from the run's first eighth on, and by more than it is
 * allowed. */
fault find_leak(const samples *self, double allowed_bytes);

#endif

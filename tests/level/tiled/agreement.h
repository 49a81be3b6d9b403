/* How far two pictures agree. */
#ifndef AMC_TESTS_LEVEL_TILED_AGREEMENT_H
#define AMC_TESTS_LEVEL_TILED_AGREEMENT_H

/* Two pixels agree if their alphas, and their colours times their alphas, differ by at most this
 * many levels out of 255. Each blend in 8 bits may round the other way. */
enum { TOLERANCE = 3 };

/* Each of these is a percentage of all the pixels. */
typedef struct agreement {
    double agreeing, equal;
    /* So many are not transparent in the first picture. */
    double painted;
} agreement;

/* Compares two PNG files. If they differ in size, no pixel agrees. */
agreement compare_pictures(const char *path, const char *other_path);

#endif

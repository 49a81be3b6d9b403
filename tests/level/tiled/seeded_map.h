/* Random maps that use all that Tiled 1.8 can draw. Any 24 seeds in a row have each orientation
 * with each encoding, each render order and each stagger, and both finite and infinite. */
#ifndef AMC_TESTS_LEVEL_TILED_SEEDED_MAP_H
#define AMC_TESTS_LEVEL_TILED_SEEDED_MAP_H

/* A fault makes the map differ a little from the one that its seed gives. */
typedef enum map_fault {
    NO_FAULT,
    /* The props are one pixel to the right. */
    SHIFTED_PROPS,
    /* On the ground, the two mirror flags of each transposed tile have changed places. */
    SWAPPED_FLIPS,
    /* The tile objects are mirrored. */
    MIRRORED_OBJECTS
} map_fault;

/* Writes a map in TMX, and the files that it names, into the working folder. */
void write_seeded_map(const char *path, int seed, map_fault fault);

#endif

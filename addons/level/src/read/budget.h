/* The limits on a map, which docs/level-format.md lists. */
#ifndef AMC_LEVEL_READ_BUDGET_H
#define AMC_LEVEL_READ_BUDGET_H

/** Each of these counts over a map and all the files that it names. */
typedef enum amc_budget {
    AMC_BUDGET_FILES,
    AMC_BUDGET_BYTES,
    AMC_BUDGET_VALUES,
    AMC_BUDGET_MEMORY,
    AMC_BUDGET_TILESETS,
    AMC_BUDGET_LAYERS,
    AMC_BUDGET_CELLS,
    AMC_BUDGET_OBJECTS,
    AMC_BUDGET_POINTS,
    AMC_BUDGET_PROPERTIES,
    AMC_BUDGET_COUNT
} amc_budget;

enum {
    AMC_MOST_FILES = 4096,
    AMC_MOST_BYTES = 2000000000,
    AMC_MOST_TILESETS = 2048,
    /** Elements of XML, and arrays and objects of JSON, lie so deep in each other. */
    AMC_DEEPEST_NESTING = 128,
    /** A file names a file that names a file, and so on, up to a chain of this length. */
    AMC_LONGEST_FILE_CHAIN = 8,
    /** A tile, a margin, a spacing or an image has at most so many pixels on a side. */
    AMC_MOST_PIXELS = 1 << 20,
    /** A cell is at most so many columns or rows from the origin. */
    AMC_FARTHEST_CELL = 1 << 24
};

#endif

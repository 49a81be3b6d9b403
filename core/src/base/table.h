/* Finds a pointer by a key of bytes, such as a name. A zeroed table is empty. */
#ifndef AMC_BASE_TABLE_H
#define AMC_BASE_TABLE_H

#include "base/array.h"

#include <stdint.h>

typedef struct amc_table_entry {
    struct amc_table_entry *next;
    uint64_t hash;
    void *value;
    size_t key_size;
    /* A copy at a stable address, with a zero after it. */
    char key[];
} amc_table_entry;

typedef struct amc_table {
    amc_table_entry **buckets;
    size_t bucket_count, count;
} amc_table;

amc_table_entry *amc_table_find(const amc_table *table, const void *key, size_t key_size);

/* The entry of that key, made with a null value if it is new. Null when out of memory. */
amc_table_entry *amc_table_insert(amc_table *table, const void *key, size_t key_size);
void amc_table_remove(amc_table *table, amc_table_entry *entry);

/* `free_value` may be null. */
void amc_table_free(amc_table *table, void (*free_value)(void *value));

#endif

/* The hash table finds a pointer by a key of bytes, such as a name. A zeroed table is empty. */
#ifndef AMC_INTERNAL_TABLE_H
#define AMC_INTERNAL_TABLE_H

#include <amc/internal/array.h>

AMC_BEGIN_DECLS

typedef struct amc_table_entry {
    struct amc_table_entry *next;
    uint64_t hash;
    void *value;
    size_t key_size;
    /* The key is copied to here, where it stays put, and a zero byte follows it. */
    char key[];
} amc_table_entry;

typedef struct amc_table {
    amc_table_entry **buckets;
    size_t bucket_count, count;
} amc_table;

/* Returns null if no entry has that key. */
amc_table_entry *amc_table_find(const amc_table *table, const void *key, size_t key_size);

/* Returns the entry of that key, which has a null value if it is new, or null when out of memory.
 * One table must be given the same heap each time. */
amc_table_entry *amc_table_insert(amc_heap *heap, amc_table *table, const void *key,
                                  size_t key_size);

/* Frees the entry, but not its value. */
void amc_table_remove(amc_table *table, amc_table_entry *entry);

/* Empties the table, and passes each value to `free_value` unless that is null. */
void amc_table_free(amc_table *table, void (*free_value)(void *value));

AMC_END_DECLS

#endif

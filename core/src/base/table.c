#include <amc/internal/table.h>

#include <amc/internal/assertion.h>
#include <amc/internal/hash.h>

static amc_table_entry **bucket_of(const amc_table *table, uint64_t hash) {
    return &table->buckets[hash & (table->bucket_count - 1)];
}

static void link_entry(amc_table *table, amc_table_entry *entry) {
    amc_table_entry **bucket = bucket_of(table, entry->hash);
    entry->next = *bucket;
    *bucket = entry;
}

static bool grow(amc_heap *heap, amc_table *table) {
    amc_table grown = {.bucket_count = table->bucket_count ? 2 * table->bucket_count : 16,
                       .count = table->count};
    grown.buckets = amc_allocate(heap, grown.bucket_count * sizeof *grown.buckets);
    if (!grown.buckets) return false;
    for (size_t i = 0; i < table->bucket_count; i++) {
        for (amc_table_entry *entry = table->buckets[i], *next; entry; entry = next) {
            next = entry->next;
            link_entry(&grown, entry);
        }
    }
    amc_free(table->buckets);
    *table = grown;
    return true;
}

amc_table_entry *amc_table_find(const amc_table *table, const void *key, size_t key_size) {
    if (!table->count) return NULL;
    uint64_t hash = amc_hash_bytes(0, key, key_size);
    amc_table_entry *entry = *bucket_of(table, hash);
    while (entry && (entry->key_size != key_size || memcmp(entry->key, key, key_size) != 0)) {
        entry = entry->next;
    }
    return entry;
}

amc_table_entry *amc_table_insert(amc_heap *heap, amc_table *table, const void *key,
                                  size_t key_size) {
    amc_table_entry *entry = amc_table_find(table, key, key_size);
    if (entry) return entry;
    if (table->count == table->bucket_count && !grow(heap, table)) return NULL;
    entry = amc_allocate(heap, sizeof *entry + key_size + 1);
    if (!entry) return NULL;
    entry->hash = amc_hash_bytes(0, key, key_size);
    entry->key_size = key_size;
    memcpy(entry->key, key, key_size);
    link_entry(table, entry);
    table->count++;
    return entry;
}

void amc_table_remove(amc_table *table, amc_table_entry *entry) {
    AMC_ASSERT(amc_table_find(table, entry->key, entry->key_size) == entry);
    amc_table_entry **link = bucket_of(table, entry->hash);
    while (*link != entry) link = &(*link)->next;
    *link = entry->next;
    table->count--;
    amc_free(entry);
}

void amc_table_free(amc_table *table, void (*free_value)(void *value)) {
    for (size_t i = 0; i < table->bucket_count; i++) {
        for (amc_table_entry *entry = table->buckets[i], *next; entry; entry = next) {
            next = entry->next;
            if (free_value) free_value(entry->value);
            amc_free(entry);
        }
    }
    amc_free(table->buckets);
    *table = (amc_table){0};
}

/* An id is an entry's index, under a count of how often that entry has been used. Entries are never
 * freed, so a switch finds one without the lock, and threads that switch often do not meet. */
#include "app/registry.h"

#include "platform/thread.h"

enum { INDEX_BITS = 20, PAGE_ENTRIES = 256, PAGES = (1 << INDEX_BITS) / PAGE_ENTRIES };
enum { CACHE_LINE_BYTES = 64 };

typedef union entry {
    struct {
        /* This is the id while the Application is set aside, and otherwise zero. Whoever swaps the
         * id out has the Application, and sees all that its last thread did. */
        _Atomic uint64_t waiting;
        /* The lock guards the rest, but whoever has the Application may read `app` without it. */
        amc_app *app;
        amc_inbox *inbox;
        /* This is the latest id, which stays when the entry is free. */
        uint64_t id;
        union entry *next_free;
    };
    /* The padding keeps two entries' `waiting` out of one cache line. */
    char padding[CACHE_LINE_BYTES];
} entry;

static amc_mutex lock = AMC_MUTEX_INITIALIZER;
/* The first page is static, so that most programs allocate nothing here. */
static entry first_page[PAGE_ENTRIES];
static entry *_Atomic later_pages[PAGES];
/* The lock guards these two. Every index below `extent` has been used. */
static uint32_t extent;
static entry *first_free;

/* Returns null if the id's page has not been made. */
static entry *entry_of(uint64_t id) {
    size_t index = id % (1 << INDEX_BITS), number = index / PAGE_ENTRIES;
    entry *page =
        number ? atomic_load_explicit(&later_pages[number], memory_order_acquire) : first_page;
    return page ? &page[index % PAGE_ENTRIES] : NULL;
}

static entry *take_unused_entry(void) {
    if (extent == 1 << INDEX_BITS) return NULL;
    if (!entry_of(extent)) {
        atomic_store_explicit(&later_pages[extent / PAGE_ENTRIES],
                              calloc(PAGE_ENTRIES, sizeof(entry)), memory_order_release);
    }
    entry *unused = entry_of(extent);
    if (unused) unused->id = extent++;
    return unused;
}

bool amc_registry_add(amc_app *app) {
    amc_mutex_lock(&lock);
    entry *taken = first_free ? first_free : take_unused_entry();
    if (taken) {
        first_free = taken->next_free;
        app->id = taken->id += 1 << INDEX_BITS;
        taken->app = app;
        taken->inbox = &app->inbox;
    }
    amc_mutex_unlock(&lock);
    return taken != NULL;
}

void amc_registry_close_mailbox(const amc_app *app) {
    amc_mutex_lock(&lock);
    entry_of(app->id)->inbox = NULL;
    amc_mutex_unlock(&lock);
}

void amc_registry_remove(const amc_app *app) {
    if (!app->id) return;
    amc_mutex_lock(&lock);
    entry *freed = entry_of(app->id);
    freed->app = NULL;
    freed->inbox = NULL;
    freed->next_free = first_free;
    first_free = freed;
    amc_mutex_unlock(&lock);
}

void amc_registry_set_aside(const amc_app *app) {
    uint64_t id = app->id;
    atomic_store_explicit(&entry_of(id)->waiting, id, memory_order_release);
}

amc_app *amc_registry_take(uint64_t id) {
    entry *found = id ? entry_of(id) : NULL;
    return found && atomic_compare_exchange_strong_explicit(
                        &found->waiting, &id, 0, memory_order_acquire, memory_order_relaxed)
               ? found->app
               : NULL;
}

/* The caller holds the lock. */
static const entry *find_open(uint64_t id) {
    const entry *found = entry_of(id);
    return found && found->app && found->id == id ? found : NULL;
}

bool amc_registry_has(uint64_t id) {
    amc_mutex_lock(&lock);
    bool is_open = find_open(id) != NULL;
    amc_mutex_unlock(&lock);
    return is_open;
}

amc_inbox *amc_registry_lock_inbox(uint64_t id) {
    amc_mutex_lock(&lock);
    const entry *found = find_open(id);
    return found ? found->inbox : NULL;
}

void amc_registry_unlock(void) {
    amc_mutex_unlock(&lock);
}

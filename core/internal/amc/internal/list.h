/* This is a doubly linked list whose links live inside its members. A zeroed list is empty. */
#ifndef AMC_INTERNAL_LIST_H
#define AMC_INTERNAL_LIST_H

#include <amc/internal/assertion.h>

#include <stddef.h>

typedef struct amc_link {
    struct amc_link *previous, *next;
} amc_link;

/* A list is only one pointer, because each body has four lists. The first link's `previous` is the
 * last link, so every link of a list has a `previous`. */
typedef struct amc_list {
    amc_link *first;
} amc_list;

/* Yields the `type` that has `link` as its `field`, or null for a null link. */
#define AMC_MEMBER(link, type, field) ((type *)amc_link_member((link), offsetof(type, field)))

static inline void *amc_link_member(amc_link *link, size_t offset) {
    return link ? (char *)link - offset : NULL;
}

static inline void amc_list_append(amc_list *list, amc_link *link) {
    amc_link *last = list->first ? list->first->previous : NULL;
    AMC_ASSERT(link != last && !(last && last->next));
    *link = (amc_link){.previous = last};
    *(last ? &last->next : &list->first) = link;
    list->first->previous = link;
}

static inline void amc_list_unlink(amc_list *list, amc_link *link) {
    AMC_ASSERT(list->first && (link->next ? link->next : list->first)->previous == link);
    AMC_ASSERT(link == list->first || link->previous->next == link);
    (link->next ? link->next : list->first)->previous = link->previous;
    *(link == list->first ? &list->first : &link->previous->next) = link->next;
}

#endif

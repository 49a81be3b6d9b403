#include "base/heap_image.h"

#include <stdalign.h>
#include <string.h>

/* Small pages share more, and large ones are copied faster. So an image doubles their size until it
 * needs no more than MOST_PAGES. A heap that keeps its blocks apart has many tiny regions, each of
 * which needs a page. */
enum { TINY_PAGE = 256, SMALLEST_PAGE = 1024, LARGEST_PAGE = 8192, MOST_PAGES = 1024 };

typedef struct amc_page {
    union {
        /* So many images have the page. */
        size_t references;
        struct amc_page *next_spare;
    };
    alignas(max_align_t) unsigned char bytes[];
} amc_page;

/* An extent is a run of bytes that an image holds: a region's contents, or a variable. */
typedef struct amc_extent {
    unsigned char *bytes;
    size_t size;
    /* Each page has room for `page_bytes`, as do all those of the image. */
    amc_page **pages;
    size_t page_bytes;
    /* This is null for a variable. */
    amc_region *region;
    /* The region or the variable points from here to its extent in the latest image, or to none. */
    const struct amc_extent **latest;
} extent;

typedef struct amc_imaged_variable {
    void *bytes;
    size_t size;
    const extent *latest;
} amc_imaged_variable;

struct amc_heap_image {
    size_t references, page_bytes;
    amc_free_space free_space;
    AMC_ARRAY(extent) extents;
    /* These are the pages of each extent in turn. */
    AMC_ARRAY(amc_page *) pages;
};

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

static size_t table_bytes(const amc_heap_image *image) {
    return sizeof *image + image->extents.capacity * sizeof(extent) +
           image->pages.capacity * sizeof(amc_page *);
}

/* Pages. */

static amc_page *page_new(amc_imager *imager) {
    amc_page *page = imager->spare_pages;
    if (page) {
        imager->spare_pages = page->next_spare;
        imager->spare_page_count--;
        __builtin_prefetch(imager->spare_pages);
    } else if (!(page = malloc(sizeof *page + imager->page_bytes))) {
        return NULL;
    }
    page->references = 0;
    imager->bytes += sizeof *page + imager->page_bytes;
    return page;
}

static void page_release(amc_imager *imager, amc_page *page, size_t size) {
    if (--page->references) return;
    imager->bytes -= sizeof *page + size;
    if (size != imager->page_bytes || imager->spare_page_count >= imager->most_spare_pages) {
        free(page);
        return;
    }
    page->next_spare = imager->spare_pages;
    imager->spare_pages = page;
    imager->spare_page_count++;
}

static void release_pages(amc_imager *imager, amc_heap_image *image) {
    while (image->pages.count)
        page_release(imager, image->pages.items[--image->pages.count], image->page_bytes);
}

static void free_spare_pages(amc_imager *imager) {
    for (amc_page *page; (page = imager->spare_pages); free(page))
        imager->spare_pages = page->next_spare;
    imager->spare_page_count = 0;
}

static void choose_page_size(amc_imager *imager, amc_heap_image *image) {
    size_t total = 0, size = SMALLEST_PAGE;
    for (size_t i = 0; i < image->extents.count; i++) total += image->extents.items[i].size;
    while (size < LARGEST_PAGE && total / size > MOST_PAGES) size *= 2;
    if (imager->heap->keeps_blocks_apart) size = TINY_PAGE;
    if (size != imager->page_bytes) free_spare_pages(imager);
    imager->page_bytes = image->page_bytes = size;
}

/* Taking. Each function that returns a bool returns false when out of memory. */

static bool list_extents(const amc_imager *imager, amc_heap_image *image) {
    image->extents.count = 0;
    for (size_t i = 0; i < imager->variables.count; i++) {
        amc_imaged_variable *variable = &imager->variables.items[i];
        extent added = {variable->bytes, variable->size, .latest = &variable->latest};
        if (!amc_array_push(AMC_SCRATCH, &image->extents, added)) return false;
    }
    for (amc_link *link = imager->heap->regions.first; link; link = link->next) {
        amc_region *region = AMC_MEMBER(link, amc_region, link);
        size_t size = region->release ? 0 : region->size - sizeof *region - region->unneeded;
        extent added = {(unsigned char *)(region + 1), size, .region = region,
                        .latest = &region->latest};
        region->unneeded = 0;
        if (!amc_array_push(AMC_SCRATCH, &image->extents, added)) return false;
    }
    return true;
}

/* Returns the page that had the same bytes of an extent in the latest image, or null. */
static amc_page *find_same_page(const extent *latest, const extent *now, size_t index) {
    size_t step = now->page_bytes, offset = index * step, size = least(now->size - offset, step);
    if (!latest || latest->page_bytes != step || offset + size > latest->size) return NULL;
    if (offset + 2 * step < latest->size) __builtin_prefetch(latest->pages[index + 2]);
    amc_page *page = latest->pages[index];
    return memcmp(page->bytes, now->bytes + offset, size) == 0 ? page : NULL;
}

static bool copy_extent(amc_imager *imager, amc_heap_image *image, extent *from) {
    const extent *latest = imager->heap->is_under_memcheck ? NULL : *from->latest;
    size_t step = from->page_bytes = image->page_bytes;
    from->pages = image->pages.items + image->pages.count;
    for (size_t i = 0, offset = 0; offset < from->size; i++, offset += step) {
        amc_page *page = find_same_page(latest, from, i);
        if (!page) {
            if (!(page = page_new(imager))) return false;
            memcpy(page->bytes, from->bytes + offset, least(from->size - offset, step));
        }
        page->references++;
        image->pages.items[image->pages.count++] = page;
    }
    return true;
}

static bool copy_extents(amc_imager *imager, amc_heap_image *image) {
    choose_page_size(imager, image);
    size_t page_count = 0, step = image->page_bytes;
    for (size_t i = 0; i < image->extents.count; i++)
        page_count += (image->extents.items[i].size + step - 1) / step;
    /* The table gets one item more, so that it exists even if no extent has any bytes. */
    if (!amc_array_reserve(AMC_SCRATCH, &image->pages, page_count + 1)) return false;
    imager->most_spare_pages = page_count;
    for (size_t i = 0; i < image->extents.count; i++) {
        if (!copy_extent(imager, image, &image->extents.items[i])) return false;
    }
    return true;
}

static void pin_extents(const amc_heap_image *image) {
    for (size_t i = 0; i < image->extents.count; i++) {
        const extent *each = &image->extents.items[i];
        if (each->region) each->region->pins++;
        *each->latest = each;
    }
}

static void keep_as_spare(amc_imager *imager, amc_heap_image *image) {
    amc_heap_image *surplus = imager->spare_image;
    imager->spare_image = image;
    if (!surplus) return;
    amc_array_free(&surplus->extents);
    amc_array_free(&surplus->pages);
    free(surplus);
}

amc_heap_image *amc_heap_image_take(amc_imager *imager) {
    amc_heap_image *image = imager->spare_image ? imager->spare_image : calloc(1, sizeof *image);
    if (!image) return NULL;
    imager->spare_image = NULL;
    if (!list_extents(imager, image) || !copy_extents(imager, image)) {
        release_pages(imager, image);
        keep_as_spare(imager, image);
        return NULL;
    }
    pin_extents(image);
    image->references = 1;
    image->free_space = imager->heap->free_space;
    imager->bytes += table_bytes(image);
    return image;
}

/* Restoring and freeing. */

/* Empties the heap's list, and returns the regions of it that no image has. */
static amc_list retire_all(amc_heap *heap) {
    amc_list unpinned = {0};
    for (amc_link *link = heap->regions.first, *next; link; link = next) {
        next = link->next;
        amc_region *region = AMC_MEMBER(link, amc_region, link);
        region->is_retired = true;
        if (!region->pins) amc_list_append(&unpinned, link);
    }
    heap->regions = (amc_list){0};
    return unpinned;
}

void amc_heap_image_restore(amc_imager *imager, const amc_heap_image *image) {
    amc_heap *heap = imager->heap;
    amc_list unpinned = retire_all(heap);
    size_t step = image->page_bytes;
    for (size_t i = 0; i < image->extents.count; i++) {
        const extent *to = &image->extents.items[i];
        amc_page *const *pages = to->pages;
        *to->latest = to;
        for (size_t offset = 0; offset < to->size; offset += step)
            memcpy(to->bytes + offset, (*pages++)->bytes, least(to->size - offset, step));
        if (!to->region) continue;
        /* With assertions, whatever relies on the bytes that were left out goes wrong at once. */
        if (AMC_ASSERTIONS && !to->region->release)
            memset(to->bytes + to->size, 0xA5, to->region->size - sizeof *to->region - to->size);
        to->region->is_retired = false;
        amc_list_append(&heap->regions, &to->region->link);
    }
    heap->free_space = image->free_space;
    amc_regions_free(unpinned);
}

void amc_heap_image_retain(amc_heap_image *image) {
    image->references++;
}

void amc_heap_image_free(amc_imager *imager, amc_heap_image *image) {
    if (!image || --image->references) return;
    amc_list unpinned = {0};
    for (size_t i = 0; i < image->extents.count; i++) {
        const extent *each = &image->extents.items[i];
        if (*each->latest == each) *each->latest = NULL;
        if (each->region && --each->region->pins == 0 && each->region->is_retired)
            amc_list_append(&unpinned, &each->region->link);
    }
    release_pages(imager, image);
    imager->bytes -= table_bytes(image);
    keep_as_spare(imager, image);
    amc_regions_free(unpinned);
}

bool amc_imager_include(amc_imager *imager, void *variable, size_t size) {
    AMC_ASSERT(!imager->bytes);
    return amc_array_push(AMC_SCRATCH, &imager->variables, (amc_imaged_variable){variable, size});
}

void amc_imager_free(amc_imager *imager) {
    AMC_ASSERT(!imager->bytes);
    free_spare_pages(imager);
    keep_as_spare(imager, NULL);
    amc_array_free(&imager->variables);
}

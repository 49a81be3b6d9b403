#include "map/properties.h"

#include <stdlib.h>
#include <string.h>

const char *const amc_map_type_names[] = {"string", "int",    "float", "bool", "color",
                                          "file",   "object", "class", "list", NULL};

static int compare_name(const void *name, const void *property) {
    return strcmp(name, ((const amc_map_property *)property)->name);
}

const amc_map_property *amc_map_find_property(amc_map_properties properties, const char *name) {
    if (!properties.count) return NULL;
    return bsearch(name, properties.items, properties.count, sizeof *properties.items,
                   compare_name);
}

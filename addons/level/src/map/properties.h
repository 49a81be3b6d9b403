/* The custom properties of a map and of its parts. */
#ifndef AMC_LEVEL_MAP_PROPERTIES_H
#define AMC_LEVEL_MAP_PROPERTIES_H

#include <amc/painter.h>

typedef enum amc_map_type {
    AMC_MAP_STRING,
    AMC_MAP_INT,
    AMC_MAP_FLOAT,
    AMC_MAP_BOOL,
    AMC_MAP_COLOR,
    AMC_MAP_FILE,
    AMC_MAP_OBJECT,
    AMC_MAP_CLASS,
    AMC_MAP_LIST
} amc_map_type;

/** These are Tiled's names for the types, in their order, and then a null. */
extern const char *const amc_map_type_names[];

typedef struct amc_map_property amc_map_property;

/** Properties are sorted by name, with strcmp, and no name is there twice. The items of a list are
 *  in the list's order instead. Owners that inherit the same properties share one array. */
typedef struct amc_map_properties {
    const amc_map_property *items;
    size_t count;
} amc_map_properties;

/** No text of a property is null. A field that its type does not use is zero or empty. */
struct amc_map_property {
    /** An item of a list has an empty name. */
    const char *name;
    amc_map_type type;
    /** JSON saves the members of a class without their types. Such a member has this set, and is a
     *  string, int, float, bool, class or list by the look of its value. An int may then be meant
     *  as a float or an object. A string may be meant as a colour or a file, so it has a `path`
     *  too, and a `color` if it is one. */
    bool is_untyped;
    /** This names the custom class or enum of the value. */
    const char *custom_type;
    /** This is a string, or a file or a colour as it was written. */
    const char *text;
    /** This opens a file from the working directory. It is empty if no file was chosen. */
    const char *path;
    /** This is an int, a float, a bool as 0 or 1, or the id of an object. An id is 0 for no object.
     *  Tiled leaves it as it is when that object is deleted. */
    double number;
    /** A colour that was left unset is 0. */
    amc_color color;
    /** These are the members of a class, or the items of a list. */
    amc_map_properties members;
};

/** Returns the property of that name, or null. It takes logarithmic time. */
const amc_map_property *amc_map_find_property(amc_map_properties properties, const char *name);

#endif

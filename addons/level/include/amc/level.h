/* Levels: maps from the Tiled editor, each loaded into a Manager. docs/levels.md is their guide.
 * Link amc::level, and call these functions from the main thread.
 *
 * The top left corner of a map is at the level's `position`, and y is up, so a map lies below the
 * origin by default. Each layer and each object of a map is a Controlee of the level's Manager,
 * with the name that it has in Tiled. Strings and points from a level last until its Manager's
 * cleanup.
 *
 * These properties decide what collides. Each may stand on a shape of Tiled's collision editor, an
 * object, a tile, a tileset, a layer, a group or the map, and the nearest one wins.
 *
 *   collides    bool    Shapes from the collision editor collide without it. Ticked, it makes
 *                       objects, and tiles that have no shapes, collide with their whole outlines.
 *                       Unticked, it turns off all that is inside its owner, whatever that says.
 *   body        string  An object's body is static, or "kinematic", "dynamic" or "mover".
 *   sensor      bool    The shape reports contacts, and pushes nothing.
 *   one_way     bool    The shape holds up what lands on it, and lets the rest through.
 *   friction    float   The default is 1, so that the friction of what touches it decides.
 *   elasticity  float   The default is 0.
 *   density     float   The default is 1.
 *   categories, ignores, collision_group   int     These are the fields of amc_filter.
 *   fixed_rotation                         bool    A dynamic body does not turn.
 *   step_height, max_slope                 float   A mover has these, in units and in degrees.
 *
 * Setting `body`, or ticking `sensor` or `one_way`, also counts as ticking `collides`. */
#ifndef AMC_LEVEL_H
#define AMC_LEVEL_H

#include <amc/handles.h>
#include <amc/painter.h>
#include <amc/shape.h>
#include <amc/tiling.h>

AMC_BEGIN_DECLS

/** This is a handle to the custom properties of a map, a layer, an object or a tile, with those
 *  that it inherits, or to the members of a property that is a class or a list. A zeroed one is
 *  null, and has no properties. It lasts until the cleanup of the level's Manager. */
typedef struct amc_properties {
    amc_manager level;
    uint64_t id;
} amc_properties;

typedef enum amc_level_shape {
    AMC_LEVEL_RECTANGLE,
    AMC_LEVEL_ELLIPSE,
    AMC_LEVEL_CAPSULE,
    AMC_LEVEL_POLYGON,
    AMC_LEVEL_POLYLINE,
    AMC_LEVEL_POINT,
    AMC_LEVEL_TILE,
    AMC_LEVEL_TEXT
} amc_level_shape;

/** This describes an object as its map has it, however its Controlee has moved since. */
typedef struct amc_level_object {
    amc_controlee controlee;
    /** This is the Controlee of the object's layer. */
    amc_controlee layer;
    /** Tiled shows this number as the object's ID. */
    int id;
    /** The class is "" if the object has none, of its own or from its template or its tile. */
    const char *class_name;
    amc_properties properties;
    amc_level_shape shape;
    /** The Controlee starts here. That is the middle of the shape, except that a polygon or a
     *  polyline has the origin that it has in Tiled. */
    amc_vec2 position;
    double angle;
    /** The shape has this width and height, before it is turned. */
    amc_vec2 size;
    /** A polygon or a polyline has these points, in the world. Other shapes have none. */
    const amc_vec2 *points;
    size_t point_count;
    /** A text object has this text, and any other has "". */
    const char *text;
    /** Sprites on this layer are drawn where the object's layer is among those of the map. */
    int draw_layer;
} amc_level_object;

/** This says what a program does with the objects of one class. */
typedef struct amc_level_class {
    /** This is the class's name in Tiled, or "" for objects with none. A null name ends the list.
     */
    const char *name;
    /** This runs inside amc_level_load for each object of the class, in the map's order, once every
     *  object has its Controlee, sprite and body. `object` lasts for the call. If the hook adds a
     *  body of its own, set `no_body`. */
    void (*hook)(const amc_level_object *object, void *user);
    /** If either is set, the class's objects get no body, or no sprite, whatever the map says. */
    bool no_body, no_sprite;
} amc_level_class;

/** This describes a level for amc_level_load. Only `path` is needed. */
typedef struct amc_level_desc {
    /** The map is read from this file, which is TMX or JSON, whatever its extension. */
    const char *path;
    /** This lists the classes that have hooks, and ends with one that has a null name. */
    const amc_level_class *classes;
    /** Every hook is given this pointer. */
    void *user;
    /** So many of the map's pixels make a world unit. By default a tile is one unit wide. */
    double pixels_per_unit;
    /** The top left corner of the map is at this point of the world. */
    amc_vec2 position;
    /** The map's lowest layer is drawn on this layer, and each later one two higher, so that
     *  the program can draw between any two. */
    int draw_layer;
    /** If this is set, images are filtered as they are scaled. By default pixels keep hard edges.
     */
    bool smooth;
    /** The level's Manager has this id, as in amc_manager_desc. */
    const char *id;
} amc_level_desc;

/** Loads a map into a new Manager, and removing that Manager unloads it. Without a renderer the
 *  level has no pictures, and without a PhysicsManager no bodies. If it fails, the error names the
 *  file and the place, no hook has run, and the world is as it was. */
amc_manager amc_level_load(const amc_level_desc *desc);

/** This describes a loaded map as a whole. */
typedef struct amc_level_info {
    /** The map's cells cover this part of the world, which suits amc_camera_set_bounds. */
    amc_bounds bounds;
    /** The map has this background colour, which is all zero if it has none. */
    amc_color background;
    double pixels_per_unit;
    const char *class_name;
    amc_properties properties;
} amc_level_info;

/** Returns the description of a level's map. */
amc_level_info amc_level_describe(amc_manager level);

/** Returns the level's first live object of that name, or else its first layer. If there is none it
 *  returns the null handle, and logs no error. */
amc_controlee amc_level_find(amc_manager level, const char *name);

/** Returns the description of an object. For any other Controlee, its `controlee` is null and its
 *  strings are "", with no error, so a contact hook may ask about whatever it touches. */
amc_level_object amc_level_object_of(amc_controlee controlee);

/** This describes a layer of any kind. */
typedef struct amc_level_layer {
    amc_controlee controlee;
    const char *class_name;
    amc_properties properties;
    /** The layer is drawn on this layer of the world, and the next one up is free. */
    int draw_layer;
    /** A tile layer has these cells, in the coordinates of its Controlee. Others have none. */
    amc_tiling tiling;
} amc_level_layer;

/** Returns the description of a layer. For any other Controlee, its `controlee` is null and its
 *  class is "", with no error. */
amc_level_layer amc_level_layer_of(amc_controlee controlee);

/** This describes what is in one cell of a tile layer. */
typedef struct amc_level_tile {
    amc_cell cell;
    /** This is the middle of the cell, in the world. */
    amc_vec2 center;
    /** This is the tile's global ID in the map, with its flips in the top four bits, as Tiled saves
     *  it. It is 0 for an empty cell, or one outside the layer. */
    uint32_t id;
    const char *class_name;
    amc_properties properties;
} amc_level_tile;

/** Returns the tile of a tile layer at a point of the world, leaving out any parallax. */
amc_level_tile amc_level_tile_at(amc_controlee layer, amc_vec2 point);

/** Puts a tile in the cell of a tile layer that holds a point of the world, or empties it for 0.
 *  The picture and the collision change together. Fails outside the layer. */
bool amc_level_set_tile(amc_controlee layer, amc_vec2 point, uint32_t id);

/** Makes the sprite of a tile object show another tile, with that tile's animation. Its body and
 *  its properties stay. The tile gets the object's scale and flips, and any flips of `id` on top.
 *  Fails for any other Controlee, and for an `id` that is 0 or turns the tile. */
bool amc_level_show_tile(amc_controlee object, uint32_t id);

/** Returns the global ID of the first tile of that class in the level's tilesets, whether or not
 *  the map uses it. If there is none it returns 0, and logs no error. */
uint32_t amc_level_find_tile(amc_manager level, const char *class_name);

typedef enum amc_property_type {
    AMC_PROPERTY_NONE,
    AMC_PROPERTY_BOOL,
    AMC_PROPERTY_INT,
    AMC_PROPERTY_FLOAT,
    AMC_PROPERTY_STRING,
    AMC_PROPERTY_FILE,
    AMC_PROPERTY_COLOR,
    AMC_PROPERTY_OBJECT,
    AMC_PROPERTY_CLASS,
    AMC_PROPERTY_LIST
} amc_property_type;

/** Returns the type of a property, or AMC_PROPERTY_NONE, with no error, if there is none. */
amc_property_type amc_property_type_of(amc_properties properties, const char *name);

/** Returns the name of the property at an index from 0, or null, with no error, past the last. The
 *  items of a list are named "0", "1" and so on. */
const char *amc_property_name(amc_properties properties, size_t index);

/* Each function below returns a property's value. If there is none of that name, it returns
 * `fallback` or a null handle. One of another type gives the same, and an error that names its
 * place in the map. */

bool amc_property_bool(amc_properties properties, const char *name, bool fallback);

int amc_property_int(amc_properties properties, const char *name, int fallback);

/** Reads a float or an int. */
double amc_property_number(amc_properties properties, const char *name, double fallback);

/** Reads a string, or a file as it is written in the map. */
const char *amc_property_string(amc_properties properties, const char *name, const char *fallback);

/** Reads a file, as a path that the program can open. One that was left unset gives `fallback`. */
const char *amc_property_file(amc_properties properties, const char *name, const char *fallback);

/** Reads a colour. One that was left unset gives `fallback`. */
amc_color amc_property_color(amc_properties properties, const char *name, amc_color fallback);

/** Reads a reference, as the Controlee of that object, which may have been removed since. One to
 *  an object that was deleted in Tiled gives the null handle, and a warning. */
amc_controlee amc_property_object(amc_properties properties, const char *name);

/** Reads the members of a class, or the items of a list. */
amc_properties amc_property_members(amc_properties properties, const char *name);

AMC_END_DECLS

#endif

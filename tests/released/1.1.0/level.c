/* A program on amc::level. It needs level.tmx in the current folder, and the image of picture.c. */
#include "check.h"

#include <amc/level.h>
#include <amc/physics.h>
#include <amc/render.h>

static void add_managers(void *user) {
    (void)user;
    amc_physics_add(NULL);
    amc_renderer_add(NULL);
}

static void keep_object(const amc_level_object *object, void *user) {
    *(amc_level_object *)user = *object;
}

static void properties(amc_properties map, amc_controlee hero) {
    static const struct { const char *name; amc_property_type type; } types[] = {
        {"none", AMC_PROPERTY_NONE},   {"dark", AMC_PROPERTY_BOOL},    {"depth", AMC_PROPERTY_INT},
        {"wind", AMC_PROPERTY_FLOAT},  {"title", AMC_PROPERTY_STRING}, {"next", AMC_PROPERTY_FILE},
        {"fog", AMC_PROPERTY_COLOR},   {"start", AMC_PROPERTY_OBJECT}, {"boss", AMC_PROPERTY_CLASS}};
    for (size_t i = 0; i < COUNT(types); i++) CHECK(amc_property_type_of(map, types[i].name) == types[i].type);
    CHECK(amc_property_type_of(map, "boss") != AMC_PROPERTY_LIST);
    CHECK(amc_property_bool(map, "dark", false) && amc_property_int(map, "none", 4) == 4);
    CHECK(amc_property_number(map, "wind", 0) == 0.5 && amc_property_number(map, "depth", 0) == 3);
    SAME(amc_property_string(map, "title", ""), "The cave");
    CHECK(strstr(amc_property_file(map, "next", ""), "level.tmx") != NULL);
    CHECK(amc_property_color(map, "fog", 0) == 0xFF000080 && amc_property_object(map, "start").id == hero.id);
    amc_properties boss = amc_property_members(map, "boss");
    SAME(amc_property_name(boss, 0), "health");
    CHECK(amc_property_int(boss, "health", 0) == 9 && !amc_property_name(boss, 1));
    REFUSED(amc_property_int(map, "title", 0));
}

int main(void) {
    amc_log_set_hook(hear, NULL);
    CHECK(amc_open(&(amc_app_desc){add_managers, .settings.headless = true}));
    amc_level_object hero = {0};
    const amc_level_class classes[] = {{.name = "player", .hook = keep_object, .no_body = true, .no_sprite = true}, {0}};
    amc_manager level = amc_level_load(&(amc_level_desc){.path = "level.tmx", .classes = classes,
        .user = &hero, .pixels_per_unit = 8, .position = {0, 4}, .draw_layer = 10, .smooth = true, .id = "Cave"});
    CHECK(level.id && amc_manager_find("Cave").id == level.id);

    amc_level_info info = amc_level_describe(level);
    CHECK(info.bounds.max.x == 8 && info.bounds.min.y == 0 && info.pixels_per_unit == 8);
    CHECK(info.background == 0x102030FF);
    SAME(info.class_name, "cave");
    properties(info.properties, hero.controlee);

    CHECK(hero.id == 1 && hero.layer.id == amc_level_find(level, "things").id && hero.draw_layer == 12);
    CHECK(hero.position.x == 1 && hero.position.y == 3 && hero.size.x == 2 && hero.angle == 0);
    CHECK(hero.shape == AMC_LEVEL_RECTANGLE && !*hero.text && !amc_property_name(hero.properties, 0));
    SAME(hero.class_name, "player");
    amc_level_object path = amc_level_object_of(amc_level_find(level, "path"));
    CHECK(path.shape == AMC_LEVEL_POLYLINE && path.point_count == 2 && path.points[1].x == 4);
    const amc_level_shape others[] = {AMC_LEVEL_ELLIPSE, AMC_LEVEL_CAPSULE, AMC_LEVEL_POLYGON,
                                      AMC_LEVEL_POINT, AMC_LEVEL_TEXT};
    for (size_t i = 0; i < COUNT(others); i++) CHECK(path.shape != others[i]);
    amc_controlee prize = amc_level_find(level, "prize");
    CHECK(amc_level_object_of(prize).shape == AMC_LEVEL_TILE && amc_level_find_tile(level, "gem") == 2);
    CHECK(amc_level_show_tile(prize, 3));

    amc_level_layer ground = amc_level_layer_of(amc_level_find(level, "ground"));
    CHECK(ground.draw_layer == 10 && ground.tiling.columns == 4 && !amc_property_name(ground.properties, 0));
    SAME(ground.class_name, "solid");
    amc_level_tile tile = amc_level_tile_at(ground.controlee, amc_v2(2.5, 0.5));
    CHECK(tile.id == 1 && tile.cell.column == 1 && tile.center.x == 3);
    CHECK(amc_property_bool(tile.properties, "collides", false));
    SAME(tile.class_name, "rock");
    CHECK(amc_query_point(tile.center, NULL, NULL, 0) == 1);
    CHECK(amc_level_set_tile(ground.controlee, tile.center, 0) && amc_query_point(tile.center, NULL, NULL, 0) == 0);
    CHECK(amc_frame() && amc_close() == 0);
    return summary();
}

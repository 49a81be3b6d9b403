/* Growth cases for amc::level, where that is built. Each times amc_level_load whole, from the file
 * to the hooks, with a renderer and physics. */
#include "worlds.h"

#ifdef AMC_HAVE_LEVEL
#include "platform/paths.h"

#include <amc/level.h>
#include <amc/render.h>

/* The map is so many cells wide, and each of a case's n things is one row or one object. */
enum { COLUMNS = 200 };

static char folder[BENCH_PATH_SIZE - 16], map_path[BENCH_PATH_SIZE], sheet_path[BENCH_PATH_SIZE];

static FILE *create(char path[BENCH_PATH_SIZE], const char *name) {
    snprintf(path, BENCH_PATH_SIZE, "%s/%s", folder, name);
    FILE *file = bench_open_file(path, "wb");
    growth_expect(file, "to write a temporary file");
    return file;
}

static void add_renderer(void) {
    amc_renderer_add(NULL);
}

/* The tileset has a solid tile, a slope and a plain tile. */
static FILE *start_map(growth_run *run, size_t rows) {
    static const unsigned char sheet[54 + 24 * 8 * 3] = {
        'B', 'M', [10] = 54, [14] = 40, [18] = 24, [22] = 8, [26] = 1, [28] = 24};
    growth_open(run, (amc_physics_desc){GROWTH_SLEEPY}, add_renderer);
    growth_expect(bench_make_temporary_folder("amc-bench", folder, sizeof folder), "a folder");
    FILE *image = create(sheet_path, "sheet.bmp"), *map = create(map_path, "map.tmx");
    fwrite(sheet, sizeof sheet, 1, image);
    fclose(image);
    fprintf(map,
            "<map orientation='orthogonal' width='%d' height='%zu' tilewidth='8' tileheight='8'>"
            "<tileset firstgid='1' tilewidth='8' tileheight='8' tilecount='3' columns='3'>"
            "<image source='sheet.bmp'/>"
            "<tile id='0'><objectgroup><object width='8' height='8'/></objectgroup></tile>"
            "<tile id='1'><objectgroup><object><polygon points='0,8 8,0 8,8'/></object>"
            "</objectgroup></tile></tileset>\n",
            COLUMNS, rows);
    return map;
}

static void finish_map(FILE *map, const char *end) {
    fprintf(map, "%s</map>\n", end);
    growth_expect(fclose(map) == 0, "to write the map");
}

static void with_rows(growth_run *run) {
    FILE *map = start_map(run, run->n);
    fprintf(map, "<layer width='%d' height='%zu'><data encoding='csv'>1", COLUMNS, run->n);
    for (size_t i = 1; i < run->n * COLUMNS; i++) fprintf(map, ",%d", amc_rng_int(&run->rng, 0, 3));
    finish_map(map, "</data></layer>");
}

/* Each object has a sprite, a body, a name, a hook and a reference to the one after it. */
static void with_objects(growth_run *run) {
    FILE *map = start_map(run, 1);
    fputs("<objectgroup>", map);
    for (size_t i = 0; i < run->n; i++) {
        amc_vec2 place = growth_cell(run, i, 16);
        fprintf(map,
                "<object id='%zu' name='%zu' class='thing' gid='2' x='%.0f' y='%.0f'><properties>"
                "<property name='next' type='object' value='%zu'/></properties></object>\n",
                i + 1, i, place.x, place.y, (i + 1) % run->n + 1);
    }
    finish_map(map, "</objectgroup>");
}

static void with_one_outline(growth_run *run) {
    FILE *map = start_map(run, 1);
    fputs("<objectgroup><object><properties><property name='body' value='static'/></properties>"
          "<polygon points='0,99",
          map);
    for (size_t i = 0; i < run->n; i++)
        fprintf(map, " %zu,%d", 8 * i, amc_rng_int(&run->rng, 0, 9));
    fprintf(map, " %zu,99", 8 * run->n);
    finish_map(map, "'/></object></objectgroup>");
}

static void find_next(const amc_level_object *object, void *user) {
    (void)user;
    amc_controlee next = amc_property_object(object->properties, "next");
    amc_controlee found = amc_level_find(amc_controlee_manager(next), amc_controlee_name(next));
    growth_expect(next.id && found.id == next.id, "each object to find the next");
}

static void load(growth_run *run) {
    static const amc_level_class classes[] = {{"thing", find_next}, {0}};
    run->manager = amc_level_load(&(amc_level_desc){map_path, classes});
    bench_remove_target(map_path);
    bench_remove_target(sheet_path);
    bench_remove_target(folder);
}

void growth_of_levels(void) {
    static const growth_case cases[] = {
        {"level/load/rows-of-200-cells", with_rows, .once = load, .n = 2000},
        {"level/load/objects", with_objects, .once = load},
        {"level/load/corners", with_one_outline, .once = load},
    };
    growth_measure_all(cases, sizeof cases / sizeof *cases);
}

#else

void growth_of_levels(void) {}

#endif

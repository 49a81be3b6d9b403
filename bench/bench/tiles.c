/* What tile layers and grids cost as their maps grow: a frame, loading, memory, and changing a
 * cell. Every size has the same cells at its top left, and the frames and changes happen there. */
#include "benchmarks.h"
#include "measure.h"

#include <amc/physics.h>
#include <amc/render.h>

#include <SDL.h>

enum { WIDTH = 640, HEIGHT = 360, TILE_PIXELS = 16, SHEET_SIDE = 8, BALLS = 16 };
enum { WARM_UP = 10, SAMPLES = 81, REPEATS = 5, CHANGES = 100, LARGEST_VISITED = 512 };

static const int SIDES[] = {64, 512, 2048};
enum { SIZES = SDL_arraysize(SIDES) };

/* These are the limits on the largest map: its frame over the smallest's, and bytes to a cell. */
static const double MOST_RATIO = 1.5, MOST_BYTES = 16;

typedef struct subject {
    const char *name;
    /* This returns a cell's value, which is the same in a map of any size. */
    uint32_t (*value)(int column, int row);
    bool is_grid;
} subject;

/* Times are in microseconds. `compose` is the part of a frame in which a layer makes triangles. */
typedef struct figures {
    double frame, compose, load, change, bytes, visited_bytes;
} figures;

typedef struct trial {
    const subject *subject;
    SDL_Renderer *sdl;
    amc_tiling tiling;
    uint32_t *cells;
    amc_manager world;
    amc_tile_layer layer;
    amc_body grid;
    double compose_start, compose_end;
} trial;

static uint32_t any_tile(int column, int row) {
    return 1 + (uint32_t)(column * 7 + row * 13) % (SHEET_SIDE * SHEET_SIDE);
}

/* Each storey of 32 rows has rolling ground, and one-way platforms above it. */
static uint32_t terrain(int column, int row) {
    int storey = row / 32, height = row % 32;
    double ground = 20 + 3 * sin(column * 0.2 + storey) + 2 * sin(column * 0.07 * (storey + 1));
    return height >= ground ? 1 : height == 10 && column % 12 < 4 ? 2 : 0;
}

/* No two cells merge, so this has the most outline that a map can. The balls have a room in it. */
static uint32_t checkerboard(int column, int row) {
    return (column > 40 || row > 16) && (column + row) % 2;
}

static void begin_compose(void *user) {
    ((trial *)user)->compose_start = bench_cpu_time();
}

static void end_compose(amc_manager self) {
    ((trial *)amc_manager_data(self))->compose_end = bench_cpu_time();
}

static void initialize(void *user) {
    trial *run = user;
    run->world = amc_manager_add(NULL);
    if (run->subject->is_grid) {
        amc_physics_add(&(amc_physics_desc){.gravity = {0, -10}});
        return;
    }
    enum { PIXELS = SHEET_SIDE * TILE_PIXELS };
    static uint8_t sheet[PIXELS * PIXELS * 4];
    memset(sheet, 255, sizeof sheet);
    amc_renderer_add(&(amc_renderer_desc){.lent = run->sdl});
    amc_texture_load(
        &(amc_texture_desc){"sheet", NULL, sheet, PIXELS, PIXELS, SHEET_SIDE, SHEET_SIDE, true});
    amc_camera_set_zoom(TILE_PIXELS);
    amc_camera_set_position(amc_v2(32, -32));
    amc_manager_add(
        &(amc_manager_desc){.id = "last", .data = AMC_BORROW(run), .draw = end_compose});
}

static bool add_map(trial *run) {
    static const amc_cell_kind kinds[] = {{.one_way = false}, {.one_way = true}};
    amc_controlee owner = amc_controlee_add(run->world, NULL);
    if (run->subject->is_grid) {
        run->grid = amc_grid_add(
            owner, &(amc_grid_desc){run->tiling, run->cells, kinds, 2, .material.elasticity = 1});
        return run->grid.id;
    }
    run->layer =
        amc_tile_layer_add(owner, &(amc_tile_layer_desc){run->tiling, run->cells, "sheet"});
    return run->layer.id;
}

static void add_balls(const trial *run) {
    for (int i = 0; i < BALLS; i++) {
        amc_controlee_desc ball = {.position = {8 + 1.5 * i, -13}};
        amc_body_add(amc_controlee_add(run->world, &ball),
                     &(amc_body_desc){.shape = amc_circle(0.6),
                                      .velocity = {i % 2 ? 2 : -2, -5},
                                      .material.elasticity = 0.9});
    }
}

static double microseconds_since(double start) {
    return (bench_cpu_time() - start) * 1e6;
}

/* Loading includes the first frame, in which the physics thread's side of a grid is made. */
static bool measure_loading(trial *run, figures *found) {
    size_t before = amc_profile_memory();
    double start = bench_cpu_time();
    bool ran = add_map(run) && amc_frame();
    found->load = microseconds_since(start);
    found->bytes = (double)amc_profile_memory() - (double)before;
    return ran;
}

static bool measure_frames(trial *run, figures *found) {
    double frames[WARM_UP + SAMPLES], composing[WARM_UP + SAMPLES];
    if (run->subject->is_grid) add_balls(run);
    for (int i = 0; i < WARM_UP + SAMPLES; i++) {
        double start = bench_cpu_time();
        if (!amc_frame() || (!run->subject->is_grid && !amc_sdl_draw())) return false;
        frames[i] = microseconds_since(start);
        composing[i] = (run->compose_end - run->compose_start) * 1e6;
    }
    found->frame = bench_summarize(frames + WARM_UP, SAMPLES).p50;
    found->compose = bench_summarize(composing + WARM_UP, SAMPLES).p50;
    return true;
}

/* Cells are filled and emptied at random. The frame that follows is counted too. */
static bool measure_changes(const trial *run, figures *found) {
    double changes[SAMPLES];
    amc_rng rng = {1};
    bool ran = true;
    for (int i = 0; i < SAMPLES; i++) {
        double start = bench_cpu_time();
        for (uint32_t k = 0; k < CHANGES; k++) {
            amc_cell cell;
            cell.column = amc_rng_int(&rng, 0, SIDES[0] - 1);
            cell.row = amc_rng_int(&rng, 0, SIDES[0] - 1);
            ran &= run->subject->is_grid ? amc_grid_set_cell(run->grid, cell, k % 2)
                                         : amc_tile_layer_set_cell(run->layer, cell, k % 2);
        }
        ran &= amc_frame();
        changes[i] = microseconds_since(start) / CHANGES;
    }
    found->change = bench_summarize(changes, SAMPLES).p50;
    return ran;
}

/* A body that covers the whole map, and touches nothing, has every piece of a grid made. */
static bool measure_visited(const trial *run, figures *found) {
    if (!run->subject->is_grid || run->tiling.columns > LARGEST_VISITED) return true;
    size_t before = amc_profile_memory();
    double side = 2.0 * run->tiling.columns;
    amc_body_desc cover = {AMC_BODY_KINEMATIC, amc_box(side, side), .filter.ignores = UINT32_MAX};
    bool ran =
        amc_body_add(amc_controlee_add(run->world, NULL), &cover).id && amc_frame() && amc_frame();
    found->visited_bytes = found->bytes + (double)amc_profile_memory() - (double)before;
    return ran;
}

static bool open_trial(trial *run) {
    amc_settings settings = {.headless = run->subject->is_grid,
                             .single_thread = true,
                             .clock = AMC_CLOCK_LOCKSTEP,
                             .fps = AMC_FPS_UNCAPPED};
    return amc_open(&(amc_app_desc){.initialize = initialize,
                                    .draw = begin_compose,
                                    .user = run,
                                    .settings = settings}) &&
           amc_frame();
}

static bool measure(const subject *what, int side, SDL_Renderer *sdl, figures *found) {
    trial run = {what, sdl, {side, side}, calloc((size_t)side * (size_t)side, sizeof(uint32_t))};
    bool ran = run.cells;
    for (int i = 0; ran && i < side * side; i++) run.cells[i] = what->value(i % side, i / side);
    if (ran) {
        ran = open_trial(&run) && measure_loading(&run, found) && measure_frames(&run, found) &&
              measure_changes(&run, found) && measure_visited(&run, found);
        ran = amc_close() == 0 && ran;
    }
    free(run.cells);
    return ran;
}

static figures least_of(figures a, figures b) {
    return (figures){fmin(a.frame, b.frame), fmin(a.compose, b.compose),
                     fmin(a.load, b.load),   fmin(a.change, b.change),
                     fmin(a.bytes, b.bytes), fmin(a.visited_bytes, b.visited_bytes)};
}

/* The sizes take turns, and each keeps its least figures, so that a busy spell favours none. */
static bool measure_sizes(const subject *what, SDL_Renderer *sdl, figures least[SIZES]) {
    for (int i = 0; i < REPEATS * SIZES; i++) {
        figures found = {0};
        if (!measure(what, SIDES[i % SIZES], sdl, &found)) return false;
        least[i % SIZES] = i < SIZES ? found : least_of(least[i % SIZES], found);
    }
    return true;
}

static void print_row(const subject *what, int side, figures found) {
    double cells = (double)side * side;
    char compose[16] = "-", visited[16] = "-";
    if (found.visited_bytes > 0)
        snprintf(visited, sizeof visited, "%.1f", found.visited_bytes / cells);
    if (!what->is_grid) snprintf(compose, sizeof compose, "%.1f", found.compose);
    printf("%-20s %6d %10.1f %10s %12.2f %10.3f %11.2f %12s\n", side == SIDES[0] ? what->name : "",
           side, found.frame, compose, found.load * 1e3 / cells, found.change, found.bytes / cells,
           visited);
}

static bool report(const subject *what, SDL_Renderer *sdl) {
    figures found[SIZES] = {0};
    if (!measure_sizes(what, sdl, found)) return false;
    for (int i = 0; i < SIZES; i++) print_row(what, SIDES[i], found[i]);
    const figures *largest = &found[SIZES - 1];
    double ratio = largest->frame / found[0].frame;
    if (!what->is_grid) ratio = fmax(ratio, largest->compose / found[0].compose);
    double bytes = largest->bytes / SIDES[SIZES - 1] / SIDES[SIZES - 1];
    bool met = ratio <= MOST_RATIO && bytes <= MOST_BYTES;
    printf("%-20s largest frame over smallest: %.2f%s\n", "", ratio,
           met ? "" : "; a limit was missed");
    return met;
}

bool bench_tiles(void) {
    static const subject subjects[] = {{"tile layer", any_tile},
                                       {"grid, terrain", terrain, true},
                                       {"grid, checkerboard", checkerboard, true}};
    printf("\nSquare maps: a layer drawn at %d by %d in software, and grids with %d balls\n"
           "The limits are a ratio of %g between frames, and %g bytes to a cell of the largest\n"
           "%-20s %6s %10s %10s %12s %10s %11s %12s\n",
           WIDTH, HEIGHT, BALLS, MOST_RATIO, MOST_BYTES, "", "side", "frame us", "compose us",
           "load ns/cell", "change us", "bytes/cell", "all visited");
    SDL_Surface *canvas =
        SDL_CreateRGBSurfaceWithFormat(0, WIDTH, HEIGHT, 32, SDL_PIXELFORMAT_ARGB8888);
    SDL_Renderer *sdl = canvas ? SDL_CreateSoftwareRenderer(canvas) : NULL;
    bool met = sdl;
    for (size_t i = 0; sdl && i < SDL_arraysize(subjects); i++) met &= report(&subjects[i], sdl);
    if (sdl) SDL_DestroyRenderer(sdl);
    SDL_FreeSurface(canvas);
    return met;
}

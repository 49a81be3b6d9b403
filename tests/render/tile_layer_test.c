#include "stage.h"

#include "renderer.h"
#include "tiles/tile_layer.h"

static const amc_color PURE[] = {PURE_RED, PURE_GREEN, PURE_BLUE, PURE_YELLOW};

/* Seams are looked for in this many views of each map. */
enum { VIEWS = 12 };

/* A unit of these is a pixel of an image. */
static const amc_tiling TILINGS[] = {{1, 1, {16, 16}},
                                     {1, 1, {16, 8}, AMC_ISOMETRIC},
                                     {1, 1, {16, 8}, AMC_STAGGERED_ROWS},
                                     {1, 1, {16, 8}, AMC_STAGGERED_COLUMNS, .stagger_even = true},
                                     {1, 1, {16, 16}, AMC_STAGGERED_ROWS, 8, .stagger_even = true},
                                     {1, 1, {16, 16}, AMC_STAGGERED_COLUMNS, 8}};

static amc_tile_layer add_layer(amc_tile_layer_desc desc) {
    amc_tile_layer layer = amc_tile_layer_add(amc_controlee_add(stage.things, NULL), &desc);
    assert_true(layer.id);
    return layer;
}

/* Loads "colors", whose four frames are one pixel each, of the PURE colours. */
static void load_colors(void) {
    stage_load((amc_texture_desc){"colors", .width = 4, .height = 1, .columns = 4}, PURE);
}

static size_t quads_drawn(void) {
    return amc_renderer_of(amc_current_app())->picture.batch.vertices.count / 6;
}

static void a_textures_frames_are_the_tiles(void **state) {
    (void)state;
    load_colors();
    amc_tile_layer layer = add_layer((amc_tile_layer_desc){
        {3, 2, {10, 20}}, (uint32_t[]){1, 0, 2, 0, 3, AMC_TILE_FLIP_X}, "colors"});
    stage_shoot();
    assert_box(PURE_RED, MIDDLE, MIDDLE, 10, 20);
    assert_box(PURE_GREEN, MIDDLE + 20, MIDDLE, 10, 20);
    assert_box(PURE_BLUE, MIDDLE + 10, MIDDLE + 20, 10, 20);
    assert_int_equal(quads_drawn(), 3);
    assert_int_equal(amc_app_status().draw_calls, 1);

    assert_true(amc_tile_layer_set_cell(layer, (amc_cell){0, 0}, 0));
    assert_true(amc_tile_layer_set_cell(layer, (amc_cell){2, 1}, 4 | AMC_TILE_FLIP_Y));
    stage_shoot();
    assert_int_equal(stage_count(PURE_RED), 0);
    assert_box(PURE_YELLOW, MIDDLE + 20, MIDDLE + 20, 10, 20);
    assert_int_equal(amc_tile_layer_cell(layer, (amc_cell){2, 1}), 4 | AMC_TILE_FLIP_Y);
    assert_int_equal(amc_tile_layer_cell(layer, (amc_cell){-1, 0}), 0);
    assert_int_equal(amc_tile_layer_cell(layer, (amc_cell){0, 2}), 0);
}

static void flags_flip_and_turn_a_tile_in_their_order(void **state) {
    (void)state;
    enum { D = 1, X = 2, Y = 4 };
    /* These are the flag's colours in reading order, for each set of flips. */
    static const int seen[8][4] = {[0] = {0, 1, 2, 3},     [D] = {0, 2, 1, 3},
                                   [X] = {1, 0, 3, 2},     [Y] = {2, 3, 0, 1},
                                   [D | X] = {2, 0, 3, 1}, [D | Y] = {1, 3, 0, 2},
                                   [X | Y] = {3, 2, 1, 0}, [D | X | Y] = {3, 1, 2, 0}};
    stage_load_flag();
    amc_tile_layer layer = add_layer((amc_tile_layer_desc){{1, 1, {40, 20}}, .texture = "flag"});
    for (int flips = 0; flips < 8; flips++) {
        amc_tile_layer_set_cell(layer, (amc_cell){0},
                                1 | (flips & D ? AMC_TILE_FLIP_DIAGONAL : 0) |
                                    (flips & X ? AMC_TILE_FLIP_X : 0) |
                                    (flips & Y ? AMC_TILE_FLIP_Y : 0));
        stage_shoot();
        int width = flips & D ? 10 : 20, height = 30 - width, top = MIDDLE + 20 - 2 * height;
        for (int i = 0; i < 4; i++) {
            int x = MIDDLE + i % 2 * width, y = top + i / 2 * height;
            assert_box(PURE[seen[flips][i]], x, y, width, height);
        }
    }
    for (int sixths = 1; sixths <= 3; sixths++) {
        amc_tile_layer_set_cell(layer, (amc_cell){0},
                                1 | AMC_TILE_FLIP_X | (sixths & 1 ? AMC_TILE_TURN_60 : 0) |
                                    (sixths & 2 ? AMC_TILE_TURN_120 : 0));
        stage_shoot();
        amc_vec2 red = amc_world_to_screen(
            amc_vec2_add(amc_v2(20, -10), amc_vec2_rotate(amc_v2(17, 7), -sixths * AMC_PI / 3)));
        assert_pixel((int)red.x, (int)red.y, PURE_RED);
        assert_near(stage_count(PURE_RED), 200, 8);
    }
}

static void listed_tiles_have_their_own_textures_sizes_and_offsets(void **state) {
    (void)state;
    load_colors();
    stage_load_plain("grey", 3, 3, 0x808080FF);
    const amc_tile tiles[] = {{.frame = 2, .size = {30, 50}},
                              {"grey", .size.y = 4, .offset = {-3, 2}},
                              {"no such texture", .empty = true}};
    add_layer(
        (amc_tile_layer_desc){{5, 1, {10, 10}}, (uint32_t[]){1, 3, 0, 0, 2}, "colors", tiles, 3});
    add_layer((amc_tile_layer_desc){{1, 3, {10, 10}}, (uint32_t[]){0, 0, 1}, .color = PURE_RED});
    stage_shoot();
    assert_box(PURE_BLUE, MIDDLE, MIDDLE - 40, 30, 50);
    assert_box(0x808080FF, MIDDLE + 37, MIDDLE + 4, 10, 4);
    assert_box(PURE_RED, MIDDLE, MIDDLE + 20, 10, 10);
    assert_int_equal(quads_drawn(), 3);
}

static void a_layer_has_a_tint_a_depth_and_parallax(void **state) {
    (void)state;
    load_colors();
    amc_tile_layer_desc desc = {{1, 1, {10, 10}}, (uint32_t[]){4}, "colors"};
    desc.color = 0x00FFFF80;
    desc.layer = 1;
    amc_tile_layer front = add_layer(desc);
    stage_add(amc_v2(0, 0), &(amc_sprite_desc){.size.x = 1e3, .color = PURE_RED});
    stage_shoot();
    assert_pixel(MIDDLE, MIDDLE, 0x7F8000FF);
    amc_tile_layer_set_color(front, 0);
    desc.additive = true;
    amc_controlee light = amc_tile_layer_owner(add_layer(desc));
    amc_camera_set_parallax(1, amc_v2(0.5, 0));
    amc_camera_set_position(amc_v2(40, 40));
    stage_shoot();
    assert_box(0xFF8000FF, MIDDLE - 20, MIDDLE, 10, 10);

    amc_controlee parent = amc_controlee_add(stage.things, NULL);
    amc_controlee_set_parent(light, parent);
    amc_controlee_set_visible(parent, false);
    stage_shoot();
    assert_int_equal(stage_count(PURE_RED), STAGE_SIZE * STAGE_SIZE);
}

typedef struct placed_tile {
    amc_vec2 middle;
    uint32_t value;
} placed_tile;

/* The sprites are sorted by this, in which each sign is that of an order. */
static amc_vec2 order;

static int back_to_front(const void *left, const void *right) {
    amc_vec2 gap =
        amc_vec2_sub(((const placed_tile *)left)->middle, ((const placed_tile *)right)->middle);
    return (gap.y != 0 ? -gap.y * order.y : gap.x * order.x) > 0 ? 1 : -1;
}

/* Adds a sprite for each cell that is not empty, as a child of `owner`. */
static void add_as_sprites(amc_controlee owner, const amc_tile_layer_desc *desc) {
    static placed_tile placed[1024];
    size_t count = 0;
    for (int i = 0; i < desc->tiling.columns * desc->tiling.rows; i++) {
        amc_cell cell = {i % desc->tiling.columns, i / desc->tiling.columns};
        if (desc->cells[i])
            placed[count++] = (placed_tile){amc_cell_center(desc->tiling, cell), desc->cells[i]};
    }
    order = amc_v2(desc->right_to_left ? -1 : 1, desc->bottom_to_top ? -1 : 1);
    qsort(placed, count, sizeof *placed, back_to_front);
    for (size_t i = 0; i < count; i++) {
        const amc_tile *tile = &desc->tiles[placed[i].value - 1];
        amc_vec2 corner =
            amc_vec2_sub(placed[i].middle, amc_vec2_scale(desc->tiling.cell_size, 0.5));
        amc_controlee sprite = stage_add(
            amc_vec2_add(corner, tile->offset),
            &(amc_sprite_desc){"colors", tile->frame, tile->size, {-0.5, -0.5}, desc->color});
        amc_controlee_set_parent(sprite, owner);
    }
}

/* The cells are in patches about a corner where four blocks meet, with empty chunks among them. */
static void scatter(amc_rng *rng, amc_tile_layer_desc *desc) {
    enum { LARGE = 290 };
    static uint32_t cells[LARGE][LARGE];
    memset(cells, 0, sizeof cells);
    for (int patch = 0; patch < 16; patch++) {
        int column = amc_rng_int(rng, 225, LARGE - 7), row = amc_rng_int(rng, 225, LARGE - 7);
        for (int i = 0; i < 49; i++)
            cells[row + i / 7][column + i % 7] = (uint32_t)amc_rng_int(rng, 0, 4);
    }
    desc->tiling.columns = desc->tiling.rows = LARGE;
    desc->cells = &cells[0][0];
}

/* The layer is translucent, so that its tiles are not made to overlap. */
static void it_draws_what_sprites_would_in_any_orientation_order_and_view(void **state) {
    (void)state;
    load_colors();
    const amc_tile tiles[] = {{NULL, 0, {16, 16}},
                              {NULL, 1, {20, 70}},
                              {NULL, 2, {50, 12}, {-30, -9}},
                              {NULL, 3, {25, 25}, {4, -40}}};
    amc_rng rng = {15};
    for (int i = 0; i < 48; i++) {
        amc_tile_layer_desc desc = {TILINGS[i % 6], NULL, "colors", tiles, 4, .color = 0xFFFFFFC0};
        desc.right_to_left = i / 6 & 1;
        desc.bottom_to_top = i / 6 & 2;
        scatter(&rng, &desc);
        amc_tile_layer layer = add_layer(desc);
        amc_controlee owner = amc_tile_layer_owner(layer);
        amc_controlee_set_position(owner, amc_v2(amc_rng_range(&rng, -99, 99), 7));
        amc_controlee_set_scale(owner, amc_v2(i % 5 ? 1.1 : -0.7, i % 7 ? 0.9 : -1.2));
        amc_controlee_set_angle(owner, i < 24 ? 0 : amc_rng_range(&rng, -3, 3));
        amc_controlee aim = amc_controlee_add(
            stage.things,
            &(amc_controlee_desc){.position = amc_cell_center(desc.tiling, (amc_cell){256, 256})});
        amc_controlee_set_parent(aim, owner);
        amc_camera_set_position(amc_controlee_world_transform(aim).position);
        amc_camera_set_zoom(amc_rng_range(&rng, 0.25, 0.6));
        amc_camera_set_angle(i < 12 ? 0 : amc_rng_range(&rng, -3, 3));
        stage_shoot();
        static shot of_tiles;
        of_tiles = stage.seen;
        assert_in_range(stage_count(AMC_BLACK), 1, STAGE_SIZE * STAGE_SIZE - 500);

        amc_tile_layer_remove(layer);
        add_as_sprites(owner, &desc);
        stage_shoot();
        assert_in_range(stage_differences(&of_tiles, 0), 0, 2);
        amc_controlee_remove(owner);
        run_frames(1);
    }
}

/* Loads a sheet of 3 by 3 red frames, but for the middle one, which is green where its cell is. */
static void load_cell_shape(amc_tiling tiling, bool nearest) {
    static amc_color colors[48 * 48];
    int width = (int)tiling.cell_size.x, height = (int)tiling.cell_size.y;
    amc_vec2 middle = amc_cell_center(tiling, (amc_cell){2, 2});
    for (int y = 0; y < 3 * height; y++) {
        for (int x = 0; x < 3 * width; x++) {
            amc_cell cell = amc_cell_at(tiling, amc_v2(middle.x + x + 0.5 - 1.5 * width,
                                                       middle.y - y - 0.5 + 1.5 * height));
            amc_color own = cell.column == 2 && cell.row == 2 ? PURE_GREEN : 0;
            colors[y * 3 * width + x] = x / width == 1 && y / height == 1 ? own : PURE_RED;
        }
    }
    stage_load((amc_texture_desc){"shape", NULL, NULL, 3 * width, 3 * height, 3, 3, nearest},
               colors);
}

/* Adds a map of the green frame, with the camera at its middle. */
static amc_tile_layer add_green_map(amc_tiling tiling, amc_color color) {
    enum { GREEN_SIDE = 48 };
    static uint32_t cells[GREEN_SIDE * GREEN_SIDE];
    for (uint32_t i = 0; i < AMC_COUNT_OF(cells); i++)
        cells[i] = 5 | (i * 2654435769u & (AMC_TILE_FLIP_X | AMC_TILE_FLIP_Y));
    tiling.columns = tiling.rows = GREEN_SIDE;
    amc_camera_set_position(amc_cell_center(tiling, (amc_cell){GREEN_SIDE / 2, GREEN_SIDE / 2}));
    return add_layer((amc_tile_layer_desc){tiling, cells, "shape", .color = color});
}

/* Checks the pixels that are less than 60 units from the middle, which a green map covers. */
static void check_all_green(amc_color green, int tolerance) {
    int reach = (int)fmin(60 * amc_camera_zoom(), MIDDLE);
    for (int y = MIDDLE - reach; y < MIDDLE + reach; y++) {
        for (int x = MIDDLE - reach; x < MIDDLE + reach; x++) {
            if (stage.seen.rows[y][x] == green) continue;
            assert_pixel(x, y, stage.seen.rows[y][x] & 0x00FF00FF);
            check_color(stage.seen.rows[y][x], green, tolerance, __FILE__, __LINE__);
        }
    }
}

/* The first zooms put the middles of pixels exactly on the edges of texels and tiles. */
static void check_many_views(amc_controlee owner, amc_color green, int tolerance) {
    static const double round_zooms[] = {0.5, 1, 1.5, 2.5};
    amc_rng rng = {owner.id};
    for (int i = 0; i < VIEWS; i++) {
        amc_camera_set_zoom(i < 4 ? round_zooms[i] : pow(2, amc_rng_range(&rng, -4, 5)));
        amc_camera_set_angle(i < 4 || i % 2 ? 0 : amc_rng_range(&rng, -3, 3));
        amc_controlee_set_position(
            owner, i < 4 ? amc_v2(i % 2 * 0.5, i % 2 * 0.5)
                         : amc_v2(amc_rng_range(&rng, -8, 8), amc_rng_range(&rng, -8, 8)));
        stage_shoot();
        check_all_green(green, tolerance);
    }
    amc_controlee_remove(owner);
}

/* The layer is translucent, so that an overlap shows as well as a gap. */
static void rectangles_neither_part_nor_overlap_nor_bleed(void **state) {
    (void)state;
    for (int i = 0; i < 4; i++) {
        assert_true(
            stage_open_with((amc_renderer_desc){.snap_to_pixels = i & 2}, (amc_settings){0}));
        load_cell_shape(TILINGS[0], i & 1);
        check_many_views(amc_tile_layer_owner(add_green_map(TILINGS[0], 0xFFFFFF80)), 0x008000FF,
                         1);
        assert_int_equal(amc_close(), 0);
    }
}

static void diamonds_and_hexagons_neither_part_nor_bleed(void **state) {
    (void)state;
    for (int i = 2; i < 12; i++) {
        bool nearest = i & 1;
        load_cell_shape(TILINGS[i / 2], nearest);
        check_many_views(amc_tile_layer_owner(add_green_map(TILINGS[i / 2], 0)), PURE_GREEN,
                         nearest ? 0 : 6);
    }
}

static void a_hard_diamond_between_pixels_keeps_its_size(void **state) {
    (void)state;
    stage_load_flag();
    amc_tile_layer layer =
        add_layer((amc_tile_layer_desc){{1, 1, {2, 2}, AMC_ISOMETRIC}, (uint32_t[]){1}, "flag"});
    amc_controlee_set_position(amc_tile_layer_owner(layer), amc_v2(0.5, -0.5));
    stage_shoot();
    for (int i = 0; i < 4; i++) assert_box(PURE[i], MIDDLE + i % 2, MIDDLE + (i >= 2), 1, 1);
}

static void snapped_tiles_have_their_edges_between_virtual_pixels(void **state) {
    (void)state;
    amc_renderer_desc desc = {
        .virtual_width = 50, .virtual_height = 50, .whole_scale = true, .snap_to_pixels = true};
    assert_true(stage_open_with(desc, (amc_settings){0}));
    load_colors();
    amc_tile_layer layer =
        add_layer((amc_tile_layer_desc){{2, 1, {2.4, 2.4}}, (uint32_t[]){1, 2}, "colors"});
    amc_controlee_set_position(amc_tile_layer_owner(layer), amc_v2(0.3, -0.7));
    stage_shoot();
    assert_box(PURE_RED, MIDDLE, MIDDLE + 4, 8, 8);
    assert_box(PURE_GREEN, MIDDLE + 8, MIDDLE + 4, 12, 8);
}

static void a_map_repeats_along_the_axes_that_are_set(void **state) {
    (void)state;
    load_colors();
    amc_tile_layer_desc desc = {
        {2, 2, {50, 50}}, (uint32_t[]){1, 2, 3, 0}, "colors", .repeat_x = true};
    amc_tile_layer band = add_layer(desc);
    amc_camera_set_position(amc_v2(-1e8 + 10, 0));
    stage_shoot();
    assert_box(PURE_RED, 0, MIDDLE, 200, 50);
    assert_box(PURE_GREEN, 40, MIDDLE, 150, 50);
    assert_int_equal(stage_count(PURE_BLUE), 100 * 50);

    amc_tile_layer_remove(band);
    desc.repeat_y = true;
    add_layer(desc);
    amc_camera_set_position(amc_v2(1e8, 1e8 + 10));
    stage_shoot();
    assert_box(PURE_GREEN, 50, 10, 150, 150);
    amc_camera_set_zoom(AMC_MIN_ZOOM);
    stage_shoot();
    assert_int_equal(stage_count(PURE_RED), STAGE_SIZE * STAGE_SIZE);
}

static void animated_tiles_advance_with_their_controlees_updates(void **state) {
    (void)state;
    load_colors();
    stage_load_plain("white", 1, 1, AMC_WHITE);
    const amc_keyframe keyframes[] = {{NULL, 1, 2 / 60.0}, {"white", 0, 1 / 60.0}};
    const amc_tile tile = {"colors", .keyframes = keyframes, .keyframe_count = 2};
    add_layer((amc_tile_layer_desc){{1, 1}, (uint32_t[]){1}, .tiles = &tile, .tile_count = 1});
    for (int frame = 0; frame < 7; frame++) {
        stage_shoot();
        assert_pixel(MIDDLE, MIDDLE, frame % 3 < 2 ? PURE_GREEN : AMC_WHITE);
        run_frames(1);
    }
    amc_manager_set_paused(stage.things, true);
    run_frames(1);
    stage_shoot();
    assert_pixel(MIDDLE, MIDDLE, PURE_GREEN);
}

static void shared_tiles_outlast_their_first_layer_and_follow_their_texture(void **state) {
    (void)state;
    load_colors();
    amc_tile_layer first =
        add_layer((amc_tile_layer_desc){{1, 1}, NULL, "colors", &(amc_tile){.frame = 2}, 1});
    amc_controlee owner = amc_tile_layer_owner(first);
    amc_tile_layer second = amc_tile_layer_add(
        owner, &(amc_tile_layer_desc){{1, 1, {10, 5}}, (uint32_t[]){1}, .tiles_of = first});
    assert_int_equal(amc_tile_layer_of(owner).id, first.id);
    assert_near(amc_tile_layer_tiling(first).cell_size.y, 1, 0);
    assert_true(amc_tile_layer_remove(first));
    assert_int_equal(amc_tile_layer_of(owner).id, second.id);
    run_frames(1);
    assert_true(amc_tile_layer_is_alive(second) && !amc_tile_layer_is_alive(first));
    stage_shoot();
    assert_box(PURE_BLUE, MIDDLE, MIDDLE, 10, 5);

    amc_texture_unload("colors");
    stage_shoot();
    assert_int_equal(quads_drawn(), 0);
    stage_load_plain("colors", 2, 2, AMC_WHITE);
    stage_shoot();
    assert_int_equal(quads_drawn(), 0);
    load_colors();
    stage_shoot();
    assert_box(PURE_BLUE, MIDDLE, MIDDLE, 10, 5);
}

static void far_out_a_coarse_map_keeps_the_look_and_bounds_the_cost(void **state) {
    (void)state;
    enum { LARGE = 1024 };
    static uint32_t cells[LARGE * LARGE];
    for (int i = 0; i < LARGE * LARGE; i++) cells[i] = i < LARGE * LARGE / 2 ? 1 : 2;
    cells[0] = 3;
    /* The first two tiles are twice as tall as their cells, and clear in their upper halves. */
    stage_load((amc_texture_desc){"tall", .width = 2, .height = 2, .columns = 2, .nearest = true},
               (amc_color[]){0, 0, PURE_RED, PURE_GREEN});
    const amc_tile tiles[] = {{"tall", 0, {1, 2}}, {"tall", 1, {1, 2}}, {.size = {80, 80}}};
    add_layer((amc_tile_layer_desc){{LARGE, LARGE}, cells, NULL, tiles, 3});
    amc_camera_set_position(amc_v2(LARGE / 2.0, -LARGE / 2.0));
    amc_camera_set_zoom(0.125);
    stage_shoot();
    assert_box(PURE_RED, MIDDLE - 64, MIDDLE - 64, 128, 64);
    assert_box(PURE_GREEN, MIDDLE - 64, MIDDLE, 128, 64);
    assert_int_equal(stage_count(PURE_GREEN), 128 * 64);
    assert_box(AMC_WHITE, MIDDLE - 64, MIDDLE - 74, 10, 10);
    assert_in_range(quads_drawn(), 32 * 32, 512 * 512);

    amc_camera_set_zoom(10);
    stage_shoot();
    assert_int_equal(quads_drawn(), 20 * 21);
}

static void a_sparse_map_is_exact_far_out_and_keeps_only_what_is_filled(void **state) {
    (void)state;
    amc_tile_layer layer = add_layer((amc_tile_layer_desc){
        {8192, 8192}, .tiles = &(amc_tile){.size = {100, 100}}, .tile_count = 1});
    const amc_sparse_array *cells =
        &((amc_tile_layer_data *)amc_control_data((amc_control){layer.id}))->cells;
    amc_tile_layer_set_cell(layer, (amc_cell){7001, 5099}, 1);
    amc_tile_layer_set_cell(layer, (amc_cell){7002, 5099}, 1);
    amc_tile_layer_set_cell(layer, (amc_cell){7002, 5099}, 0);
    assert_int_equal(cells->leaf_count, 1);
    amc_camera_set_zoom(0.01);
    stage_shoot();
    assert_box(AMC_WHITE, MIDDLE + 70, MIDDLE + 50, 1, 1);
    amc_tile_layer_set_cell(layer, (amc_cell){7001, 5099}, 0);
    assert_null(*amc_branch_at(cells, (amc_cell){7001, 5099}));
}

static void a_layer_at_any_scale_draws_within_bounds(void **state) {
    (void)state;
    static const double scales[] = {0, 1e-300, 1e-9, -1, 1e9};
    amc_controlee owner = amc_tile_layer_owner(add_layer((amc_tile_layer_desc){
        {1, 1, {8, 8}}, (uint32_t[]){1}, .repeat_x = true, .repeat_y = true}));
    for (size_t i = 0; i < 25; i++) {
        assert_true(amc_controlee_set_scale(owner, amc_v2(scales[i % 5], scales[i / 5])));
        stage_shoot();
        assert_in_range(quads_drawn(), 0, 512 * 512);
    }
}

#define assert_not_added(part, ...) \
    assert_refused(amc_tile_layer_add(owner, &(amc_tile_layer_desc){__VA_ARGS__}).id, part)
#define assert_bad_tile(part, ...) \
    assert_not_added(part, {1, 1}, NULL, "colors", (amc_tile[]){{0}, {__VA_ARGS__}}, 2)

static void a_bad_call_is_refused_and_changes_nothing(void **state) {
    (void)state;
    load_colors();
    amc_tile_layer layer = add_layer((amc_tile_layer_desc){{2, 1}, (uint32_t[]){1, 2}, "colors"});
    amc_controlee owner = amc_controlee_add(stage.things, NULL);
    assert_refused(amc_tile_layer_add(owner, NULL).id, "desc is null");
    assert_not_added("tiling.rows is 0", {1, 0});
    assert_not_added("no texture has the id \"grass\"", {1, 1}, NULL, "grass");
    assert_not_added("cell (1, 0) names tile 5; there are 4", {2, 1}, (uint32_t[]){4, 5}, "colors");
    assert_not_added("tiles is null", {1, 1}, .tile_count = 1);
    assert_not_added("tile_count", {1, 1}, .tiles = &(amc_tile){0}, .tile_count = SIZE_MAX);
    assert_not_added("layer is", {1, 1}, .layer = AMC_MAX_LAYER + 1);
    assert_not_added("orthogonal", TILINGS[1], .repeat_y = true);
    assert_not_added("tile 1 reaches 39.5 cells", {1, 1}, (uint32_t[]){1}, NULL,
                     &(amc_tile){.size.y = 40}, 1, .repeat_y = true);
    assert_not_added("tiles_of is in place", {1, 1}, NULL, "colors", .tiles_of = layer);
    assert_not_added("tile layer", {1, 1}, .tiles_of = {owner.id});
    assert_bad_tile("frame is 4", .frame = 4);
    assert_bad_tile("size.y is -1", .size.y = -1);
    assert_bad_tile("offset", .offset.x = (double)NAN);
    assert_bad_tile("keyframes is null", .keyframe_count = 1);
    assert_bad_tile("seconds is 0", .keyframes = &(amc_keyframe){0}, .keyframe_count = 1);
    assert_int_equal(amc_tile_layer_of(owner).id, 0);

    assert_refused(amc_tile_layer_set_cell(layer, (amc_cell){2, 0}, 1), "no cell (2, 0)");
    assert_refused(amc_tile_layer_set_cell(layer, (amc_cell){1, 0}, 5), "names tile 5");
    assert_int_equal(amc_tile_layer_cell(layer, (amc_cell){1, 0}), 2);
    amc_tile_layer_remove(layer);
    run_frames(1);
    assert_refused(amc_tile_layer_set_color(layer, 0), "tile layer");
}

static void a_colour_key_is_transparent_and_leaves_no_fringe(void **state) {
    (void)state;
    stage_load((amc_texture_desc){"keyed", .width = 3, .height = 1, .color_key = PURE_RED},
               (amc_color[]){PURE_GREEN, PURE_RED, PURE_GREEN});
    add_layer((amc_tile_layer_desc){{1, 1, {33, 10}}, (uint32_t[]){1}, "keyed"});
    stage_shoot();
    assert_pixel(MIDDLE + 16, MIDDLE, AMC_BLACK);
    assert_near(stage_ink(0), 0, 0);
    assert_near(stage_ink(1), 220, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(a_textures_frames_are_the_tiles),
        stage_test(flags_flip_and_turn_a_tile_in_their_order),
        stage_test(listed_tiles_have_their_own_textures_sizes_and_offsets),
        stage_test(a_layer_has_a_tint_a_depth_and_parallax),
        stage_test(it_draws_what_sprites_would_in_any_orientation_order_and_view),
        app_test(snapped_tiles_have_their_edges_between_virtual_pixels),
        stage_test(a_map_repeats_along_the_axes_that_are_set),
        stage_test(animated_tiles_advance_with_their_controlees_updates),
        stage_test(shared_tiles_outlast_their_first_layer_and_follow_their_texture),
        stage_test(far_out_a_coarse_map_keeps_the_look_and_bounds_the_cost),
        stage_test(a_sparse_map_is_exact_far_out_and_keeps_only_what_is_filled),
        stage_test(a_layer_at_any_scale_draws_within_bounds),
        stage_test(a_bad_call_is_refused_and_changes_nothing),
        stage_test(a_colour_key_is_transparent_and_leaves_no_fringe),
    };
    const struct CMUnitTest seams[] = {
        app_test(rectangles_neither_part_nor_overlap_nor_bleed),
        stage_test(diamonds_and_hexagons_neither_part_nor_bleed),
        stage_test(a_hard_diamond_between_pixels_keeps_its_size),
    };
    return run_in_software(tests) + run_on_both_renderers(seams);
}

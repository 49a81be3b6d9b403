/* The field: its hedge, ponds and flowers, and the bushes whose berries limit how many rabbits can
 * live. */
#include "meadow.h"

/* The field is a grid of square plots, most of which hold a bush. PLOT is the side of one, and
 * lengths are in world units. */
static const double PLOT = 3, POND_RADIUS = 1.9, PLOTS_PER_CREATURE = 0.8;
static const double BUSH_SHARE = 0.8, SECONDS_PER_BERRY = 9;

static const amc_vec2 ON_ITS_FOOT = {0, -0.4};

typedef struct bush {
    int berries;
    /* This is how far the next berry has grown, from 0 to 1. */
    double growth;
} bush;

static amc_manager land;

int land_layer_at(double y) {
    return (int)(-9000 * fmin(fmax(y / (world.corner.y + 2 * PLOT), -1), 1));
}

amc_vec2 land_random_spot(void) {
    double x = amc_random(-1, 1) * (world.corner.x - 0.6);
    return amc_v2(x, amc_random(-1, 1) * (world.corner.y - 0.6));
}

static amc_controlee place(amc_vec2 position, const amc_sprite_desc *look) {
    amc_controlee thing = amc_controlee_add(land, &(amc_controlee_desc){.position = position});
    amc_sprite_add(thing, look);
    return thing;
}

static amc_vec2 jitter(amc_vec2 point, double reach) {
    point.x += amc_random(-reach, reach);
    point.y += amc_random(-reach, reach);
    return point;
}

static void add_shadow(amc_controlee thing, double width) {
    amc_sprite_add(thing, &(amc_sprite_desc){.texture = "spot",
                                             .size = {width, 0.45 * width},
                                             .color = 0x1E4A2878,
                                             .layer = SHADOW_LAYER});
}

static amc_filter bush_filter(int berries) {
    return (amc_filter){.categories = berries ? RIPE_BUSH : BARE_BUSH};
}

/* Adds berries to a bush, or takes them if `count` is negative. Only a bush with berries is in the
 * collision category that hungry rabbits look for. */
static void add_berries(amc_controlee owner, int count) {
    bush *self = amc_controlee_data(owner);
    if (!self->berries || self->berries + count == 0)
        amc_body_set_filter(amc_body_of(owner), bush_filter(self->berries + count));
    self->berries += count;
    world.berries += count;
    amc_sprite_set_texture(amc_sprite_of(owner), "bush", self->berries);
}

bool bush_take_berry(amc_controlee owner) {
    const bush *self = amc_controlee_data(owner);
    if (!self->berries) return false;
    add_berries(owner, -1);
    return true;
}

static void ripen(amc_control control, double dt) {
    amc_controlee owner = amc_control_owner(control);
    bush *self = amc_controlee_data(owner);
    for (self->growth += dt / SECONDS_PER_BERRY; self->growth >= 1; self->growth--) {
        if (self->berries < MOST_BERRIES) add_berries(owner, 1);
    }
}

static void add_bush(amc_vec2 position) {
    amc_controlee owner = amc_controlee_add(
        land, &(amc_controlee_desc){.position = position,
                                    .data = AMC_COPY(bush, .growth = amc_random(0, 1))});
    amc_shape reach = amc_circle(0.45);
    reach.sensor = true;
    amc_body_add(
        owner, &(amc_body_desc){.type = AMC_BODY_STATIC, .shape = reach, .filter = bush_filter(0)});
    amc_sprite_add(owner, &(amc_sprite_desc){.texture = "bush",
                                             .size.x = 1.35,
                                             .pivot = {0, -0.33},
                                             .layer = land_layer_at(position.y)});
    add_shadow(owner, 1.9);
    amc_control_add(owner, &(amc_control_desc){.name = "ripen", .update = ripen});
    add_berries(owner, amc_random_int(1, MOST_BERRIES));
}

static void add_pond(amc_vec2 position) {
    static const struct {
        double radius;
        amc_color color;
    } rings[] = {{1.08, 0xD9D29AFF}, {0.96, 0x9BDCEBFF}, {0.88, 0x6CC3E6FF}, {0.6, 0x5FB6E2FF}};
    amc_controlee pond = amc_controlee_add(land, &(amc_controlee_desc){.position = position});
    amc_body_add(pond, &(amc_body_desc){.type = AMC_BODY_STATIC,
                                        .shape = amc_segment(amc_v2(-0.6, 0), amc_v2(0.6, 0),
                                                             POND_RADIUS - 0.45)});
    for (size_t i = 0; i < sizeof rings / sizeof *rings; i++) {
        amc_vec2 size = amc_vec2_scale(amc_v2(2, 1.45), POND_RADIUS * rings[i].radius);
        amc_sprite_add(
            pond, &(amc_sprite_desc){
                      .size = size, .color = rings[i].color, .layer = POND_LAYER, .round = true});
    }
    for (int i = 0; i < 3; i++) {
        amc_vec2 offset = {0.95 * cos(2.2 * i + 0.5), 0.6 * sin(2.2 * i + 0.5)};
        place(amc_vec2_add(position, offset),
              &(amc_sprite_desc){
                  .texture = "decor", .frame = LILY, .size.x = 0.55, .layer = POND_LAYER});
    }
}

static void fill_plot(amc_vec2 center) {
    amc_color color = amc_random_int(0, 1) ? 0xC4E68278 : 0x4FA05560;
    place(jitter(center, PLOT / 2), &(amc_sprite_desc){.texture = "spot",
                                                       .size = {1.4 * PLOT, 0.9 * PLOT},
                                                       .color = color,
                                                       .layer = PATCH_LAYER});
    for (int i = 0; i < 6; i++) {
        int frame = i < 4 ? i % 2 : amc_random_int(DAISY, PEBBLE);
        place(jitter(center, PLOT / 2), &(amc_sprite_desc){.texture = "decor",
                                                           .frame = frame,
                                                           .size.x = 0.48,
                                                           .pivot = ON_ITS_FOOT,
                                                           .layer = DECOR_LAYER});
    }
}

static void add_tree(amc_vec2 position) {
    position = jitter(position, 0.3);
    amc_sprite_desc look = {.texture = "tree",
                            .frame = amc_random_int(0, 1),
                            .pivot = ON_ITS_FOOT,
                            .layer = land_layer_at(position.y)};
    look.size.x = amc_random(2.6, 3.3);
    add_shadow(place(position, &look), 3.4);
}

static void add_hedge(int columns, int rows) {
    amc_vec2 c = world.corner;
    amc_vec2 fence[] = {{-c.x, -c.y}, {c.x, -c.y}, {c.x, c.y}, {-c.x, c.y}, {-c.x, -c.y}};
    amc_body_add(amc_controlee_add(land, NULL),
                 &(amc_body_desc){.type = AMC_BODY_STATIC, .shape = amc_chain(fence, 5, 0.2)});
    for (int i = -1; i <= columns * 3 / 2 + 1; i++) {
        add_tree(amc_v2(i * PLOT * 2 / 3 - c.x, c.y + 0.3));
        add_tree(amc_v2(i * PLOT * 2 / 3 - c.x, -c.y - 2.3));
    }
    for (int i = 0; i <= rows * 2; i++) {
        add_tree(amc_v2(-c.x - 1.3, i * PLOT / 2 - c.y - 1));
        add_tree(amc_v2(c.x + 1.3, i * PLOT / 2 - c.y - 1));
    }
}

void land_add(int creatures) {
    int rows = (int)fmax(round(sqrt(creatures * PLOTS_PER_CREATURE / 1.6)), 2);
    int columns = (int)fmax(round(creatures * PLOTS_PER_CREATURE / rows), 3);
    world.corner = amc_v2(columns * PLOT / 2, rows * PLOT / 2);
    land = amc_manager_add(&(amc_manager_desc){.id = "Land"});
    add_hedge(columns, rows);

    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            amc_vec2 center =
                amc_vec2_sub(amc_v2((column + 0.5) * PLOT, (row + 0.5) * PLOT), world.corner);
            fill_plot(center);
            /* A pond lies between two plots, which then have no bush. */
            int beside_pond = row % 6 == 1 && row + 1 < rows ? (column + row) % 11 - 6 : -1;
            if (beside_pond == 0 && column + 1 < columns)
                add_pond(amc_v2(center.x + PLOT / 2, center.y));
            if (beside_pond != 0 && beside_pond != 1 && amc_random(0, 1) < BUSH_SHARE)
                add_bush(jitter(center, 0.7));
        }
    }
}

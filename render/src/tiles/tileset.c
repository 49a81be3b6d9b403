#include "tiles/tileset.h"

#include "batch/turn.h"

static bool check_tile(const char *function, const amc_tile *tile) {
    return amc_check_range(function, "a tile's size.x", tile->size.x, 0, AMC_MAX_COORDINATE) &&
           amc_check_range(function, "a tile's size.y", tile->size.y, 0, AMC_MAX_COORDINATE) &&
           amc_check_vector(function, "a tile's offset", tile->offset, AMC_MAX_COORDINATE) &&
           (!(tile->keyframes || tile->keyframe_count) ||
            amc_check_keyframes(function, tile->keyframes, tile->keyframe_count));
}

/* Checks all of the listed tiles but their textures, and counts the steps that they need. */
static bool check_tiles(const char *function, const amc_tile_layer_desc *desc, size_t *steps) {
    if (!amc_check_range(function, "tile_count", (double)desc->tile_count, 1, AMC_MAX_TILES))
        return false;
    size_t keyframes = 0;
    for (const amc_tile *tile = desc->tiles; tile < desc->tiles + desc->tile_count; tile++) {
        if (tile->empty) continue;
        if (!check_tile(function, tile)) return false;
        keyframes += tile->keyframe_count;
        if (!amc_check_size(function, "the number of keyframes in all", keyframes, AMC_MAX_TILES))
            return false;
        *steps += SDL_max(tile->keyframe_count, 1);
    }
    return true;
}

/* Appends a step that shows a frame of the texture with that id, or else of the set's own. */
static bool add_step(const char *function, amc_tileset *set, const amc_textures *textures,
                     const char *id, int frame, double end) {
    amc_texture *texture = id ? amc_texture_get(function, textures, id, frame) : set->texture;
    if (id ? !texture : !amc_texture_check_frame(function, texture, frame)) return false;
    set->steps[set->step_count++] = (amc_animation_step){amc_texture_retain(texture), frame, end};
    return true;
}

static bool add_steps(const char *function, amc_tileset *set, const amc_textures *textures,
                      const amc_tile *tile) {
    if (!tile->keyframes) return add_step(function, set, textures, tile->texture, tile->frame, 0);
    double end = 0;
    for (size_t i = 0; i < tile->keyframe_count; i++) {
        const amc_keyframe *keyframe = &tile->keyframes[i];
        const char *id = keyframe->texture ? keyframe->texture : tile->texture;
        end += keyframe->seconds;
        if (!amc_check_keyframe_time(function, keyframe) ||
            !add_step(function, set, textures, id, keyframe->frame, end))
            return false;
    }
    return true;
}

static bool list_tiles(const char *function, amc_tileset *set, const amc_textures *textures,
                       const amc_tile_layer_desc *desc) {
    size_t steps = 0;
    if (!amc_check_given(function, "tiles", desc->tiles) || !check_tiles(function, desc, &steps))
        return false;
    set->count = (uint32_t)desc->tile_count;
    set->tiles = amc_allocate_resource(textures->heap, set->count * sizeof *set->tiles, NULL);
    set->steps =
        amc_allocate_resource(textures->heap, SDL_max(steps, 1) * sizeof *set->steps, NULL);
    if (!set->tiles || !set->steps) return amc_out_of_memory(function);
    for (uint32_t i = 0; i < set->count; i++) {
        const amc_tile *tile = &desc->tiles[i];
        if (tile->empty) continue;
        uint32_t first = set->step_count;
        if (!add_steps(function, set, textures, tile)) return false;
        set->tiles[i] = (amc_tile_entry){tile->size, tile->offset, first, set->step_count - first};
        set->animated |= tile->keyframe_count > 1;
    }
    return true;
}

amc_tileset *amc_tileset_create(const char *function, const amc_textures *textures,
                                const amc_tile_layer_desc *desc) {
    amc_texture *texture =
        desc->texture ? amc_texture_get(function, textures, desc->texture, 0) : NULL;
    if (desc->texture && !texture) return NULL;
    amc_tileset *set = amc_allocate(textures->heap, sizeof *set);
    if (!set) {
        amc_out_of_memory(function);
        return NULL;
    }
    *set = (amc_tileset){.references = 1,
                         .count = texture ? (uint32_t)texture->frame_count : 1,
                         .texture = amc_texture_retain(texture)};
    if (!(desc->tiles || desc->tile_count) || list_tiles(function, set, textures, desc)) return set;
    amc_tileset_release(set);
    return NULL;
}

void amc_tileset_release(amc_tileset *set) {
    if (!set || --set->references) return;
    for (uint32_t i = 0; i < set->step_count; i++) amc_texture_release(set->steps[i].texture);
    amc_texture_release(set->texture);
    amc_free(set->steps);
    amc_free(set->tiles);
    amc_free(set);
}

static uint32_t index_of(const amc_tileset *set, uint32_t value) {
    uint32_t index = amc_tile_number(value) - 1;
    AMC_ASSERT(index < set->count);
    (void)set;
    return index;
}

bool amc_tileset_step(const amc_tileset *set, uint32_t value, double time,
                      amc_animation_step *step) {
    uint32_t index = index_of(set, value);
    if (!set->tiles) {
        *step = (amc_animation_step){set->texture, (int)index};
        return true;
    }
    uint32_t count = set->tiles[index].step_count;
    if (!count) return false;
    const amc_animation_step *steps = &set->steps[set->tiles[index].first_step];
    *step = count == 1 ? *steps : *amc_step_at(steps, count, fmod(time, steps[count - 1].end));
    return true;
}

/* Returns a value's turn, which is clockwise. */
static amc_turn turn_of(uint32_t value) {
    const double sine_60 = 0.86602540378443865;
    if (!(value & AMC_TILE_TURN_120)) return (amc_turn){0.5, -sine_60};
    return value & AMC_TILE_TURN_60 ? (amc_turn){-1, 0} : (amc_turn){-0.5, -sine_60};
}

/* A side that equals the cell's comes out as exactly 1, so neighbours get the very same corners. */
void amc_tileset_corners(const amc_tileset *set, uint32_t value, amc_vec2 cell_size,
                         amc_vec2 corners[4]) {
    amc_tile_entry tile = set->tiles ? set->tiles[index_of(set, value)] : (amc_tile_entry){0};
    amc_vec2 size = {tile.size.x > 0 ? tile.size.x : cell_size.x,
                     tile.size.y > 0 ? tile.size.y : cell_size.y};
    bool diagonal = value & AMC_TILE_FLIP_DIAGONAL;
    if (diagonal) size = amc_v2(size.y, size.x);
    amc_vec2 middle = {(size.x / cell_size.x - 1) / 2 + tile.offset.x / cell_size.x,
                       (size.y / cell_size.y - 1) / 2 + tile.offset.y / cell_size.y};

    static const amc_vec2 unflipped[4] = {{-0.5, 0.5}, {0.5, 0.5}, {0.5, -0.5}, {-0.5, -0.5}};
    for (int i = 0; i < 4; i++) {
        amc_vec2 at = diagonal ? amc_v2(-unflipped[i].y, -unflipped[i].x) : unflipped[i];
        at.x *= value & AMC_TILE_FLIP_X ? -size.x : size.x;
        at.y *= value & AMC_TILE_FLIP_Y ? -size.y : size.y;
        if (value & (AMC_TILE_TURN_60 | AMC_TILE_TURN_120))
            at = amc_turn_vector(turn_of(value), at);
        corners[i] = amc_v2(middle.x + at.x / cell_size.x, middle.y + at.y / cell_size.y);
    }
}

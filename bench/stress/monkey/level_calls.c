/* The monkey's calls on amc::level, where that is built. */
#include "monkey.h"

#ifdef AMC_HAVE_LEVEL
#include "platform/paths.h"

#include <amc/level.h>

/* Its layers, objects, classes and properties share four names, so that most lookups find one. */
static const char MAP[] =
    "<map orientation='orthogonal' width='4' height='2' tilewidth='2' tileheight='2'>"
    "<properties><property name='a' type='int' value='3'/><property name='b' type='list'>"
    "<item type='object' value='1'/><item type='color' value='#102030'/></property></properties>"
    "<tileset firstgid='1' tilewidth='2' tileheight='2' tilecount='4' columns='2'>"
    "<image source='round.bmp' width='4' height='4'/>"
    "<tile id='0' class='a'><objectgroup><object width='2' height='2'/></objectgroup></tile>"
    "<tile id='1' class='b'><properties><property name='one_way' type='bool' value='true'/>"
    "<property name='a' type='file' value='x'/></properties></tile>"
    "<tile id='2'><objectgroup><object><polygon points='0,0 1,1 2,0 2,2 0,2'/></object>"
    "</objectgroup></tile></tileset>"
    "<layer name='a' width='4' height='2'><data encoding='csv'>0,2,3,4,1,1,1,1</data></layer>"
    "<layer name='b' width='4' height='2' parallaxx='2'>"
    "<data encoding='csv'>0,0,0,0,4,4,4,4</data></layer>"
    "<objectgroup><object id='1' name='c' class='a' gid='3' y='-2'><properties>"
    "<property name='body' value='dynamic'/><property name='a' type='object' value='2'/>"
    "<property name='b' type='bool' value='true'/></properties></object>"
    "<object id='2' name='0' class='b' gid='3' x='-4' rotation='30'/></objectgroup></map>";

static const unsigned char SHEET[54 + 4 * 4 * 3] = {
    'B', 'M', sizeof SHEET, [10] = 54, [14] = 40, [18] = 4, [22] = 4, [26] = 1, [28] = 24};

/* These are set before a round starts its threads. */
static const char *map_path, *sheet_path;

static void save(const char *path, const void *bytes, size_t size) {
    FILE *file = bench_open_file(path, "wb");
    CHECK(file && fwrite(bytes, size, 1, file) == 1 && fclose(file) == 0, "cannot write %s", path);
}

void prepare_levels(const stress_round *round) {
    map_path = round->map;
    sheet_path = round->sheet;
    save(map_path, MAP, sizeof MAP - 1);
    save(sheet_path, SHEET, sizeof SHEET);
}

static const char *any_word(monkey *m) {
    static const char *const words[] = {"a", "a", "b", "c", "0"};
    return odds_of(m, 100) ? any_name(m) : ONE_OF(&m->rng, words);
}

static void meet_object(const amc_level_object *object, void *user) {
    monkey *m = user;
    m->level = amc_controlee_manager(object->controlee);
    remember(m, CONTROLEES, object->controlee.id);
    take_turn(LEVEL_HOOK);
}

static void load_any(monkey *m) {
    const char *const paths[] = {NULL, "", "/", sheet_path};
    amc_level_class classes[] = {{"a", meet_object}, {"b", meet_object}, {0}};
    classes[0].no_body = odds_of(m, 300);
    classes[1].no_sprite = odds_of(m, 300);
    amc_level_desc desc = {is_spiteful(m) ? ONE_OF(&m->rng, paths) : map_path, classes, m};
    desc.pixels_per_unit = any_optional(m, 1, 4);
    desc.position = odds_of(m, 300) ? any_vector(m, 2) : amc_v2(-2, 1);
    desc.draw_layer = any_int(m, -AMC_MAX_LAYER, AMC_MAX_LAYER);
    desc.smooth = odds_of(m, 500);
    desc.id = odds_of(m, 100) ? any_name(m) : NULL;
    amc_manager before = m->level;
    ADD(600, MANAGERS, amc_level_load(is_spiteful(m) ? NULL : &desc));
    if (m->level.id != before.id) TRY(950, CHANGE, amc_manager_remove(before));
}

static void read_any(monkey *m, amc_properties set) {
    if (is_spiteful(m)) set.id = amc_rng_bits(&m->rng) & 0x3F0000003Fu;
    /* A null handle has no properties anywhere. What a forged one finds depends on addresses. */
    need needs = set.id >> 32 || !set.id ? UNRECORDED : READ;
    LOOK(300, needs, amc_property_type_of(set, any_word(m)));
    LOOK(300, needs, !amc_property_name(set, (size_t)any_int(m, 0, 3)));
    LOOK(300, needs, amc_property_bool(set, any_word(m), false));
    LOOK(300, needs, amc_property_int(set, any_word(m), 1));
    LOOK(300, needs, amc_property_number(set, any_word(m), 2));
    LOOK(300, needs, !amc_property_string(set, any_word(m), NULL));
    LOOK(300, needs, !amc_property_file(set, any_word(m), NULL));
    LOOK(300, needs, amc_property_color(set, any_word(m), 3));
    LOOK(300, needs, !amc_property_object(set, any_word(m)).id);
    LOOK(300, needs, !amc_property_members(set, any_word(m)).id);
}

void call_levels(monkey *m) {
    load_any(m);
    amc_manager level = odds_of(m, 900) ? m->level : (amc_manager){any_handle(m, MANAGERS)};
    amc_controlee part = {any_handle(m, CONTROLEES)};
    LOOK(900, READ, !(part = amc_level_find(level, any_word(m))).id);
    if (part.id && odds_of(m, 200)) remember(m, CONTROLEES, part.id);

    uint32_t id = (uint32_t)any_int(m, 0, 4);
    LOOK(200, READ, id = amc_level_find_tile(level, any_word(m)));
    if (odds_of(m, 300)) id |= (uint32_t)amc_rng_bits(&m->rng) << 28;
    for (int i = 0; i < 4; i++) TRY(900, CHANGE, amc_level_set_tile(part, any_vector(m, 1), id));
    TRY(900, CHANGE, amc_level_show_tile(part, id));

    amc_properties sets[5] = {0};
    LOOK(500, READ, !(sets[0] = amc_level_describe(level).properties).id);
    LOOK(500, READ, !(sets[1] = amc_level_object_of(part).properties).id);
    LOOK(500, READ, !(sets[2] = amc_level_layer_of(part).properties).id);
    LOOK(500, READ, !(sets[3] = amc_level_tile_at(part, any_vector(m, 1)).properties).id);
    if (sets[0].id) LOOK(900, READ, !(sets[4] = amc_property_members(sets[0], "b")).id);
    read_any(m, ONE_OF(&m->rng, sets));
}

#else

void prepare_levels(const stress_round *round) {
    (void)round;
}

void call_levels(monkey *m) {
    (void)m;
}

#endif

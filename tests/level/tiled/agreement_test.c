/* amc-level against Tiled's own programs. In the environment, TILED_SEEDS gives a longer run, and
 * TILED_EXAMPLES another folder of maps. */
#include "agreement.h"
#include "seeded_map.h"
#include "seeded_tilesets.h"

#include "support/check.h"
#include "support/program.h"

#include <stdlib.h>
#include <string.h>

/* These are percentages of a picture's pixels. */
static const double LEAST_AGREEING = 99.5, LEAST_PAINTED = 15;

typedef struct tally {
    int maps, failures;
    double least, sum, least_equal, sum_equal;
} tally;

static program run;

#define must_run(...) \
    if (program_run(&run, __VA_ARGS__) != 0) fail_msg("%s", run.err)

/* Before Tiled 1.11, tmxrasterizer cannot read a template in XML, and draws a grey box in place of
 * the object. So it is given such a map once Tiled itself has detached the templates. */
static agreement compare_with_tiled(const char *tileds_map, const char *amcs_map) {
    if (program_run(&run, "grep", "-q", "template=.*\\.tx", tileds_map) == 0) {
        must_run("tiled", "--detach-templates", "--export-map", "tmx", tileds_map, "detached.tmx");
        tileds_map = "detached.tmx";
    }
    must_run("tmxrasterizer", "--no-smoothing", tileds_map, "tiled.png");
    must_run(PROGRAM("level"), amcs_map, "--render", "amc.png");
    return compare_pictures("tiled.png", "amc.png");
}

static void count(tally *all, const char *name, agreement found) {
    bool fails = found.agreeing < LEAST_AGREEING;
    if (fails) print_message("%s agrees on only %.3f%%\n", name, found.agreeing);
    if (!all->maps || found.agreeing < all->least) all->least = found.agreeing;
    if (!all->maps || found.equal < all->least_equal) all->least_equal = found.equal;
    all->maps++;
    all->failures += fails;
    all->sum += found.agreeing;
    all->sum_equal += found.equal;
}

static void assert_all_agree(const tally *all) {
    assert_true(all->maps > 0);
    print_message("%d maps agree on %.3f%% at least and %.3f%% on average; equal: %.1f%%, %.1f%%\n",
                  all->maps, all->least, all->sum / all->maps, all->least_equal,
                  all->sum_equal / all->maps);
    assert_int_equal(all->failures, 0);
}

/* Tiled itself turns the map into JSON, which must give the same picture and description. */
static void assert_the_same_in_json(const char *map) {
    static program in_json;
    must_run("tiled", "--export-map", "json", map, "map.json");
    must_run(PROGRAM("level"), "map.json", "--render", "json.png");
    assert_same_file("amc.png", "json.png");
    must_run(PROGRAM("level"), map, "--describe");
    assert_int_equal(program_run(&in_json, PROGRAM("level"), "map.json", "--describe"), 0);
    assert_contains(run.out, "backdrop");
    assert_same_file(run.out_path, in_json.out_path);
}

static void seeded_maps_look_as_in_tiled_and_are_the_same_in_json(void **state) {
    (void)state;
    const char *given = getenv("TILED_SEEDS");
    int seeds = given ? (int)strtol(given, NULL, 10) : 24;
    tally all = {0};
    for (int seed = 0; seed < seeds; seed++) {
        char name[32];
        snprintf(name, sizeof name, "seed-%d.tmx", seed);
        write_seeded_map(name, seed, NO_FAULT);
        agreement found = compare_with_tiled(name, name);
        count(&all, name, found);
        if (found.painted < LEAST_PAINTED) fail_msg("%s is %.0f%% painted", name, found.painted);
        assert_the_same_in_json(name);
    }
    assert_all_agree(&all);
}

static void a_small_fault_is_enough_to_disagree(void **state) {
    (void)state;
    for (map_fault fault = SHIFTED_PROPS; fault <= MIRRORED_OBJECTS; fault++) {
        write_seeded_map("right.tmx", (int)fault, NO_FAULT);
        write_seeded_map("wrong.tmx", (int)fault, fault);
        agreement found = compare_with_tiled("right.tmx", "wrong.tmx");
        print_message("with fault %d, %.1f%% agrees\n", (int)fault, found.agreeing);
        assert_true(found.agreeing > 50 && found.agreeing < LEAST_AGREEING - 1);
    }
}

static void a_map_wider_than_any_window_is_drawn_whole(void **state) {
    (void)state;
    write_seeded_map("seeded.tmx", 0, NO_FAULT);
    save_text("wide.tmx",
              "<map orientation='orthogonal' width='1000' height='15' tilewidth='20'"
              " tileheight='20'><imagelayer repeatx='1' repeaty='1'"
              " offsetx='0.5' offsety='-6.5'><image source='" BACKDROP "'/></imagelayer></map>");
    agreement found = compare_with_tiled("wide.tmx", "wide.tmx");
    assert_near(found.equal, 100, 0);
    assert_near(found.painted, 100, 0);
}

/* Debian packs the larger examples with gzip. */
static void the_examples_of_tiled_look_as_in_tiled(void **state) {
    (void)state;
    static program listing;
    const char *given = getenv("TILED_EXAMPLES");
    const char *folder = given ? given : "/usr/share/doc/tiled/examples";
    if (program_run(&run, "cp", "-rL", folder, "examples") != 0) skip();
    must_run("find", "examples", "-name", "*.gz", "-exec", "gunzip", "{}", "+");
    program_run(&listing, "find", "examples", "-name", "*.tmx", "-o", "-name", "title.json");
    tally all = {0};
    for (char *map = listing.out, *end; (end = strchr(map, '\n')); map = end + 1) {
        *end = 0;
        count(&all, map, compare_with_tiled(map, map));
    }
    assert_all_agree(&all);
}

int main(void) {
    enter_scratch_folder();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(seeded_maps_look_as_in_tiled_and_are_the_same_in_json),
        cmocka_unit_test(a_small_fault_is_enough_to_disagree),
        cmocka_unit_test(a_map_wider_than_any_window_is_drawn_whole),
        cmocka_unit_test(the_examples_of_tiled_look_as_in_tiled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Most changes to a byte only make the XML or the JSON ill formed. So half of all mutations keep
 * the syntax, and reach the code behind it: they change a number or a word, or copy or drop a line.
 */
#include <amc/random.h>

#include <ctype.h>
#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t capacity);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed);

static const char *const numbers[] = {
    "0",          "1",         "2",         "3",          "5",         "7",    "16",   "45",
    "90",         "180",       "-1",        "-8",         "0.5",       "1e-3", "1e-9", "1e-300",
    "255",        "4096",      "65536",     "1048576",    "16777216",  "1e9",  "-1e9", "1e300",
    "2147483647", "268435459", "536870914", "1073741827", "3758096386"};

static const char *const words[] = {
    "orthogonal", "isometric", "staggered", "hexagonal",    "right-up",  "left-down",  "topleft",
    "center",     "true",      "false",     "int",          "float",     "string",     "class",
    "list",       "object",    "ellipse",   "capsule",      "point",     "polygon",    "polyline",
    "collides",   "body",      "sensor",    "one_way",      "friction",  "elasticity", "density",
    "static",     "kinematic", "dynamic",   "mover",        "x",         "y",          "width",
    "height",     "rotation",  "gid",       "offsetx",      "parallaxy", "opacity",    "repeaty",
    "margin",     "spacing",   "infinite",  "hexsidelength"};

typedef struct span {
    size_t start, end;
} span;

static int is_in_number(int c) {
    return isdigit(c) || c == '-' || c == '.';
}

static int is_in_word(int c) {
    return isalpha(c) || c == '_';
}

static int is_in_line(int c) {
    return c != '\n';
}

static size_t below(amc_rng *rng, size_t count) {
    return (size_t)(amc_rng_bits(rng) % count);
}

/* Returns a run of such characters, at or after a random place. It is empty if there is none. */
static span pick(amc_rng *rng, const uint8_t *bytes, size_t size, int (*belongs)(int)) {
    span run = {.start = below(rng, size)};
    while (run.start < size && !belongs(bytes[run.start])) run.start++;
    for (run.end = run.start; run.end < size && belongs(bytes[run.end]);) run.end++;
    while (run.start && belongs(bytes[run.start - 1])) run.start--;
    return run;
}

static size_t replace(uint8_t *bytes, size_t size, size_t capacity, span old, const char *text,
                      size_t length) {
    size_t new_size = size - (old.end - old.start) + length;
    if (new_size > capacity) return size;
    memmove(bytes + old.start + length, bytes + old.end, size - old.end);
    memcpy(bytes + old.start, text, length);
    return new_size;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed) {
    amc_rng rng = {seed};
    size_t choice = below(&rng, 10);
    if (!size || choice >= 5) return LLVMFuzzerMutate(bytes, size, capacity);
    if (choice < 4) {
        const char *text = choice ? numbers[below(&rng, sizeof numbers / sizeof *numbers)]
                                  : words[below(&rng, sizeof words / sizeof *words)];
        span old = pick(&rng, bytes, size, choice ? is_in_number : is_in_word);
        return replace(bytes, size, capacity, old, text, strlen(text));
    }
    char line[512];
    span from = pick(&rng, bytes, size, is_in_line), to = pick(&rng, bytes, size, is_in_line);
    size_t length = from.end - from.start;
    if (length > sizeof line || below(&rng, 3) == 0)
        return replace(bytes, size, capacity, from, "", 0);
    memcpy(line, bytes + from.start, length);
    return replace(bytes, size, capacity, (span){to.start, to.start}, line, length);
}

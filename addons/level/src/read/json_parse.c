#include "read/json_parse.h"

#include "read/number.h"

#include <stdio.h>
#include <string.h>

/* This goes through a file token by token, and gives what Jansson is to see of each. */
typedef struct scanner {
    amc_span file;
    const char *token, *next;
    /** The last tokens were "data" if this is 1, and then a colon if it is 2. */
    int data_progress;
    /** This is what Jansson has not yet been given of the token. */
    amc_span shown;
    char offset[24];
} scanner;

static bool starts_number(char c) {
    return amc_is_digit(c) || c == '-';
}

static const char *end_of_number(const char *c, const char *end) {
    while (c < end && (starts_number(*c) || *c == '.' || *c == 'e' || *c == 'E' || *c == '+')) c++;
    return c;
}

static const char *end_of_string(const char *c, const char *end) {
    for (c++; c < end; c++) {
        if (*c == '"') return c + 1;
        if (*c == '\\' && c + 1 < end) c++;
    }
    return end;
}

/* Returns null unless the array has something in it, but no strings, arrays or objects. */
static const char *end_of_flat_array(const char *c, const char *end) {
    const char *first = amc_skip_space(c + 1, end);
    for (c = first; c < end && *c != '"' && *c != '[' && *c != '{'; c++) {
        if (*c == ']') return c == first ? NULL : c + 1;
    }
    return NULL;
}

static bool advance(scanner *self) {
    const char *end = self->file.start + self->file.size;
    const char *token = self->token = self->next;
    if (token == end) return false;
    const char *replaced = NULL;
    if (starts_number(*token)) replaced = end_of_number(token, end);
    if (*token == '[' && self->data_progress == 2) replaced = end_of_flat_array(token, end);

    if (replaced) {
        self->next = replaced;
        int size = snprintf(self->offset, sizeof self->offset, " %lu ",
                            (unsigned long)(token - self->file.start));
        self->shown = (amc_span){self->offset, (size_t)size};
    } else {
        self->next = *token == '"' ? end_of_string(token, end) : token + 1;
        self->shown = (amc_span){token, (size_t)(self->next - token)};
    }

    if (self->shown.size == 6 && memcmp(self->shown.start, "\"data\"", 6) == 0) {
        self->data_progress = 1;
    } else if (!amc_is_space(*token)) {
        self->data_progress = self->data_progress == 1 && *token == ':' ? 2 : 0;
    }
    return true;
}

static size_t show(void *buffer, size_t capacity, void *user) {
    scanner *self = user;
    size_t filled = 0;
    while (filled < capacity && (self->shown.size || advance(self))) {
        size_t size = self->shown.size < capacity - filled ? self->shown.size : capacity - filled;
        memcpy((char *)buffer + filled, self->shown.start, size);
        filled += size;
        self->shown.start += size;
        self->shown.size -= size;
    }
    return filled;
}

static amc_node line_of_token(amc_document *document, const scanner *self, unsigned long *column) {
    unsigned long line = 1;
    *column = 1;
    for (const char *c = self->file.start; c < self->token; c++) {
        line += *c == '\n';
        *column = *c == '\n' ? 1 : *column + 1;
    }
    return amc_node_at_line(document, line);
}

/* This runs before Jansson does, so that a file past a limit costs no memory. */
static bool check_limits(amc_document *document, amc_span file) {
    scanner self = {.file = file, .token = file.start, .next = file.start};
    uint64_t values = 1;
    for (long depth = 0; advance(&self);) {
        char c = *self.shown.start;
        depth += (c == '[' || c == '{') - (depth > 0 && (c == ']' || c == '}'));
        values += c == ',' || c == '[' || c == '{';
        if (depth <= AMC_DEEPEST_NESTING) continue;
        unsigned long column;
        amc_node at = line_of_token(document, &self, &column);
        return amc_node_refuse(&at, "arrays and objects may nest at most %d deep",
                               AMC_DEEPEST_NESTING);
    }
    amc_node whole = amc_node_at_line(document, 0);
    return amc_node_spend(&whole, AMC_BUDGET_VALUES, values);
}

/* Jansson's position and its quotation are of what it was shown, so the place is found again. */
static void refuse(amc_document *document, amc_span file, json_error_t *error) {
    scanner self = {.file = file, .token = file.start, .next = file.start};
    for (size_t shown = 0; shown < (size_t)error->position && advance(&self);) {
        shown += self.shown.size;
    }
    unsigned long column;
    amc_node at = line_of_token(document, &self, &column);
    if (!*error->text || json_error_code(error) == json_error_out_of_memory) {
        (void)amc_node_refuse(&at, "out of memory");
    }
    bool is_cut_short = json_error_code(error) == json_error_premature_end_of_input;
    char *quotation = strstr(error->text, " near ");
    if (quotation) *quotation = '\0';
    (void)amc_node_refuse(&at, "the JSON is damaged at column %lu: %s", column,
                          is_cut_short ? "it ends too soon" : error->text);
}

json_t *amc_tmj_parse(amc_document *document, amc_span file) {
    if (!check_limits(document, file)) return NULL;
    scanner self = {.file = file, .token = file.start, .next = file.start};
    json_error_t error;
    json_t *root = json_load_callback(show, &self, 0, &error);
    if (!root) refuse(document, file, &error);
    return root;
}

amc_span amc_tmj_source(amc_span file, const json_t *offset) {
    const char *start = file.start + json_integer_value(offset), *end = file.start + file.size;
    end = *start == '[' ? end_of_flat_array(start, end) : end_of_number(start, end);
    return (amc_span){start, (size_t)(end - start)};
}

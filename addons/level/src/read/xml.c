#include "read/xml.h"

#include <expat.h>

#include <stdlib.h>
#include <string.h>

/* Expat copies what it is given, so it is given a large file in blocks. */
enum { BLOCK_SIZE = 1 << 25 };

typedef struct builder {
    amc_document *document;
    XML_Parser parser;
    amc_node *root, *open;
    /** So many elements are open. The innermost `unkept` of them are cells, or within cells. */
    int depth, unkept;
    /** This is the text since the last tag that has a node. */
    char *text;
    size_t size, capacity;
    bool has_cells;
} builder;

static amc_node here(const builder *self) {
    return amc_node_at_line(self->document, (unsigned long)XML_GetCurrentLineNumber(self->parser));
}

static void stop(builder *self, const char *reason) {
    amc_node at = here(self);
    if (reason) (void)amc_node_refuse(&at, "%s", reason);
    XML_StopParser(self->parser, XML_FALSE);
}

/* Expat may still call a handler or two after it has been stopped. */
static bool has_stopped(const builder *self) {
    return self->document->reader->has_failed;
}

static void append(builder *self, const char *text, size_t size) {
    if (size > self->capacity - self->size) {
        size_t capacity = (self->size + size) / 2 * 3 + 256;
        char *grown = realloc(self->text, capacity);
        if (!grown) {
            stop(self, "out of memory");
            return;
        }
        self->text = grown;
        self->capacity = capacity;
    }
    if (size) memcpy(self->text + self->size, text, size);
    self->size += size;
}

static const char *copy(const amc_node *at, const char *text, size_t size) {
    char *copied = size ? amc_node_take(at, &at->document->scratch, size + 1, 1) : NULL;
    return copied ? memcpy(copied, text, size) : "";
}

static bool is_cell(const builder *self, const char *name) {
    return self->open && strcmp(name, "tile") == 0 &&
           (strcmp(self->open->name, "data") == 0 || strcmp(self->open->name, "chunk") == 0);
}

static void add_cell(builder *self, const char **attributes) {
    while (*attributes && strcmp(*attributes, "gid") != 0) attributes += 2;
    const char *gid = *attributes && *attributes[1] ? attributes[1] : "0";
    if (strchr(gid, ',')) stop(self, "the gid of the tile must be a whole number");
    append(self, gid, strlen(gid));
    append(self, ",", 1);
    self->has_cells = true;
}

static void add_node(builder *self, const char *name, const char **attributes) {
    size_t count = 0;
    while (attributes[2 * count]) count++;
    amc_node at = here(self);
    if (!amc_node_spend(&at, AMC_BUDGET_VALUES, 1 + count)) return;
    amc_node *node = amc_node_add(self->document, self->open, copy(&at, name, strlen(name)), count);
    if (!node) return;
    node->line = at.line;
    for (; *attributes; attributes += 2) {
        amc_attribute *attribute = &node->attributes[node->attribute_count++];
        attribute->name = copy(&at, attributes[0], strlen(attributes[0]));
        attribute->value = copy(&at, attributes[1], strlen(attributes[1]));
    }
    if (!self->root) self->root = node;
    self->open = node;
    self->size = 0;
}

static void XMLCALL start_element(void *user, const char *name, const char **attributes) {
    builder *self = user;
    if (has_stopped(self)) return;
    if (++self->depth > AMC_DEEPEST_NESTING) {
        amc_node at = here(self);
        (void)amc_node_refuse(&at, "elements may nest at most %d deep", AMC_DEEPEST_NESTING);
    } else if (!self->unkept && is_cell(self, name)) {
        self->unkept++;
        add_cell(self, attributes);
    } else if (self->unkept || self->has_cells) {
        self->unkept++;
    } else {
        add_node(self, name, attributes);
    }
    if (has_stopped(self)) stop(self, NULL);
}

static void XMLCALL end_element(void *user, const char *name) {
    (void)name;
    builder *self = user;
    if (has_stopped(self)) return;
    self->depth--;
    if (self->unkept) {
        self->unkept--;
        return;
    }
    amc_node *node = self->open;
    node->text = copy(node, self->text, self->size);
    if (*node->text) node->text_size = self->size;
    self->open = node->parent;
    self->size = 0;
    self->has_cells = false;
    if (has_stopped(self)) stop(self, NULL);
}

static void XMLCALL add_text(void *user, const char *text, int size) {
    builder *self = user;
    if (!has_stopped(self) && !self->unkept && !self->has_cells) append(self, text, (size_t)size);
}

/* Old maps name a DTD, which is never opened. Only one within the file could declare entities. */
static void XMLCALL start_doctype(void *user, const char *name, const char *system_id,
                                  const char *public_id, int has_declarations) {
    (void)name, (void)system_id, (void)public_id;
    if (has_declarations)
        stop(user, "a DOCTYPE that declares entities or defaults is not supported");
}

static void XMLCALL skip_entity(void *user, const char *name, int is_parameter) {
    (void)name, (void)is_parameter;
    stop(user, "the XML is damaged: undefined entity");
}

static void parse(builder *self, const char *bytes, size_t size) {
    XML_SetUserData(self->parser, self);
    XML_SetElementHandler(self->parser, start_element, end_element);
    XML_SetCharacterDataHandler(self->parser, add_text);
    XML_SetStartDoctypeDeclHandler(self->parser, start_doctype);
    XML_SetSkippedEntityHandler(self->parser, skip_entity);
    enum XML_Status status;
    do {
        size_t block = size < BLOCK_SIZE ? size : BLOCK_SIZE;
        status = XML_Parse(self->parser, bytes, (int)block, block == size);
        bytes += block;
        size -= block;
    } while (status == XML_STATUS_OK && size);
    if (status == XML_STATUS_OK) return;

    amc_node at = here(self);
    enum XML_Error error = XML_GetErrorCode(self->parser);
    if (error == XML_ERROR_NO_MEMORY) (void)amc_node_refuse(&at, "out of memory");
    (void)amc_node_refuse(&at, "the XML is damaged at column %lu: %s",
                          (unsigned long)XML_GetCurrentColumnNumber(self->parser) + 1,
                          error == XML_ERROR_NO_ELEMENTS ? "it ends too soon"
                                                         : XML_ErrorString(error));
}

void *amc_read_xml(amc_document *document, const char *bytes, size_t size, amc_root_reader *read) {
    builder self = {.document = document, .parser = XML_ParserCreate(NULL)};
    if (!self.parser) {
        amc_node file = amc_node_at_line(document, 0);
        (void)amc_node_refuse(&file, "out of memory");
        return NULL;
    }
    parse(&self, bytes, size);
    XML_ParserFree(self.parser);
    free(self.text);
    return has_stopped(&self) ? NULL : read(self.root);
}

#include "read/path.h"

#include <string.h>

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

static bool is_slash(char c) {
    return c == '/' || c == '\\';
}

/* Returns the length of the "/", "//" or "C:/" that begins an absolute path, and otherwise 0. */
static size_t root_size(const char *path) {
    if (is_slash(path[0])) return is_slash(path[1]) ? 2 : 1;
    return strspn(path, LETTERS) == 1 && path[1] == ':' && is_slash(path[2]) ? 3 : 0;
}

static bool is_url(const char *text) {
    size_t scheme_size = strspn(text, LETTERS);
    return scheme_size > 1 && strncmp(text + scheme_size, "://", 3) == 0;
}

static size_t folder_size(const char *path) {
    size_t size = strlen(path);
    while (size && !is_slash(path[size - 1])) size--;
    return size;
}

/* Takes out each "." and each "name/..", in place. The result is never longer than the path. */
static void simplify(char *path) {
    char *start = path + root_size(path), *end = start;
    size_t names = 0;
    for (const char *part = start; *part;) {
        size_t size = strcspn(part, "/");
        const char *next = part + size + strspn(part + size, "/");
        bool is_up = size == 2 && part[0] == '.' && part[1] == '.';
        if (is_up && names) {
            while (end > start && *--end != '/') {
            }
            names--;
        } else if (size > 1 || (size == 1 && *part != '.')) {
            if (end > start) *end++ = '/';
            memmove(end, part, size);
            end += size;
            names += !is_up;
        }
        part = next;
    }
    if (end == path) *end++ = '.';
    *end = '\0';
}

const char *amc_resolve_path(const amc_node *node, const char *written) {
    if (strncmp(written, "file:///", 8) == 0) written += root_size(written + 8) ? 8 : 7;
    size_t size = strlen(written);
    if (!size || is_url(written)) return amc_node_keep_text(node, written, size);

    const char *holder = node->document->path;
    size_t kept = root_size(written) ? 0 : folder_size(holder);
    char *path = amc_node_keep(node, kept + size + 1, 1);
    if (!path) return "";
    memcpy(path, holder, kept);
    memcpy(path + kept, written, size + 1);
    for (char *c = path; (c = strchr(c, '\\'));) *c = '/';
    simplify(path);
    return path;
}

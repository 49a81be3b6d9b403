#include "save/names.h"

#include <amc/internal/array.h>
#include <amc/internal/error.h>
#include <amc/internal/utf8.h>

#include <string.h>

/* Most file systems take this many bytes for one part of a path. */
enum { LONGEST_FOLDER_NAME = 255 };

/* tolower would depend on the locale. */
static char lowered(char letter) {
    if (letter < 'A' || letter > 'Z') return letter;
    return (char)(letter - 'A' + 'a');
}

/* A '#' in the pattern stands for any digit. */
static bool matches(const char *text, size_t length, const char *pattern) {
    if (length != strlen(pattern)) return false;
    for (size_t i = 0; i < length; i++) {
        bool is_digit = text[i] >= '0' && text[i] <= '9';
        if (pattern[i] == '#' ? !is_digit : lowered(text[i]) != pattern[i]) return false;
    }
    return true;
}

/* Windows takes these for devices in any folder, whatever spaces and extension follow. */
static bool is_reserved(const char *name) {
    static const char *const devices[] = {"con",  "prn",  "aux",    "nul",
                                          "com#", "lpt#", "conin$", "conout$"};
    size_t length = strcspn(name, ".");
    while (length && name[length - 1] == ' ') length--;
    for (size_t i = 0; i < AMC_COUNT_OF(devices); i++) {
        if (matches(name, length, devices[i])) return true;
    }
    return false;
}

/* The rule on the first character keeps out "..", and leaves such names to amc's own files. Windows
 * would drop a last dot or space. The name must not be empty. */
static const char *shared_problem(const char *name) {
    if (strchr(". ", name[0]) || strchr(". ", name[strlen(name) - 1]))
        return "it cannot begin or end with a dot or a space";
    return is_reserved(name) ? "Windows keeps that name for a device" : NULL;
}

/* Letters beyond ASCII are left out, since file systems differ in which of them they take for
 * equal. */
static const char *save_name_problem(const char *name) {
    size_t length = strlen(name);
    if (!length || length >= AMC_SAVE_NAME_SIZE) return "it must have 1 to 64 characters";
    for (size_t i = 0; i < length; i++) {
        if (!strchr("abcdefghijklmnopqrstuvwxyz0123456789 -_.", lowered(name[i])))
            return "it may have only ASCII letters, digits, spaces, '-', '_' and '.'";
    }
    return shared_problem(name);
}

bool amc_save_name_take(const char *function, const char *name, char file[AMC_SAVE_NAME_SIZE]) {
    if (!amc_check_given(function, "name", name)) return false;
    const char *problem = save_name_problem(name);
    if (problem) return amc_refuse(function, "name is \"%.100s\"; %s", name, problem);
    for (size_t i = 0, length = strlen(name); i <= length; i++) file[i] = lowered(name[i]);
    return true;
}

const char *amc_folder_name_problem(const char *name) {
    if (!*name || strlen(name) > LONGEST_FOLDER_NAME) return "it must have 1 to 255 bytes";
    if (strpbrk(name, "/\\:*?\"<>|")) return "it cannot have any of / \\ : * ? \" < > |";
    for (const char *rest = name; *rest;) {
        if (!amc_is_printable(amc_utf8_decode(&rest)))
            return "it must be UTF-8, with no control character";
    }
    return shared_problem(name);
}

/* Begins the definition that the linker's --wrap puts in place of `name`, which is `__real_name`.
 */
#ifndef AMC_TESTS_WRAP_H
#define AMC_TESTS_WRAP_H

/* NOLINTBEGIN(bugprone-reserved-identifier, bugprone-macro-parentheses): the linker's names. */
#define WRAP(result, name, parameters) \
    result __real_##name parameters;   \
    result __wrap_##name parameters;   \
    result __wrap_##name parameters
/* NOLINTEND(bugprone-reserved-identifier, bugprone-macro-parentheses) */

#endif

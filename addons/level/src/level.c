#include <amc/level.h>

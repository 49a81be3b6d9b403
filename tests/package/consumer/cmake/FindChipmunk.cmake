# A project's own module, with conventions of its own. amc must neither use it nor get in its way.
find_path(Chipmunk_INCLUDE_DIR chipmunk.h PATH_SUFFIXES chipmunk)
find_library(CHIPMUNK_LIBRARIES chipmunk)
add_library(Chipmunk::Chipmunk INTERFACE IMPORTED)
set(Chipmunk_FOUND TRUE)

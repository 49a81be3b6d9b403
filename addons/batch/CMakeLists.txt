amc_add_addon(batch)
target_link_libraries(amc-batch PUBLIC amc::core)

# Debian's mpi-c stands for whichever MPI is installed. Other systems have only the last two names.
set(module "")
if(AMC_BATCH_MPI)
  foreach(candidate mpi-c ompi-c mpich)
    pkg_check_modules(amc_mpi QUIET IMPORTED_TARGET GLOBAL ${candidate})
    if(amc_mpi_FOUND)
      set(module ${candidate})
      break()
    endif()
  endforeach()
  if(NOT module)
    message(STATUS "amc::batch uses threads alone: MPI was not found (Debian's libopenmpi-dev)")
  endif()
endif()
# This names the pkg-config module of the MPI that the add-on links, and is empty if it links none.
set_property(GLOBAL PROPERTY amc_mpi_module "${module}")

if(module)
  target_link_libraries(amc-batch PRIVATE PkgConfig::amc_mpi)
  target_compile_definitions(amc-batch PRIVATE AMC_HAVE_MPI)
else()
  set_source_files_properties(src/platform/mpi.c PROPERTIES HEADER_FILE_ONLY ON)
endif()

if(AMC_INSTALL)
  amc_install_library(batch "Many independent jobs on all cores and over MPI, for amc"
                      REQUIRES "amc-core = ${PROJECT_VERSION}" PRIVATE ${module})
endif()

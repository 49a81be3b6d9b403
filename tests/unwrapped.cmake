# The linker's --wrap lets the tests count amc's allocations and make them fail. Elsewhere it misses
# other libraries' calls, as it should, because those libraries are shared. On Windows they are
# static, so the tests link copies of them that call the real functions by name.
function(amc_link_unwrapped_libraries)
  set(renames "")
  foreach(name IN LISTS ARGN)
    # GCC takes a function's address from a cell named .refptr.NAME, of which the linker keeps one.
    set(cell .refptr.${name})
    set(real_cell .refptr.__real_${name})
    list(APPEND renames --redefine-sym=${name}=__real_${name} --redefine-sym=${cell}=${real_cell}
         --redefine-sym=.rdata$${cell}=.rdata$${real_cell}
         --rename-section=.rdata$${cell}=.rdata$${real_cell})
  endforeach()
  cmake_path(GET AMC_CHIPMUNK_LIBRARY PARENT_PATH originals)
  file(GLOB libraries "${originals}/*.a")
  foreach(name gcc gcc_eh mingw32 mingwex pthread)
    execute_process(COMMAND "${CMAKE_C_COMPILER}" -print-file-name=lib${name}.a
                    OUTPUT_VARIABLE library OUTPUT_STRIP_TRAILING_WHITESPACE)
    list(APPEND libraries "${library}")
  endforeach()

  set(folder "${CMAKE_CURRENT_BINARY_DIR}/unwrapped")
  file(MAKE_DIRECTORY "${folder}")
  set(copies "")
  foreach(library IN LISTS libraries)
    cmake_path(GET library FILENAME name)
    add_custom_command(OUTPUT "${folder}/${name}" DEPENDS "${library}" VERBATIM
                       COMMAND "${CMAKE_OBJCOPY}" ${renames} "${library}" "${folder}/${name}")
    list(APPEND copies "${folder}/${name}")
  endforeach()
  add_custom_target(test-unwrapped DEPENDS ${copies})
  add_dependencies(test-support test-unwrapped)

  file(CONFIGURE OUTPUT "${folder}/link.sh" @ONLY CONTENT [[
originals='@originals@' copies='@folder@'
exec "${@/#"$originals"/"$copies"}" "-L$copies"
]])
  set(CMAKE_C_LINKER_LAUNCHER bash "${folder}/link.sh" PARENT_SCOPE)
endfunction()

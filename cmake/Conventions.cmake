# How every target is compiled, and where its output goes.

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
add_compile_options(-Wall -Wextra)
# A timestamp in a precompiled header would defeat ccache.
add_compile_options("$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")

# The build tree has the layout of an installed one, so tools find their parts in one way: relative to themselves.
set(ANYWARP_BIN_DIR bin)
set(ANYWARP_LIB_DIR lib)
set(ANYWARP_LIBEXEC_DIR libexec/anywarp)
set(ANYWARP_INCLUDE_DIR include/anywarp)
set(ANYWARP_ICD_DIR etc/OpenCL/vendors)
# Only the tarball has it: Clang, LLVM and the libraries that a machine may lack.
set(ANYWARP_BUNDLED_DIR lib/anywarp/bundled)
set(ANYWARP_STAGE "${PROJECT_BINARY_DIR}/stage")

# The number in the libraries' sonames. Programs store it, so it never changes.
set(ANYWARP_SOVERSION 1)

# Everything that is shipped, for tests to depend on.
add_custom_target(anywarp_stage)

# Builds `target` into `directory` of the build tree's stage, and installs it there too.
function(anywarp_ship target directory)
  set(run_path)
  foreach(libraries "${ANYWARP_LIB_DIR}" "${ANYWARP_BUNDLED_DIR}/lib")
    cmake_path(RELATIVE_PATH libraries BASE_DIRECTORY "${directory}")
    list(APPEND run_path "$ORIGIN/${libraries}")
  endforeach()
  set_target_properties(${target} PROPERTIES
    INSTALL_RPATH "${run_path}"
    BUILD_WITH_INSTALL_RPATH ON
    RUNTIME_OUTPUT_DIRECTORY "${ANYWARP_STAGE}/${directory}"
    LIBRARY_OUTPUT_DIRECTORY "${ANYWARP_STAGE}/${directory}")
  install(TARGETS ${target} DESTINATION "${directory}")
  add_dependencies(anywarp_stage ${target})
endfunction()

# Ships a library that users' programs load, with the symbols of the exports.map beside it. docs/abi.md has the rules.
function(anywarp_ship_library target)
  set(map "${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
  # Its threads and signal handlers outlive a `dlclose`, so it is never unloaded.
  target_link_options(${target} PRIVATE "LINKER:-z,nodelete" "SHELL:-Xlinker \"--version-script=${map}\"")
  if(NOT CMAKE_CXX_FLAGS MATCHES -fsanitize=)  # A sanitizer's functions are in the program.
    target_link_options(${target} PRIVATE "LINKER:-z,defs")
  endif()
  set_target_properties(${target} PROPERTIES LINK_DEPENDS "${map}")
  anywarp_ship(${target} "${ANYWARP_LIB_DIR}")
endfunction()

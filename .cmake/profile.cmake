# Optimizes the executable by profiles. Its time is spread over much code, so the gain comes from inlining what runs
# most, and from keeping together the code that a short run needs. A build in the folder `counting` makes a copy that
# counts its branches while tests/training/train.cmake runs it. After the link, lay_out.cmake there reorders the code.

# SHADERD_PROFILE_STAGE is COUNT in the build of that copy.
if(SHADERD_PROFILE_GUIDED AND NOT SHADERD_PROFILE_STAGE)
  if(CMAKE_CXX_COMPILER_ID STREQUAL Clang AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 22 AND LINUX
      AND NOT CMAKE_CROSSCOMPILING)
    set(SHADERD_PROFILE_STAGE USE)
  else()
    message(WARNING "This build uses no profile: SHADERD_PROFILE_GUIDED needs Clang 22 or later, on Linux.")
  endif()
endif()

# ARGN are the libraries that the training covers. In any other, most code would count as cold.
function(shaderd_optimize_by_profile executable)
  if(SHADERD_PROFILE_STAGE STREQUAL COUNT)
    shaderd_count_branches(${executable} ${ARGN})
  elseif(SHADERD_PROFILE_STAGE STREQUAL USE)
    shaderd_use_counts(${executable} ${ARGN})
  endif()
endfunction()

function(shaderd_count_branches executable)
  foreach(library IN LISTS ARGN)
    target_compile_options(${library} PRIVATE -fprofile-generate)
  endforeach()
  target_sources(${executable} PRIVATE ${shaderd_training}/write_counts.cpp)
  target_link_options(${executable} PRIVATE -fprofile-generate LINKER:--wrap=_Exit)
endfunction()

function(shaderd_use_counts executable)
  set(counting ${PROJECT_BINARY_DIR}/counting)
  set(counts ${counting}/counts.profdata)
  set(stamp ${counting}/profile_stamp.h)
  include(ExternalProject)
  ExternalProject_Add(shaderd_counting
    SOURCE_DIR ${PROJECT_SOURCE_DIR}
    BINARY_DIR ${counting}
    CMAKE_ARGS -DSHADERD_PROFILE_STAGE=COUNT -DSHADERD_BUILD_TESTS=OFF -DSHADERD_SPIRV_TOOLS=${SHADERD_SPIRV_TOOLS}
      -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER} -DCMAKE_CXX_COMPILER_LAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER}
      -DCMAKE_CXX_FLAGS=${CMAKE_CXX_FLAGS} -DCMAKE_CXX_FLAGS_RELEASE=${CMAKE_CXX_FLAGS_RELEASE}
    BUILD_ALWAYS ON
    BUILD_BYPRODUCTS ${counting}/shaderd
    USES_TERMINAL_BUILD ON
    INSTALL_COMMAND "")
  file(GLOB_RECURSE training CONFIGURE_DEPENDS ${shaderd_training}/*)
  add_custom_command(
    OUTPUT ${stamp} ${counts}
    COMMAND ${CMAKE_COMMAND} -DBUILD=${counting} -DTOOLS=${shaderd_llvm_tools} -P ${shaderd_training}/train.cmake
    COMMAND ${CMAKE_COMMAND} -E touch ${stamp}
    DEPENDS shaderd_counting ${counting}/shaderd ${training}
    COMMENT "Taking a profile"
    VERBATIM)
  add_custom_target(shaderd_profile DEPENDS ${stamp})

  foreach(library IN LISTS ARGN)
    add_dependencies(${library} shaderd_profile)
    # Including the stamp makes each object depend on the profile.
    target_compile_options(${library} PRIVATE -fprofile-use=${counts} -flto=thin -include${stamp})
  endforeach()
  target_link_options(${executable} PRIVATE LINKER:-mllvm,-enable-ext-tsp-block-placement)
endfunction()

# Call this in the executable's own folder.
function(shaderd_lay_out_by_profile executable)
  # Without -O0, lld merges equal strings, and so scatters those of one table over all the pages of strings.
  target_link_options(${executable} PRIVATE LINKER:--emit-relocs,-O0)
  target_link_options(${executable} PRIVATE LINKER:-T,${CMAKE_CURRENT_FUNCTION_LIST_DIR}/tuned.ld)
  target_compile_definitions(${executable} PRIVATE SHADERD_IS_LAID_OUT)
  add_custom_command(TARGET ${executable} POST_BUILD
    COMMAND ${CMAKE_COMMAND} -DEXECUTABLE=$<TARGET_FILE:${executable}> -DTOOLS=${shaderd_llvm_tools}
      -P ${shaderd_training}/lay_out.cmake
    VERBATIM)
endfunction()

if(SHADERD_PROFILE_STAGE)
  set(shaderd_training ${PROJECT_SOURCE_DIR}/tests/training)
  file(REAL_PATH ${CMAKE_CXX_COMPILER} shaderd_llvm_tools)
  cmake_path(REMOVE_FILENAME shaderd_llvm_tools)
  # A static executable lies at a fixed address, so its code need not pay for working at any.
  add_compile_options(-fno-pie)
  add_link_options(-no-pie -fuse-ld=lld -Qunused-arguments)
endif()

# Optimizes the executable by a profile. Its time is spread over much code, so the gain comes from inlining and laying
# out what runs most, and from keeping together the code that a short run needs. A build in the folder `counting` makes a
# copy that counts its branches while tests/training/train.cmake runs it.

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
    target_compile_options(${library} PRIVATE -fprofile-generate "SHELL:-mllvm -pgo-temporal-instrumentation")
  endforeach()
  target_sources(${executable} PRIVATE ${PROJECT_SOURCE_DIR}/tests/training/write_counts.cpp)
  target_link_options(${executable} PRIVATE -fprofile-generate LINKER:--wrap=_Exit)
endfunction()

function(shaderd_use_counts executable)
  set(counting ${PROJECT_BINARY_DIR}/counting)
  set(counts ${counting}/counts.profdata)
  set(stamp ${counting}/profile_stamp.h)
  execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-prog-name=llvm-profdata OUTPUT_VARIABLE profdata
    OUTPUT_STRIP_TRAILING_WHITESPACE)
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
  file(GLOB_RECURSE training CONFIGURE_DEPENDS tests/training/*)
  add_custom_command(
    OUTPUT ${stamp} ${counts} ${counting}/order.profdata
    COMMAND ${CMAKE_COMMAND} -DBUILD=${counting} -DPROFDATA=${profdata} -P ${PROJECT_SOURCE_DIR}/tests/training/train.cmake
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
  target_link_options(${executable} PRIVATE LINKER:--irpgo-profile=${counting}/order.profdata,--bp-startup-sort=function
    LINKER:-mllvm,-enable-ext-tsp-block-placement)
endfunction()

if(SHADERD_PROFILE_STAGE)
  # A static executable lies at a fixed address, so its code need not pay for working at any.
  add_compile_options(-fno-pie)
  add_link_options(-no-pie -fuse-ld=lld -Qunused-arguments)
endif()

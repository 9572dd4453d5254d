# Optimizes the front end and the generator by a profile. Their time is spread over much code, so the gain comes from
# laying out and inlining what runs most. A copy of each library counts its branches while tests/training runs.

set(profile_stamp ${PROJECT_BINARY_DIR}/generated/profile_stamp.h)
# GCC would otherwise know a file's own functions by the path of its object, which differs between the copies. With
# this option GCC 12 crashes on a class that overrides functions of two bases, so the two libraries have none.
set(profile_options --param=profile-func-internal-id=1)
# At -O2, GCC stops inlining long before it has reached all the small functions that the profile shows to be hot.
set(inlining_options --param=inline-unit-growth=150 --param=max-inline-insns-auto=40 --param=max-inline-insns-single=150
  --param=large-function-growth=300)
# The counting copy runs once, so it is spared work that GCC does after it has placed the counters.
set(counting_options -fprofile-generate --param=inline-unit-growth=0 --param=large-unit-insns=0
  -fno-inline-functions-called-once -fno-ipa-cp -fno-tree-pre -fno-code-hoisting -fno-tree-vectorize
  -fno-tree-dominator-opts -fno-gcse -fno-rerun-cse-after-loop -fno-forward-propagate -fno-dse -fno-crossjumping
  -fno-schedule-insns2 -fira-region=one)
if(SHADERD_USES_PROFILE AND SHADERD_STATIC AND LINUX)
  # A static executable lies at a fixed address, so its code need not pay for working at any.
  add_compile_options(-fno-pie)
  add_link_options(-no-pie)
endif()

# Adds the library `target`_counting, and has `target` use its counts. Call it in the folder that defines `target`.
function(shaderd_optimize_by_profile target)
  if(NOT SHADERD_USES_PROFILE)
    return()
  endif()
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources EXCLUDE REGEX "^tools/")
  add_library(${target}_counting STATIC EXCLUDE_FROM_ALL ${sources})
  set_target_properties(${target}_counting PROPERTIES UNITY_BUILD_MODE GROUP EXPORT_COMPILE_COMMANDS OFF)
  add_dependencies(${target}_counting shaderd_grammar)
  target_link_libraries(${target}_counting PRIVATE Boost::headers FastFloat::fast_float)
  target_compile_options(${target}_counting PRIVATE ${profile_options} ${counting_options})

  add_dependencies(${target} shaderd_profile)
  # Much of a real shader's time goes on what runs once for each name, so all that the training reaches counts as hot.
  # Including the stamp makes each object depend on the profile. A compiler cache may respell the paths of one copy,
  # which GCC calls a mismatch but copes with.
  target_compile_options(${target} PRIVATE ${profile_options} -fprofile-use --param=hot-bb-count-fraction=1000000
    ${inlining_options} -flto -ffat-lto-objects -Wno-missing-profile -Wno-coverage-mismatch "SHELL:-include \"${profile_stamp}\"")
endfunction()

# Has the linker optimize across the folders of both libraries.
function(shaderd_optimize_as_whole executable)
  if(SHADERD_USES_PROFILE)
    target_link_options(${executable} PRIVATE -flto=auto ${inlining_options} --param=hot-bb-count-ws-permille=1000 -w)
  endif()
endfunction()

function(shaderd_add_training)
  if(NOT SHADERD_USES_PROFILE)
    return()
  endif()
  add_executable(shaderd_training EXCLUDE_FROM_ALL tests/training/main.cpp)
  target_link_libraries(shaderd_training PRIVATE shaderd_spirv_counting shaderd_frontend_counting -fprofile-generate)
  file(GLOB shaders CONFIGURE_DEPENDS tests/training/*.glsl tests/training/*.hlsl)
  add_custom_command(
    OUTPUT ${profile_stamp}
    COMMAND ${CMAKE_COMMAND} -DBUILD=${PROJECT_BINARY_DIR} -DTRAINING=$<TARGET_FILE:shaderd_training>
      -DSHADERS=${PROJECT_SOURCE_DIR}/tests/training -DSTAMP=${profile_stamp} -P ${PROJECT_SOURCE_DIR}/.cmake/train.cmake
    DEPENDS shaderd_training ${shaders} .cmake/train.cmake
    COMMENT "Taking a profile"
    VERBATIM)
  add_custom_target(shaderd_profile DEPENDS ${profile_stamp})
endfunction()

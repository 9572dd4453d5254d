cmake_minimum_required(VERSION 3.25)
project(shaderd VERSION 0.2.0 DESCRIPTION "A language server and SPIR-V compiler for GLSL and HLSL" LANGUAGES CXX)

option(SHADERD_BUILD_TESTS "Build the tests" ON)
option(SHADERD_WARNINGS_AS_ERRORS "Treat compiler warnings as errors" OFF)
option(SHADERD_STATIC "Link the executable statically, where the platform allows" ON)
option(SHADERD_SPIRV_TOOLS "Link SPIRV-Tools, which --validate needs" ON)
option(SHADERD_PROFILE_GUIDED "With Clang, optimize the build by a profile of a training run" OFF)
option(CMAKE_UNITY_BUILD "Compile the sources of a folder together" ON)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The build type" FORCE)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_COMPILE_WARNING_AS_ERROR ${SHADERD_WARNINGS_AS_ERRORS})
if(MSVC)
  add_compile_options(/W3 /utf-8 /bigobj /permissive- /Zc:preprocessor /wd5030) # The last is for GCC's attributes.
  add_compile_definitions(NOMINMAX _CRT_SECURE_NO_WARNINGS)
else()
  add_compile_options(-Wall -Wextra -Wpedantic -Wno-missing-field-initializers)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # These depend on what is inlined, and come falsely from GCC 12. The sanitizers cover their ground.
  add_compile_options(-Wno-maybe-uninitialized -Wno-array-bounds -Wno-stringop-overflow -Wno-stringop-overread
    -Wno-restrict -Wno-free-nonheap-object -Wno-use-after-free)
  # GCC would spend a seventh of its time on collecting its garbage, to save a tenth of its memory.
  add_compile_options(--param=ggc-min-heapsize=1000000)
  if(CMAKE_CXX_FLAGS_RELEASE MATCHES -O1)
    # These passes take a fifth of a lightly optimized build.
    add_compile_options(-fno-inline-functions-called-once -fno-tree-pta -fno-tree-dse -fno-dse -fno-tree-dominator-opts
      -fno-forward-propagate -fira-region=one)
  endif()
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  add_compile_options(-Wno-deprecated-declarations) # It finds some inside libstdc++, so they are left to GCC.
endif()
string(REPLACE -O3 -O2 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
include_directories(${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR}/generated)

# Code for one kind of system is in files named after it.
if(WIN32)
  set(other_platform "(posix|process_node)\\.cpp$")
  add_compile_definitions(_WIN32_WINNT=0x0A00)
elseif(EMSCRIPTEN)
  set(other_platform "(windows|process_posix)\\.cpp$")
  include(.cmake/webassembly.cmake)
else()
  set(other_platform "(windows|process_node)\\.cpp$")
endif()

# Most of a C++ build goes on the same headers and templates over and over, so each of these folders is one translation
# unit, with the folders below it that are not listed before it. Any other folder is one by itself.
set(unity_folders frontend/sema/glsl frontend/sema/hlsl frontend/sema frontend protocol spirv/passes spirv/run spirv
  server/cli server/ide server/project/hosts server/project server)
list(JOIN unity_folders "|" unity_folders)

function(shaderd_compile_by_folder target)
  foreach(source IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE path)
    string(REGEX MATCH "^(${unity_folders})/|^.*/" folder ${path})
    string(MAKE_C_IDENTIFIER ${folder}all group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
endfunction()

# Adds every .cpp file below the current folder to `target`, but for those that match a regular expression in ARGN.
function(shaderd_add_sources target)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
  foreach(excluded IN LISTS ARGN other_platform)
    list(FILTER sources EXCLUDE REGEX ${excluded})
  endforeach()
  target_sources(${target} PRIVATE ${sources})
  shaderd_compile_by_folder(${target} ${sources})
endfunction()

# For a program that the build runs for a fraction of a second: optimizing it would only slow the build.
function(shaderd_build_as_tool target)
  target_compile_options(${target} PRIVATE -O0)
endfunction()

include(.cmake/profile.cmake)

find_package(Boost 1.74 REQUIRED)
find_package(FastFloat REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)

add_subdirectory(frontend)
add_subdirectory(protocol)
add_subdirectory(spirv)
add_subdirectory(server)
shaderd_optimize_by_profile(shaderd shaderd_frontend shaderd_spirv shaderd_project shaderd_server)

if(SHADERD_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

if(EMSCRIPTEN)
  configure_file(.cmake/package.json.in package.json @ONLY)
else()
  include(.cmake/packaging.cmake)
endif()

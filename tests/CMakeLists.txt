find_package(GTest REQUIRED)

# Tests take far longer to optimize than to run, so they link the libraries' plain machine code too.
add_compile_options(-O0)
if(SHADERD_USES_PROFILE)
  add_link_options(-fno-lto)
endif()

add_subdirectory(support)

# Adds the executable NAME_tests, made of every .cpp file below the folder NAME, as one CTest entry.
function(shaderd_add_tests name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
  if(NOT sources)
    return()
  endif()
  add_executable(${name}_tests ${sources})
  shaderd_compile_by_folder(${name}_tests ${sources})
  target_link_libraries(${name}_tests PRIVATE shaderd_test_support GTest::gmock_main ${ARGN})
  add_test(NAME ${name} COMMAND ${name}_tests --gtest_brief=1)
endfunction()

shaderd_add_tests(protocol shaderd_protocol)
shaderd_add_tests(frontend shaderd_frontend shaderd_spirv)
add_dependencies(frontend_tests shaderd)
shaderd_add_tests(spirv shaderd_run)
shaderd_add_tests(server shaderd_server)
shaderd_add_tests(end_to_end shaderd_protocol)
if(TARGET end_to_end_tests)
  add_dependencies(end_to_end_tests shaderd)
  target_compile_definitions(end_to_end_tests PRIVATE SHADERD_CMAKE="${CMAKE_COMMAND}"
                             SHADERD_CMAKE_GENERATOR="${CMAKE_GENERATOR}")
endif()

if(UNIX)
  add_subdirectory(fuzz)
endif()

find_package(Vulkan QUIET)
add_dependencies(spirv_tests shaderd)
target_link_libraries(spirv_tests PRIVATE nlohmann_json::nlohmann_json $<TARGET_NAME_IF_EXISTS:Vulkan::Vulkan>)
target_compile_definitions(spirv_tests PRIVATE SHADERD_HAS_VULKAN=$<TARGET_EXISTS:Vulkan::Vulkan>)

add_executable(benchmarks EXCLUDE_FROM_ALL benchmarks/main.cpp benchmarks/shaders.cpp benchmarks/workspace.cpp
                                          end_to_end/client.cpp)
set_target_properties(benchmarks PROPERTIES UNITY_BUILD_MODE BATCH)
# The client's own time is part of every figure.
target_compile_options(benchmarks PRIVATE $<$<CONFIG:Release>:-O2>)
target_link_libraries(benchmarks PRIVATE shaderd_test_support shaderd_frontend shaderd_protocol)
add_dependencies(benchmarks shaderd)

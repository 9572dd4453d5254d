add_library(shaderd_test_support STATIC)
shaderd_add_sources(shaderd_test_support)
target_link_libraries(shaderd_test_support PUBLIC GTest::gmock)
target_compile_definitions(shaderd_test_support PUBLIC
  SHADERD_SPIRV_TOOLS=$<BOOL:${SHADERD_SPIRV_TOOLS}>
  SHADERD_TESTS_DIR="${PROJECT_SOURCE_DIR}/tests"
  SHADERD_EXECUTABLE="${PROJECT_BINARY_DIR}/shaderd${CMAKE_EXECUTABLE_SUFFIX}")

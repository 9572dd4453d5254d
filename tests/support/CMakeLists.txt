add_library(shaderd_test_support STATIC)
shaderd_add_sources(shaderd_test_support)
target_link_libraries(shaderd_test_support PUBLIC GTest::gmock)
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=")
  set(is_sanitized 1)
else()
  set(is_sanitized 0)
endif()
target_compile_definitions(shaderd_test_support PUBLIC
  SHADERD_SPIRV_TOOLS=$<BOOL:${SHADERD_SPIRV_TOOLS}>
  SHADERD_IS_SANITIZED=${is_sanitized}
  SHADERD_TESTS_DIR="${PROJECT_SOURCE_DIR}/tests"
  SHADERD_EXECUTABLE="${PROJECT_BINARY_DIR}/shaderd${CMAKE_EXECUTABLE_SUFFIX}")

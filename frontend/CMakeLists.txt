add_library(shaderd_frontend STATIC)
shaderd_add_sources(shaderd_frontend)
target_link_libraries(shaderd_frontend PRIVATE Boost::headers FastFloat::fast_float)

file(GLOB_RECURSE builtin_tables CONFIGURE_DEPENDS builtins/tables/*.builtins)
set(embedded_tables ${PROJECT_BINARY_DIR}/generated/frontend/builtins/embedded_tables.cpp)
add_custom_command(
  OUTPUT ${embedded_tables}
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=${embedded_tables} -P ${CMAKE_CURRENT_SOURCE_DIR}/builtins/tables/embed.cmake
  DEPENDS builtins/tables/embed.cmake ${builtin_tables}
  COMMENT "Embedding the tables of built-in functions")
target_sources(shaderd_frontend PRIVATE ${embedded_tables})
shaderd_optimize_by_profile(shaderd_frontend)

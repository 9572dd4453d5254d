add_library(shaderd_frontend STATIC)
shaderd_add_sources(shaderd_frontend "^builtins/generator/")
target_link_libraries(shaderd_frontend PRIVATE Boost::headers FastFloat::fast_float)

add_executable(shaderd_generate_outline builtins/generator/main.cpp builtins/rows/outline.cpp)
shaderd_build_as_tool(shaderd_generate_outline)

# Defines the outline `name` from the tables in the folders ARGN, but for those that match `excluded`.
function(shaderd_add_outline name excluded)
  set(output ${PROJECT_BINARY_DIR}/generated/frontend/builtins/${name}.cpp)
  foreach(folder IN LISTS ARGN)
    file(GLOB found CONFIGURE_DEPENDS builtins/tables/${folder}/*.builtins)
    list(APPEND tables ${found})
  endforeach()
  list(FILTER tables EXCLUDE REGEX ${excluded})
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/generated/frontend/builtins)
  add_custom_command(
    OUTPUT ${output}
    COMMAND shaderd_generate_outline ${name} ${output} ${tables}
    DEPENDS shaderd_generate_outline ${tables}
    COMMENT "Generating ${name}"
    VERBATIM)
  target_sources(shaderd_frontend PRIVATE ${output})
endfunction()

shaderd_add_outline(kGlslOutline "^$" glsl)
shaderd_add_outline(kHlslOutline "^$" hlsl)
shaderd_add_outline(kEffectsOutline "/texture_legacy\\.builtins$" hlsl effects)

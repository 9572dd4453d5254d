find_path(SHADERD_SPIRV_GRAMMAR_DIR spirv.core.grammar.json PATH_SUFFIXES spirv/unified1 REQUIRED)

add_executable(shaderd_generate_grammar)
target_sources(shaderd_generate_grammar PRIVATE
  grammar/generator/main.cpp grammar/generator/read_grammar.cpp grammar/generator/write_tables.cpp)
target_link_libraries(shaderd_generate_grammar PRIVATE nlohmann_json::nlohmann_json)
shaderd_build_as_tool(shaderd_generate_grammar)

set(generated ${PROJECT_BINARY_DIR}/generated/spirv/grammar)
set(added_rows ${CMAKE_CURRENT_SOURCE_DIR}/grammar/newer_grammar.txt ${CMAKE_CURRENT_SOURCE_DIR}/ir/opcodes.txt)
add_custom_command(
  OUTPUT ${generated}/enums.h ${generated}/tables.inc
  COMMAND ${CMAKE_COMMAND} -E make_directory ${generated}
  COMMAND shaderd_generate_grammar ${SHADERD_SPIRV_GRAMMAR_DIR} ${generated} ${added_rows}
  DEPENDS shaderd_generate_grammar ${added_rows} ${SHADERD_SPIRV_GRAMMAR_DIR}/spirv.core.grammar.json
  COMMENT "Generating the SPIR-V grammar tables")
add_custom_target(shaderd_grammar DEPENDS ${generated}/enums.h ${generated}/tables.inc)

add_library(shaderd_spirv STATIC)
add_dependencies(shaderd_spirv shaderd_grammar)
target_link_libraries(shaderd_spirv PUBLIC shaderd_frontend)
if(SHADERD_SPIRV_TOOLS)
  find_package(SPIRV-Tools REQUIRED)
  shaderd_add_sources(shaderd_spirv "^grammar/generator/" "^run/" "^tools/no_validator")
  target_link_libraries(shaderd_spirv PRIVATE SPIRV-Tools-static)
else()
  shaderd_add_sources(shaderd_spirv "^grammar/generator/" "^run/" "^tools/validator")
endif()

add_subdirectory(run)

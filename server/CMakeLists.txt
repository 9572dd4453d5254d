# These two know neither the protocol nor the operating system.
add_library(shaderd_project STATIC)
shaderd_add_sources(shaderd_project "^[^/]*$" "^(cli|dap|ide|lsp|platform)/" "/generator/")
target_link_libraries(shaderd_project PUBLIC shaderd_frontend shaderd_spirv nlohmann_json::nlohmann_json
  PRIVATE Boost::headers)

add_library(shaderd_ide STATIC)
shaderd_add_sources(shaderd_ide "^[^/]*$" "^(cli|dap|lsp|platform|project)/")
target_link_libraries(shaderd_ide PUBLIC shaderd_project shaderd_run)
set_source_files_properties(ide/run/stb.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
find_library(SHADERD_LIBDEFLATE libdeflate.a)
if(SHADERD_LIBDEFLATE)
  target_link_libraries(shaderd_ide PRIVATE ${SHADERD_LIBDEFLATE})
  set_source_files_properties(ide/run/stb.cpp PROPERTIES COMPILE_DEFINITIONS SHADERD_LIBDEFLATE)
endif()

add_library(shaderd_server STATIC)
shaderd_add_sources(shaderd_server "^main\\.cpp$" "^(ide|project)/")
target_link_libraries(shaderd_server PUBLIC shaderd_ide shaderd_protocol PRIVATE Boost::headers)
target_compile_definitions(shaderd_server PRIVATE SHADERD_VERSION="${PROJECT_VERSION}")

# The hosts' tables become rows of an array, so that the executable needs no files beside it.
file(GLOB host_tables CONFIGURE_DEPENDS project/hosts/tables/*.json)
set(host_rows ${PROJECT_BINARY_DIR}/generated/server/hosts.inc)
add_executable(shaderd_generate_hosts project/hosts/generator/main.cpp)
target_link_libraries(shaderd_generate_hosts PRIVATE nlohmann_json::nlohmann_json)
shaderd_build_as_tool(shaderd_generate_hosts)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/generated/server)
add_custom_command(
  OUTPUT ${host_rows}
  COMMAND shaderd_generate_hosts ${host_rows} ${host_tables}
  DEPENDS shaderd_generate_hosts ${host_tables}
  COMMENT "Generating the hosts' rows"
  VERBATIM)
target_sources(shaderd_project PRIVATE ${host_rows})

add_executable(shaderd main.cpp)
target_link_libraries(shaderd PRIVATE shaderd_server)
set_target_properties(shaderd PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# With no shared libraries to load, the executable runs on any distribution and starts in a third of the time.
if(SHADERD_STATIC AND LINUX AND CMAKE_BUILD_TYPE STREQUAL "Release")
  target_link_options(shaderd PRIVATE -static -Wl,--gc-sections)
elseif(EMSCRIPTEN)
  shaderd_link_for_node(shaderd)
endif()
if(SHADERD_PROFILE_STAGE STREQUAL USE)
  shaderd_lay_out_by_profile(shaderd)
endif()
install(TARGETS shaderd)

# These two know neither the protocol nor the operating system.
add_library(shaderd_project STATIC)
shaderd_add_sources(shaderd_project "^[^/]*$" "^(cli|dap|ide|lsp|platform)/")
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
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${host_tables})
foreach(table IN LISTS host_tables)
  cmake_path(GET table STEM LAST_ONLY name)
  file(READ ${table} json)
  string(APPEND rows "HostTableText{\"${name}\", R\"json(${json})json\"},\n")
endforeach()
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/server/host_tables.inc CONTENT "@rows@" @ONLY)

add_executable(shaderd main.cpp)
target_link_libraries(shaderd PRIVATE shaderd_server)
set_target_properties(shaderd PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# With no shared libraries to load, the executable runs on any distribution and starts in a third of the time.
if(SHADERD_STATIC AND LINUX AND CMAKE_BUILD_TYPE STREQUAL "Release")
  target_link_options(shaderd PRIVATE -static -Wl,--gc-sections)
elseif(EMSCRIPTEN)
  shaderd_link_for_node(shaderd)
endif()
shaderd_optimize_as_whole(shaderd)
install(TARGETS shaderd)

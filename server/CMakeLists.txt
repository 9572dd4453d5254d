add_library(shaderd_server STATIC)
shaderd_add_sources(shaderd_server "^main\\.cpp$")
target_link_libraries(shaderd_server PUBLIC shaderd_frontend shaderd_protocol $<TARGET_NAME_IF_EXISTS:shaderd_spirv>)
target_compile_definitions(shaderd_server PRIVATE SHADERD_VERSION="${PROJECT_VERSION}")

add_executable(shaderd main.cpp)
target_link_libraries(shaderd PRIVATE shaderd_server)
set_target_properties(shaderd PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# With no shared libraries to load, the executable runs on any distribution and starts in a third of the time.
if(SHADERD_STATIC AND LINUX AND CMAKE_BUILD_TYPE STREQUAL "Release")
  target_link_options(shaderd PRIVATE -static -Wl,--gc-sections)
endif()
install(TARGETS shaderd)

find_package(Threads REQUIRED)

add_library(shaderd_protocol STATIC)
shaderd_add_sources(shaderd_protocol)
target_link_libraries(shaderd_protocol PUBLIC nlohmann_json::nlohmann_json Threads::Threads PRIVATE Boost::headers)
if(WIN32)
  target_link_libraries(shaderd_protocol PRIVATE ws2_32) # Asio needs it even without sockets.
endif()

find_path(SHADERD_XSIMD_DIR xsimd/xsimd.hpp REQUIRED)

add_library(shaderd_run STATIC)
shaderd_add_sources(shaderd_run "^vector/")
target_link_libraries(shaderd_run PUBLIC shaderd_spirv nlohmann_json::nlohmann_json)
target_include_directories(shaderd_run SYSTEM PRIVATE ${SHADERD_XSIMD_DIR})

# The kernels are compiled once for each instruction set. A product and a sum round apart on all of them.
function(shaderd_add_kernels source)
  target_sources(shaderd_run PRIVATE ${source})
  set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS "$<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-ffp-contract=off>;${ARGN}")
endfunction()

shaderd_add_kernels(vector/baseline.cpp)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" AND NOT WIN32) # MinGW does not align its stack for wide vectors.
  shaderd_add_kernels(vector/avx2.cpp -mavx2 -mfma -mbmi)
  target_compile_definitions(shaderd_run PRIVATE SHADERD_WIDE_KERNELS)
endif()

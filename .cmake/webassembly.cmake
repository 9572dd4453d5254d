# Builds with Emscripten for Node.js: shaderd.js and shaderd.wasm. `./dev wasm` uses it.

enable_language(C)

# Emscripten translates SSE2's intrinsics, which the kernels of pictures use through xsimd.
add_compile_options(-pthread -fwasm-exceptions -msimd128 -msse2)
# Boost 1.74 knows neither Emscripten's threads nor what C++20 took out of libc++.
add_compile_definitions(BOOST_HAS_PTHREADS BOOST_ASIO_HAS_STD_INVOKE_RESULT BOOST_NO_CXX98_FUNCTION_BASE)
# Linking with -O2 would run Binaryen's optimizer, of which conda-forge has too old a version.
add_link_options(-O1 -Wno-version-check)
# The first memory holds the stacks of a server's threads, so that it does not grow while they start.
add_link_options(-fwasm-exceptions -pthread -Wno-pthreads-mem-growth -sENVIRONMENT=node -sNODERAWFS -sEXIT_RUNTIME
  -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=256MB -sSTACK_SIZE=32MB)

# Before 5.0.5, Emscripten signals the end of a system call after it has let go of the caller, whose stack frame may be
# gone by then. That hangs a process now and then, or changes a value. This links the toolchain's own file with the two
# statements in the order of later versions.
function(shaderd_mend_proxying executable)
  set(folder ${EMSCRIPTEN_ROOT_PATH}/system/lib)
  file(READ ${folder}/pthread/proxying.c source)
  string(REGEX REPLACE "(pthread_mutex_unlock\\([^;]*;)([ \n]*)(pthread_cond_signal\\([^;]*;)" "\\3\\2\\1" source "${source}")
  file(CONFIGURE OUTPUT proxying.c CONTENT "@source@" @ONLY)
  add_library(shaderd_proxying OBJECT ${CMAKE_CURRENT_BINARY_DIR}/proxying.c)
  target_include_directories(shaderd_proxying PRIVATE ${folder}/pthread ${folder}/libc/musl/src/internal)
  target_compile_options(shaderd_proxying PRIVATE -w -Dhidden=) # A macro of musl's own build.
  target_link_libraries(${executable} PRIVATE shaderd_proxying)
endfunction()

function(shaderd_link_for_node executable)
  if(EMSCRIPTEN_VERSION VERSION_LESS 5.0.5)
    shaderd_mend_proxying(${executable})
  endif()
  set(folder ${PROJECT_SOURCE_DIR}/server/platform)
  # The allocator is the default one. Emscripten's mimalloc rests on a lock that threads wait for by spinning.
  target_link_options(${executable} PRIVATE -sPROXY_TO_PTHREAD
    --js-library=${folder}/node_library.js --pre-js=${folder}/node_start.js --extern-pre-js=${folder}/node_shebang.js)
  set_property(TARGET ${executable} APPEND PROPERTY LINK_DEPENDS ${folder}/node_library.js ${folder}/node_start.js)
  add_custom_command(TARGET ${executable} POST_BUILD COMMAND chmod +x $<TARGET_FILE:${executable}>)
endfunction()

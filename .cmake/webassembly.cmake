# Builds with Emscripten for Node.js: shaderd.js and shaderd.wasm. `./dev wasm` uses it.

# Emscripten translates SSE2's intrinsics, which the kernels of pictures use through xsimd.
add_compile_options(-pthread -fwasm-exceptions -msimd128 -msse2)
# Boost 1.74 knows neither Emscripten's threads nor what C++20 took out of libc++.
add_compile_definitions(BOOST_HAS_PTHREADS BOOST_ASIO_HAS_STD_INVOKE_RESULT BOOST_NO_CXX98_FUNCTION_BASE)
# Linking with -O2 would run Binaryen's optimizer, of which conda-forge has too old a version.
add_link_options(-O1 -Wno-version-check)
# The first memory holds the stacks of a server's threads, so that it does not grow while they start.
add_link_options(-fwasm-exceptions -pthread -Wno-pthreads-mem-growth -sENVIRONMENT=node -sNODERAWFS -sEXIT_RUNTIME
  -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=256MB -sSTACK_SIZE=32MB)

function(shaderd_link_for_node executable)
  set(folder ${PROJECT_SOURCE_DIR}/server/platform)
  # The allocator is the default one. Emscripten's mimalloc rests on a lock that threads wait for by spinning.
  target_link_options(${executable} PRIVATE -sPROXY_TO_PTHREAD
    --js-library=${folder}/node_library.js --pre-js=${folder}/node_start.js --extern-pre-js=${folder}/node_shebang.js)
  set_property(TARGET ${executable} APPEND PROPERTY LINK_DEPENDS ${folder}/node_library.js ${folder}/node_start.js)
  add_custom_command(TARGET ${executable} POST_BUILD COMMAND chmod +x $<TARGET_FILE:${executable}>)
endfunction()

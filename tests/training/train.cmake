# Runs the shaderd in the folder BUILD, which counts its branches, and writes counts.profdata there for the compiler.
# TOOLS is the folder of LLVM's programs.
cmake_minimum_required(VERSION 3.25)

set(shaderd ${BUILD}/shaderd)
set(folder ${BUILD}/training)
include(${CMAKE_CURRENT_LIST_DIR}/work.cmake)

set(ENV{LLVM_PROFILE_FILE} ${folder}/profiles/%p.profraw)
foreach(round RANGE 1 10)
  foreach(shader IN LISTS small_shaders)
    compile_small(${shader})
  endforeach()
endforeach()
foreach(round RANGE 1 4)
  run(compile ${glsl} -o out.spv)
  run(compile ${hlsl} -o out.spv)
  run(compile ${engine} -o out.spv) # Twice, to give headers more weight.
  run(compile ${engine} -o out.spv)
endforeach()

# The rest takes longer than typical commands, and would outweigh them if it ran as often.
run(compile -O ${glsl} -o out.spv)
run(compile -O ${hlsl} -o out.spv)
run(glslc -O -g small.frag -o out.spv)
edit(lit.glsl glsl)
edit(lit.hlsl hlsl)
run_with_mistakes(check ${tests}/hosts ${tests}/editors ${tests}/frontend/shaders)
compile_test_shaders(-O)

execute_process(COMMAND ${TOOLS}/llvm-profdata merge ${folder}/profiles -o ${BUILD}/counts.profdata
  COMMAND_ERROR_IS_FATAL ANY)
file(REMOVE_RECURSE ${folder}/profiles)

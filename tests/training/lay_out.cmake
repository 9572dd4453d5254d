# Has BOLT move the code that typical commands run into one place of EXECUTABLE. A small shader runs little of much
# code, and spends more time on bringing in pages than on their instructions. TOOLS is the folder of LLVM's programs.
cmake_minimum_required(VERSION 3.25)

set(folder ${EXECUTABLE}_layout)
set(shaderd ${folder}/shaderd)
include(${CMAKE_CURRENT_LIST_DIR}/work.cmake)

function(run_tool name)
  execute_process(COMMAND ${TOOLS}/${name} ${ARGN} WORKING_DIRECTORY ${folder}
    RESULT_VARIABLE status OUTPUT_VARIABLE log ERROR_VARIABLE log)
  if(status)
    message(FATAL_ERROR "${name} failed (${status}):\n${log}")
  endif()
  return(PROPAGATE log)
endfunction()

function(keep_profile name)
  file(RENAME ${folder}/last.fdata ${folder}/${name}.fdata)
endfunction()

# Appends to the file `order` the functions that have run so far. The first mention of a function gives its place.
function(place_what_ran)
  file(GLOB_RECURSE profiles ${folder}/*.fdata)
  run_tool(merge-fdata ${profiles} -o profile)
  run_tool(llvm-bolt linked -o unused -data profile -reorder-functions=cdsort -generate-function-order=ran)
  file(READ ${folder}/ran functions)
  file(APPEND ${folder}/order "${functions}")
endfunction()

file(RENAME ${EXECUTABLE} ${folder}/linked)

# A child process writes the profile, and holds the output open until then.
run_tool(llvm-bolt linked -o ${shaderd} -instrument -instrumentation-file=last.fdata
  -instrumentation-sleep-time=1 -instrumentation-no-counters-clear)
# BOLT 22 does not make its runtime the entry point of a static executable. That field is at byte 24 of the header.
string(REGEX MATCH "entry point is (0x[0-9a-f]+)" entry "${log}")
execute_process(COMMAND perl -e "print pack 'Q', ${CMAKE_MATCH_1}"
  COMMAND dd of=${shaderd} bs=1 seek=24 conv=notrunc status=none COMMAND_ERROR_IS_FATAL ANY)

# From the shortest runs to the longest, so that each kind of work finds its functions together.
foreach(shader IN LISTS small_shaders)
  compile_small(${shader})
  keep_profile(${shader})
endforeach()
place_what_ran()
foreach(work IN ITEMS engine glsl hlsl)
  run(compile ${${work}} -o out.spv)
  keep_profile(compile-${work})
  place_what_ran()
endforeach()
compile_test_shaders()
run_with_mistakes(check ${tests}/frontend/shaders/preprocessor ${tests}/frontend/shaders/glsl)
keep_profile(check)
place_what_ran()
foreach(language IN ITEMS glsl hlsl)
  run(compile -O ${${language}} -o out.spv)
  keep_profile(optimize-${language})
  edit(lit.${language} ${language})
  keep_profile(edit-${language})
endforeach()
place_what_ran()

# `strip` would break the result, so BOLT drops the symbols itself.
run_tool(llvm-bolt linked -o ${shaderd} -data profile -reorder-blocks=ext-tsp -reorder-functions=user
  -function-order=order -split-functions -split-all-cold -split-eh -remove-symtab)

# A broken result stops the build. A call with no input is refused by an exception, which unwinds through moved code.
run(compile -O ${hlsl} -o out.spv)
execute_process(COMMAND ${shaderd} glslang RESULT_VARIABLE status OUTPUT_QUIET ERROR_QUIET)
if(NOT status EQUAL 1)
  message(FATAL_ERROR "The reordered executable cannot handle an exception: ${status}")
endif()
file(RENAME ${shaderd} ${EXECUTABLE})

# Runs the program TRAINING on the folder SHADERS, puts its counts where the compiler looks for them in the folder
# BUILD, and writes the file STAMP.
file(GLOB_RECURSE old_counts ${BUILD}/*.gcda)
if(old_counts)
  file(REMOVE ${old_counts})
endif()
execute_process(COMMAND ${TRAINING} ${SHADERS} COMMAND_ERROR_IS_FATAL ANY)

file(GLOB_RECURSE counts ${BUILD}/*.gcda)
foreach(source IN LISTS counts)
  string(REPLACE _counting.dir .dir destination ${source})
  cmake_path(GET destination PARENT_PATH folder)
  file(MAKE_DIRECTORY ${folder})
  file(RENAME ${source} ${destination})
endforeach()
file(WRITE ${STAMP} "")

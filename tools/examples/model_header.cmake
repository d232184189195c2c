# The system's own Python is the one that sees python3-yaml.
find_program(BERTH_PYTHON python3 HINTS /usr/bin)

# berth_model_header(target name file) lets `target` include <name>.h, which is made again whenever
# the model's file changes.
function(berth_model_header target name file)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/model_header.py)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${target}_models)
  cmake_path(ABSOLUTE_PATH file)
  file(MAKE_DIRECTORY ${folder})
  add_custom_command(OUTPUT ${folder}/${name}.h
    COMMAND ${BERTH_PYTHON} ${script} ${file} ${folder}/${name}.h
    DEPENDS ${script} ${file} VERBATIM)
  target_sources(${target} PRIVATE ${folder}/${name}.h)
  target_include_directories(${target} PRIVATE ${folder})
endfunction()

find_library(BERTH_LIBCSV NAMES libcsv.a csv REQUIRED)

berth_module(io
  SOURCES arousal_file.cpp crowd_file.cpp output.cpp table.cpp text.cpp yaml.cpp yaml_tree.cpp
  USES arousal)
target_link_libraries(berth_io PRIVATE fmt::fmt-header-only ${YAML_CPP_LIBRARIES} ${BERTH_LIBCSV})

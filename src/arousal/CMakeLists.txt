berth_module(arousal SOURCES built_in.cpp model.cpp zone.cpp USES world)

# Flight software gets the built-in model without a YAML parser: each line becomes a statement.
set(model ${PROJECT_SOURCE_DIR}/models/arousal.yaml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${model})
file(STRINGS ${model} lines REGEX "^(range|  [a-z*]+):")
list(TRANSFORM lines REPLACE "^range: (.*)" "model.range = \\1")
list(TRANSFORM lines REPLACE "^  ([a-z*]+): (.*)" "set_term(\"\\1\", \\2)")
list(JOIN lines ";\n" statements)
file(CONFIGURE OUTPUT built_in_arousal.inc CONTENT "@statements@;\n" @ONLY)
target_include_directories(berth_arousal PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

include(${PROJECT_SOURCE_DIR}/tools/examples/model_header.cmake)
set(models ${PROJECT_SOURCE_DIR}/models)

berth_test(model_header_tests model_header_test.cpp)
target_link_libraries(model_header_tests PRIVATE berth::io)
berth_model_header(model_header_tests fitted ${models}/arousal.yaml)
berth_model_header(model_header_tests identified ${models}/arducopter_velocity.yaml)
berth_model_header(model_header_tests bare_arousal bare_arousal.yaml)
berth_model_header(model_header_tests bare_dynamics bare_dynamics.yaml)

berth_python_test(model_header_script_tests test_model_header.py)

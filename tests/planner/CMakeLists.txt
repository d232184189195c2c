berth_test(planner_tests
  certificate_test.cpp closed_form_test.cpp height_test.cpp limits_test.cpp margin_test.cpp
  numerics_test.cpp planner_test.cpp route_test.cpp)
target_include_directories(planner_tests PRIVATE ${PROJECT_SOURCE_DIR}/src/planner)
target_link_libraries(planner_tests PRIVATE berth::planner)
berth_python_test(plan_command_tests test_plan.py)

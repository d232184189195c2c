find_package(Threads REQUIRED)

berth_module(control
  SOURCES assembly.cpp controller.cpp cpu_scorer.cpp crew.cpp crowd_writer.cpp engine.cpp
          obstacle_writer.cpp options.cpp plan_chooser.cpp problem_writer.cpp start_up_check.cpp
          status.cpp temperature.cpp vehicle_tracker.cpp
  USES arousal dynamics)
berth_add_model(berth_control models.cpp)
target_include_directories(berth_control PRIVATE .)
target_compile_options(berth_control PRIVATE
  "$<$<COMPILE_LANGUAGE:CXX>:-fno-math-errno;-fno-trapping-math>")
target_link_libraries(berth_control PRIVATE Threads::Threads)

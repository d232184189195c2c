berth_module(world SOURCES track.cpp world.cpp USES math)

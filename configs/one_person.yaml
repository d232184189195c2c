# The lower the threshold, the wider the berth: try --set safety.threshold=1.4, 0.9 and 0.5.
# With --set controller.preset=dissertation, it is Figure 4.7 of the dissertation.
start: {position: [-10, 0]}
goal: {position: [10, 0], tolerance: 1, speed_tolerance: 1}  # that preset seldom stops dead
people:
  - {position: [0, 0.3], heading: 3.0}
safety: {threshold: 0.9}

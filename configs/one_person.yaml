# Figure 4.7 of the dissertation: the lower the threshold, the wider the berth.
# Try --set safety.threshold=1.4, 0.9 and 0.5.
start: {position: [-10, 0]}
goal: {position: [10, 0], tolerance: 1, speed_tolerance: 1}  # this preset seldom stops dead
people:
  - {position: [0, 0.3], heading: 3.0}
safety: {threshold: 0.9}
controller: {preset: dissertation}

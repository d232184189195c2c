# A vehicle that answers late, in a gusty wind, with noisy sensors, controlled at 25 Hz.
start: {position: [-12, -1]}
goal: {position: [12, 1]}
crowd: {tracks: synthetic_crowd.csv}
simulation:
  period: 0.04
  delay: 0.2  # the controller is told the same, unless controller.delay says otherwise
  wind: [-0.5, 0.8]
  gusts: 0.1
  noise: {position: 0.02, velocity: 0.02, people_position: 0.1, people_velocity: 0.05}

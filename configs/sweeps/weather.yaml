# Three disturbances at once, by Latin hypercube, for a cautious vehicle and a brisk one.
scenario: ../one_person.yaml
list:
  - {vehicle.max_speed: 2, vehicle.max_acceleration: 1.5}
  - {vehicle.max_speed: 4, vehicle.max_acceleration: 3}
latin_hypercube:
  points: 50
  ranges:
    simulation.gusts: [0, 0.8]
    simulation.delay: [0, 0.4]
    simulation.noise.people_position: {from: 0.01, to: 0.5, log: true}
seeds: 4

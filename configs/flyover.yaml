# Three numbers in a position fly in 3-D: from the ground, over a row of people, to a balcony.
start: {position: [-9, 0, 0]}
goal: {position: [9, 1, 3]}
bounds: {min: [-11, -3, 0], max: [11, 3, 7]}
people:
  - {position: [0, -2], heading: 3.1}
  - {position: [0, 0], heading: 3.1, head_height: 1.2}
  - {position: [0, 2], heading: 3.1}

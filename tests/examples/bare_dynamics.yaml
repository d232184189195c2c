# Only the required keys.
step: 0.1
states: [x, y, vx, vy]
inputs: [ux, uy]
A: [[1, 0, 0.1, 0], [0, 1, 0, 0.1], [0, 0, 1, 0], [0, 0, 0, 1]]
B: [[0.005, 0], [0, 0.005], [0.1, 0], [0, 0.1]]

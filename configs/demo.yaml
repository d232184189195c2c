# Across a square, through a synthetic crowd, past a fountain and a kiosk.
start: {position: [-12, -1]}
goal: {position: [12, 1]}
bounds: {min: [-14, -8], max: [14, 8]}
crowd: {tracks: synthetic_crowd.csv}
obstacles:
  - disc: {center: [1.5, 0.5], radius: 1.2}
  - polygon: [[-10, 2.5], [-7.5, 2.5], [-7.5, 3.5], [-9, 3.5], [-9, 5.5], [-10, 5.5]]
vehicle: {radius: 0.2}

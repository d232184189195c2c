# Fitted by `berth fit` to a SYNTHETIC study: no person was measured.
format: 1
kind: arousal
synthetic: true  # no person was measured
range: 20
coverage:  # beyond it, the model turns cautious
  distance: [0.57, 20]  # m from the head
  height: [-1.7, 10.13]  # m above the head
  climb: [-3.35, 3.47]  # m/s
  speed: 7.55  # m/s
attention:  # for the live filter
  period: 0.100000  # s
  lag: 1.500  # s
  lapse: 1.920744030e-03
  recovery: 3.633362549e-02
  noise: 9.258507051e-02
  noise_growth: 1.890153553e+00
  weights: [6.720396445e-01, 3.279603555e-01]
  means: [4.841277949e-01, 1.423802891e+00]
  deviations: [2.091743148e-01, 9.830893445e-01]
terms:
  const: 1.322727598e+00
  ddot: -2.533273122e-01
  ddot*ddot: 3.175134389e-02
  ddot*ddot*ddot: -5.072092176e-05
  d: -1.925271295e-01
  d*ddot: 3.049473923e-02
  d*ddot*ddot: -2.493187588e-03
  d*d: 1.199463778e-02
  d*d*ddot: -1.303460423e-03
  d*d*d: -1.459808398e-04
provenance:
  sources: ['study.csv']
  method: attention
  subjects: 24
  samples: 75783
  lag: 1.500
  iterations: 18
  held_out_gain: 0.636
  vertical_ridge: left out
  directional_ridge: left out
  sided_ridge: left out
  # The least and greatest of each feature.
  d: [0.25, 20.00]
  ddot: [-8.20, 8.16]
  x: [-19.92, 19.95]
  y: [-19.93, 19.95]
  vx: [-7.85, 8.03]
  vy: [-8.12, 7.73]
  z: [-1.70, 10.29]
  vz: [-4.07, 4.14]

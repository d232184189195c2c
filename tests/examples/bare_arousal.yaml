# Only the required key.
terms: {const: 2, d: -3e-1, vx*d: 0.01}

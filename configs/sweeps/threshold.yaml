# The threshold study of the dissertation (Figure 4.7): the lower the threshold, the wider the
# berth, and the longer the flight. For its controller too, add --set set.controller.preset=dissertation.
scenario: ../one_person.yaml
grid:
  safety.threshold: [0.3, 0.4, 0.5, 0.7, 0.9, 1.1, 1.4]
seeds: 100

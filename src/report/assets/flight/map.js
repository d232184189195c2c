// The flight from above, with what the pilot had in mind at each moment.

class FlightMap extends SceneMap {
  constructor(data) {
    const { snapshots } = data;
    super(data, {
      legend: [
        ["Plan", mapStroke("plan"), snapshots.length],
        ["Rollouts", mapShape("rollout", "M-9,0L9,-6M-9,0H9M-9,0L9,6"),
          snapshots[0]?.rollouts.length],
        ["Planner’s route", mapStroke("guide"), snapshots.some(({ route }) => route !== "")],
      ],
      shapes: (map, time) => {
        const { plan, rollouts, route } = sampledPathsAt(data, time);
        return [
          mapShape("guide", map.outline(route)),
          ...rollouts.map((path) => mapShape("rollout", map.outline(path))),
          mapShape("plan", map.outline(plan)),
        ];
      },
    });
  }
}

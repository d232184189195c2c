"""`berth plan`, judged by evaluating the Bézier curves that it writes."""

import csv
import math
import unittest

from harness import ROOT, CommandTest
from selenium.webdriver.common.by import By

CONFIGS = ROOT / "configs"
ACROSS = "start: {position: [-10, 0]}\ngoal: {position: [10, 0]}\n"


def position_at(segments, time):
    for segment in segments:
        if time <= segment["duration"] or segment is segments[-1]:
            break
        time -= segment["duration"]
    share, points = time / segment["duration"], segment["control_points"]
    degree = len(points) - 1
    weights = [
        math.comb(degree, i) * share**i * (1 - share) ** (degree - i) for i in range(degree + 1)
    ]
    return [sum(w * p[axis] for w, p in zip(weights, points, strict=True)) for axis in range(3)]


class PlanTest(CommandTest):
    def scenario(self, text):
        path = self.folder / "scene.yaml"
        path.write_text(text)
        return path

    def rows(self):
        with (self.out / "trajectory.csv").open() as file:
            return [{k: float(v or "nan") for k, v in row.items()} for row in csv.DictReader(file)]

    def test_a_long_flight_keeps_track_of_everyone_on_the_way(self):
        walks = [
            (12 * i, 25 * (-1) ** i, 0.5 * (-1) ** (i + 1) / (1 + i % 4)) for i in range(1, 30)
        ]
        people = "".join(f"  - {{position: [{x}, {y}], velocity: [0, {v}]}}\n" for x, y, v in walks)
        ends = "start: {position: [0, 0]}\ngoal: {position: [400, 0]}\n"
        self.berth("plan", self.scenario(f"{ends}people:\n{people}"))
        for row in self.rows():
            nearest = min(
                math.hypot(row["x"] - x, row["y"] - y - v * row["t"]) for x, y, v in walks
            )
            self.assertAlmostEqual(row["nearest_person"], nearest, 4)
            self.assertGreater(nearest, 0.6)
        self.assertLess(self.summary()["peak_arousal"], 1.2)

    def test_every_example_is_certified_and_its_table_follows_its_curves(self):
        for config in sorted(CONFIGS.glob("*.yaml")):
            with self.subTest(config.name):
                self.berth("plan", config)
                summary, rows = self.summary(), self.rows()
                self.assertTrue(summary["certified"])
                self.assertGreaterEqual(summary["cost"], summary["duration"])
                self.assertEqual(rows[0]["t"], 0)
                self.assertAlmostEqual(rows[-1]["t"], summary["duration"], places=6)
                for row in rows:
                    expected = position_at(summary["segments"], row["t"])
                    self.assertLess(math.dist(expected, [row[axis] for axis in "xyz"]), 1e-5)

    def test_it_prints_its_clearances_and_peak_arousal(self):
        scene = self.scenario(
            "start: {position: [-10, 0, 2]}\ngoal: {position: [10, 0, 2]}\n"
            "people: [{position: [4, 0]}]\nobstacles: [{polygon: [[-3, -2], [-3, 1]]}]\n"
        )
        printed = self.berth("plan", scene).stdout
        self.assertRegex(printed, r"0\.1\d\d m from obstacles")
        self.assertRegex(printed, r"(2\.000|1\.999) m from the geofence and the ground")
        self.assertRegex(printed, r"\d m beyond people's safety distance")
        self.assertIn(f"arousal  {self.summary()['peak_arousal']:.2f} at its peak", printed)

    def test_the_safety_distance_holds_up_to_the_overhead(self):
        scene = self.scenario(
            "start: {position: [-20, 0, 30]}\ngoal: {position: [0, 0, 30]}\n"
            "people: [{position: [0, 0]}]\n"
        )
        self.berth("plan", scene)
        self.assertAlmostEqual(self.summary()["certificate"]["people_gap_m"], 26.4, places=2)
        self.berth("plan", scene, "--set", "safety.overhead=40", status=1)
        self.assertEqual(self.summary()["failure"], "goal_blocked")

    def test_the_degree_can_be_set(self):
        self.berth("plan", self.scenario(ACROSS), "--set", "planner.degree=3")
        (segment,) = self.summary()["segments"]
        self.assertEqual(len(segment["control_points"]), 4)
        self.assertAlmostEqual(segment["duration"], 10, places=4)

    def test_a_threshold_of_zero_gives_the_closed_form_for_arousal_by_speed(self):
        (self.folder / "speed.yaml").write_text("terms: {vx*vx: 0.1, vy*vy: 0.1, vz*vz: 0.1}\n")
        scene = self.scenario(
            "start: {position: [0, 0]}\ngoal: {position: [10, 0]}\npeople: [{position: [0, 30]}]\n"
            "safety: {model: speed.yaml, threshold: 0}\nplanner: {degree: 3, arousal_weight: 10}\n"
        )
        self.berth("plan", scene)
        self.assertAlmostEqual(self.summary()["duration"], 8.863320, places=4)
        self.assertAlmostEqual(self.summary()["cost"], 4 / 3 * 8.863320, places=4)

    def test_a_lower_threshold_gives_a_wider_berth(self):
        gaps = []
        for threshold in (1.4, 0.9, 0.5):
            setting = f"safety.threshold={threshold}"
            self.berth("plan", CONFIGS / "personal_space.yaml", "--set", setting)
            gaps.append(self.summary()["certificate"]["people_gap_m"])
            self.assertLess(self.summary()["peak_arousal"], 1.1 * threshold)
        self.assertLess(gaps[0] + 0.3, gaps[1])
        self.assertLess(gaps[1] + 0.3, gaps[2])

    def test_a_walker_is_missed_where_they_will_be_even_after_the_simulation_ends(self):
        walker = "people: [{position: [0, -4.2], velocity: [0, 1]}]\nsimulation: {duration: 1}\n"
        self.berth("plan", self.scenario(ACROSS + walker), "--set", "planner.arousal_weight=0")
        nearest = min(math.hypot(row["x"], row["y"] + 4.2 - row["t"]) for row in self.rows())
        self.assertGreater(nearest, 0.6)

    def test_people_count_for_the_whole_of_a_flight_that_outlasts_the_simulation(self):
        (self.folder / "late.csv").write_text("t,id,x,y\n45,1,150,0\n100,1,150,0\n")
        for people in ("crowd: {tracks: late.csv}", "people: [{position: [150, 0]}]"):
            with self.subTest(people):
                ends = "start: {position: [0, 0]}\ngoal: {position: [200, 0]}\n"
                self.berth("plan", self.scenario(ends + people))
                row = min(self.rows(), key=lambda row: math.hypot(row["x"] - 150, row["y"]))
                distance = math.hypot(row["x"] - 150, row["y"])
                self.assertGreater(distance, 0.6)
                self.assertAlmostEqual(row["nearest_person"], distance, places=4)

    def test_a_sealed_room_is_reported_with_its_outputs(self):
        corners = ["[8, -2]", "[12, -2]", "[12, 2]", "[8, 2]"]
        walls = "".join(f"  - polygon: [{corners[i - 1]}, {corners[i]}]\n" for i in range(4))
        done = self.berth("plan", self.scenario(f"{ACROSS}obstacles:\n{walls}"), status=1)
        self.assertIn("sealed off", done.stdout)
        summary = self.summary()
        self.assertEqual(
            [summary[key] for key in ("certified", "failure", "segments")], [False, "no_route", []]
        )
        self.assertEqual(self.rows(), [])

    def test_bad_input_writes_nothing(self):
        done = self.berth("plan", self.scenario(ACROSS + "planner: {degree: 40}\n"), status=2)
        self.assertIn("planner.degree", done.stderr)
        self.assertFalse(self.out.exists())

    def test_the_report_draws_curves_hulls_and_alternatives(self):
        self.berth("plan", CONFIGS / "pocket.yaml")
        curves = len(self.summary()["segments"])
        browser = self.open_report()
        browser.implicitly_wait(10)

        def count(selector):
            return len(browser.find_elements(By.CSS_SELECTOR, f"#map {selector}"))

        self.assertEqual(count(".curve-hull"), curves)
        self.assertEqual(count(".control-point") + count(".join"), 10 * curves)
        self.assertGreater(count(".alternative"), 1)
        browser.find_element(By.CSS_SELECTOR, "#layers input").click()
        self.assertEqual(count(":is(.curve-hull, .drone)"), 1)

        self.berth("plan", CONFIGS / "pocket.yaml", "--set", "goal.position=[-4, 7.2]", status=1)
        browser.refresh()
        self.assertEqual(count(".obstacle"), 1)
        self.assertIn("No plan: the goal", browser.find_element(By.ID, "verdict").text)

        self.berth("sim", CONFIGS / "pocket.yaml")
        browser.refresh()
        guide = browser.find_element(By.CSS_SELECTOR, "#map .guide")
        self.assertIn("L", guide.get_attribute("d"))
        self.assertIn("Planner’s route", browser.find_element(By.ID, "legend").text)
        self.assertEqual(browser.get_log("browser"), [])


if __name__ == "__main__":
    unittest.main()

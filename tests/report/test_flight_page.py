"""Flies small scenarios with the program named by $BERTH and uses their reports in Chromium."""

import csv
import json
import math
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from harness import start_browser
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

HOSTILE_ID = "<!--<script></script><img src=x onerror=\"document.title='run'\">&amp;{{data}}"
HOSTILE_NAME = "<!--<script>'\"&lt;<img src=x>"
INVALID_UTF8_ID = "caf\udce9"  # Written as the lone byte 0xE9.
LAPTOP, PHONE = (1366, 768), (360, 740)


def write_crowd(path, rows):
    with path.open("w", newline="", encoding="utf-8", errors="surrogateescape") as file:
        csv.writer(file, lineterminator="\n").writerows([("t", "id", "x", "y"), *rows])


def fly(folder, name, start=(-6, 0), goal=(6, 0), expected_status=0, **sections):
    """Returns the folder that holds the flight's outputs."""
    scenario = {
        "start": {"position": start},
        "goal": {"position": goal},
        "controller": {"samples": 500, "backend": "cpu"},
        **sections,
    }
    path = folder / f"{name}.yaml"
    path.write_text(json.dumps(scenario))  # JSON is YAML.
    out = Path(tempfile.mkdtemp(dir=folder)) / "out"
    command = [os.environ["BERTH"], "sim", path, "--out", out]
    run = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    if run.returncode != expected_status:
        raise AssertionError(f"{name} exited with {run.returncode}:\n{run.stdout}{run.stderr}")
    return out


class FlightPageTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(tempfile.mkdtemp())
        cls.addClassCleanup(shutil.rmtree, cls.folder)
        walker = [(0, "walker", 2, 3), (40, "walker", -18, 3)]
        visitor = [(0.5, "visitor", 0, -4), (1.5, "visitor", 1, -4)]
        write_crowd(cls.folder / "crowd.csv", sorted(walker + visitor))
        cls.crossing = fly(cls.folder, "crossing", crowd={"tracks": "crowd.csv"})
        cls.browser = start_browser()
        cls.addClassCleanup(cls.browser.quit)

    def tearDown(self):
        self.assertEqual(self.browser.get_log("browser"), [])

    def open(self, out, screen=LAPTOP):
        metrics = {"width": screen[0], "height": screen[1], "deviceScaleFactor": 1, "mobile": False}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
        self.browser.get((out / "report.html").as_uri())
        self.wait_until(lambda: self.find_all("#map .drone"))

    def wait_until(self, condition):
        WebDriverWait(self.browser, 30, poll_frequency=0.02).until(lambda _: condition())

    def find(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def find_all(self, selector):
        return self.browser.find_elements(By.CSS_SELECTOR, selector)

    def press(self, keys):
        self.find("#time").send_keys(keys)

    def row(self):
        return int(self.find("#time").get_property("value"))

    def boxes(self, selector):
        """The screen rectangles of the matches, measured from the map's corner."""
        script = """
            const origin = document.getElementById("map").getBoundingClientRect();
            return [...document.querySelectorAll(arguments[0])].map((element) => {
              const { x, y, width, height } = element.getBoundingClientRect();
              const centre = [x + width / 2 - origin.x, y + height / 2 - origin.y];
              return { centre, width, height };
            });"""
        return self.browser.execute_script(script, selector)

    def centre(self, selector):
        return self.boxes(selector)[0]["centre"]

    def people(self):
        return {title.get_property("textContent") for title in self.find_all("#map .person title")}

    def plots(self):
        return [plot.get_attribute("id").removeprefix("plot-") for plot in self.find_all(".chart")]

    def test_requests_nothing_but_itself(self):
        self.open(self.crossing)
        self.browser.get_log("performance")  # Drops what came before this page.
        self.open(self.crossing)
        log = self.browser.get_log("performance")
        events = [json.loads(entry["message"])["message"] for entry in log]
        requests = [event for event in events if event["method"] == "Network.requestWillBeSent"]
        urls = {request["params"]["request"]["url"] for request in requests}
        self.assertEqual(urls, {(self.crossing / "report.html").as_uri()})

    def test_opens_on_the_verdict_and_the_peak_of_arousal(self):
        self.open(self.crossing)
        summary = json.loads((self.crossing / "summary.json").read_text())
        self.assertRegex(self.find("#verdict").text, "^Arrived")
        self.assertIn(f"{summary['flight_s']:.1f}", self.find("#figures").text)
        reading = float(self.find("#plot-arousal .readout b").text)
        self.assertAlmostEqual(reading, summary["peak_arousal"], delta=0.006)
        self.assertIn("synthetic", self.find("#arousal-source").text)
        self.assertIn("synthetic", self.find("#plot-arousal").text)

    def test_slider_moves_the_drone_from_start_to_goal(self):
        self.open(self.crossing)
        self.press(Keys.HOME)
        self.assertLess(math.dist(self.centre("#map .drone"), self.centre("#map .start")), 1)
        self.press(Keys.END)
        goal = self.boxes("#map .goal")[0]
        miss = math.dist(self.centre("#map .drone"), goal["centre"])
        self.assertLess(miss, goal["width"] / 2 + 1)

    def test_slider_moves_people_rollouts_and_cursors(self):
        def view():
            self.assertTrue(self.find_all("#map .rollout"))
            moving = (".person .body", ".rollout", ".plan")
            return [self.boxes(f"#map {part}")[0] for part in moving] + [
                cursor.get_attribute("x1") for cursor in self.find_all(".cursor")
            ]

        self.open(self.crossing)
        self.press(Keys.HOME)
        before = view()
        self.press(Keys.ARROW_RIGHT * 20)
        self.assertEqual(self.find("#clock").text, "2.0 s")
        for earlier, later in zip(before, view(), strict=True):
            self.assertNotEqual(earlier, later)

    def test_the_plan_is_drawn_where_the_drone_then_flies(self):
        self.open(fly(self.folder, "diagonal", start=(3, 2), goal=(-3, -1)))
        self.press(Keys.HOME)
        plan = self.boxes("#map .plan")[0]
        route = self.boxes("#map .route")[0]
        self.assertLess(math.dist(plan["centre"], route["centre"]), 0.1 * route["width"])
        self.assertAlmostEqual(plan["width"] / route["width"], 1, delta=0.2)

    def test_a_long_flight_is_thinned_but_keeps_its_peak(self):
        out = fly(
            self.folder,
            "long",
            goal=(9000, 0),
            expected_status=1,
            controller={"samples": 16, "horizon": 10, "backend": "cpu", "warm_start": "none"},
            simulation={"period": 0.02, "duration": 500},
            people=[{"position": (300, 4)}],
        )
        self.open(out)
        self.assertIn("of 25,001 periods are shown", self.find("#settings").text)
        rows = csv.DictReader((out / "trajectory.csv").read_text().splitlines())
        peak = max(rows, key=lambda row: float(row["arousal"]))
        self.assertGreater(float(peak["arousal"]), 0)
        shown = json.loads(self.find("#data").get_property("textContent"))["flight"]
        self.assertIn(float(peak["t"]), shown["t"])

    def test_people_appear_and_vanish(self):
        self.open(self.crossing)
        self.press(Keys.HOME)
        self.assertEqual(self.people(), {"walker"})
        self.press(Keys.ARROW_RIGHT * 10)
        self.assertEqual(self.people(), {"walker", "visitor"})
        self.press(Keys.END)
        self.assertEqual(self.people(), {"walker"})

    def test_plays_and_pauses(self):
        self.open(self.crossing)
        self.press(Keys.HOME + Keys.SPACE)
        self.wait_until(lambda: self.row() > 0)
        self.press(Keys.HOME)
        self.assertEqual((self.find("#play").text, self.row()), ("Play", 0))
        self.find("#rate option:last-child").click()
        self.find("#play").click()
        last_row = int(self.find("#time").get_attribute("max"))
        self.wait_until(lambda: self.row() == last_row and self.find("#play").text == "Play")

    def test_plots_are_drawn_and_set_the_time(self):
        self.open(self.crossing)
        self.assertEqual(self.plots(), ["arousal", "nearest", "speed", "update", "costs"])
        for plot in self.plots():
            curve = self.boxes(f"#plot-{plot} path")[0]
            self.assertGreater(curve["width"], 200, plot)
            self.assertGreater(curve["height"], 0, plot)
        self.press(Keys.HOME)
        self.find("#plot-arousal svg").click()
        self.assertGreater(self.row(), 0)

    def test_fits_a_phone(self):
        self.open(self.crossing, PHONE)
        width = self.browser.execute_script("return document.documentElement.scrollWidth")
        self.assertLessEqual(width, PHONE[0])

    def test_hostile_text_stays_text(self):
        places = {HOSTILE_ID: 4, INVALID_UTF8_ID: -4}  # Within the map.
        rows = [(t, name, 0, y) for t in (0, 40) for name, y in places.items()]
        write_crowd(self.folder / "hostile.csv", rows)
        self.open(fly(self.folder, HOSTILE_NAME, crowd={"tracks": "hostile.csv"}))
        self.assertEqual(self.people(), {HOSTILE_ID, "caf\ufffd"})
        self.assertIn(HOSTILE_NAME, self.find("#title").text)
        self.assertIn(HOSTILE_NAME, self.browser.title)
        self.assertEqual(self.find_all("img"), [])

    def test_alarm_at_the_goal_is_a_caution_and_exits_0(self):
        person = {"position": (2, 0), "threshold": 0.01, "distance": 1}
        out = fly(self.folder, "timid", start=(0, 0), goal=(0.1, 0), people=[person])
        summary = json.loads((out / "summary.json").read_text())
        self.assertEqual((summary["outcome"], summary["reached_goal"]), ("alarmed", True))
        self.open(out)
        self.assertEqual(self.find("#verdict").text, "Arrived, but alarmed someone")
        self.assertIn("threshold differs by person", self.find("body").text)

    def test_a_hostile_id_stays_text_in_a_note(self):
        write_crowd(self.folder / "near.csv", [(t, "<img src=x>", 0, 0.1) for t in (0, 9)])
        ends = {"start": (0, 0), "goal": (0.1, 0)}
        self.open(fly(self.folder, "near", **ends, expected_status=1, crowd={"tracks": "near.csv"}))
        self.assertIn("0.100 m of person <img src=x>", self.find("body").text)
        self.assertEqual(self.find_all("img"), [])

    def test_failed_flight_says_so(self):
        self.open(fly(self.folder, "short", expected_status=1, simulation={"duration": 1}))
        self.assertRegex(self.find("#verdict").text, "^Failed: ran out of time")

    def test_empty_three_dimensional_flight_plots_altitude_and_no_people(self):
        self.open(fly(self.folder, "climb", start=(-3, 0, 2), goal=(3, 0, 4)))
        self.assertEqual(self.plots(), ["arousal", "speed", "altitude", "update", "costs"])
        self.press(Keys.HOME)
        self.assertEqual(self.find("#plot-altitude .readout b").text, "2.00 m")

    def test_map_keeps_one_scale_at_utm_coordinates(self):
        east, north = 500_000, 5_000_000
        disc = {"disc": {"center": (east, north + 3.2), "radius": 1}}
        self.open(fly(self.folder, "utm", (east - 6, north), (east + 6, north), obstacles=[disc]))
        start, goal = self.centre("#map .start"), self.centre("#map .goal")
        pixels_per_metre = (goal[0] - start[0]) / 12
        northing = (start[1] - self.centre("#map .obstacle")[1]) / pixels_per_metre
        self.assertAlmostEqual(northing, 3.2, delta=0.02)


if __name__ == "__main__":
    unittest.main()

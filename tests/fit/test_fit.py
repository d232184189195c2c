"""`berth study` and `berth fit`, as a researcher uses them."""

import csv
import itertools
import json
import math
import subprocess
import sys
import unittest

from harness import ROOT, SHARED, CommandTest
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select

SMALL = ("--subjects", 8, "--passes", 10, "--min-speed", 1.5)


def truth(offset, velocity):
    """What the synthetic study's people feel."""
    distance = math.hypot(*offset)
    approach = -sum(p * v for p, v in zip(offset, velocity, strict=True)) / distance
    return math.exp(-distance / 3.9) * (0.65 + 0.27 * approach + math.hypot(0.3 * approach, 0.62))


def terms_of(path):
    section = path.read_text().split("\nterms:\n")[1].split("provenance:")[0]
    return {line.split(":")[0].strip(): float(line.split(":")[1]) for line in section.splitlines()}


def forget_tau(manifest):
    lines = manifest.read_text().splitlines(keepends=True)
    manifest.write_text("".join(line for line in lines if "tau:" not in line))


def on_other_skin(recording, tau):
    """A recording of `berth study`, as skin with another τ would give it."""
    header, *rows = recording.splitlines()
    times, levels = zip(*(map(float, row.split(",")) for row in rows), strict=True)
    for usual, other in zip((1, 3.75), tau, strict=True):
        undone, applied = math.exp(-0.1 / usual), math.exp(-0.1 / other)
        made = [levels[0]]
        for before, now in itertools.pairwise(levels):
            driver = (now - undone * before) / (1 - undone)
            made.append(applied * made[-1] + (1 - applied) * driver)
        levels = made
    return "\n".join([header, *(f"{t},{y:.4f}" for t, y in zip(times, levels, strict=True))])


class FitTest(CommandTest):
    def study(self, *options):
        self.berth("study", *options, out=self.folder / "study")
        return self.folder / "study"

    def true_peak(self, safety, altitude=2.0, max_speed=3, status=0):
        """The most that a person truly feels of a flight past them."""
        scenario = self.folder / "flight.yaml"
        settings = {
            "start": {"position": [-14, 0]},
            "goal": {"position": [14, 0]},
            "vehicle": {"altitude": altitude, "max_speed": max_speed},
            "people": [{"position": [0, 0.3], "heading": 3}],
            "safety": safety,
            "controller": {"samples": 500, "backend": "cpu"},
        }
        scenario.write_text(json.dumps(settings))
        self.berth("sim", scenario, out=self.folder / "flight", status=status)
        if status:
            return None
        with (self.folder / "flight/trajectory.csv").open() as file:
            rows = [
                [float(row[key]) for key in "x y z vx vy vz".split()]
                for row in csv.DictReader(file)
            ]
        return max(truth((x, y - 0.3, z - 1.6), velocity) for x, y, z, *velocity in rows)

    def test_the_speed_of_the_skin_does_not_scale_the_model(self):
        raw = self.study("--subjects", 12, "--passes", 16, "--min-speed", 1.5) / "raw"
        recordings = {path: path.read_text() for path in raw.glob("*_eda.csv")}

        def fitted_response():
            """To an approach at 3 m/s, 3 m away."""
            self.berth("fit", raw / "manifest.yaml")
            features = {"const": 1, "d": 3, "ddot": -3, "x": 3, "vx": -3}
            return (1 - 3 / self.summary()["range"]) ** 2 * sum(
                weight * math.prod(features.get(name, 0) for name in term.split("*"))
                for term, weight in terms_of(self.out / "arousal.yaml").items()
            )

        with_tau_given = fitted_response()
        forget_tau(raw / "manifest.yaml")
        for tau in ((0.7, 2), (2, 4), (1, 8)):
            for path, text in recordings.items():
                path.write_text(on_other_skin(text, tau))
            self.assertTrue(0.95 < fitted_response() / with_tau_given < 1.2, tau)

    def test_from_raw_conductance_to_a_flight_that_keeps_people_calm(self):
        level = ("--min-altitude", 2.1, "--max-altitude", 2.1, "--max-speed", 4)
        manifest = self.study(*level, "--min-speed", 1) / "raw/manifest.yaml"
        forget_tau(manifest)
        self.berth("fit", manifest)
        self.assertTrue(self.summary()["synthetic"])
        self.assertAlmostEqual(self.summary()["lag"], 1.5, delta=0.21)
        model = str(self.out / "arousal.yaml")
        self.assertGreater(self.true_peak({"model": model, "threshold": 100}), 1.2)
        for threshold in (0.6, 0.9):
            safety = {"model": model, "threshold": threshold}
            peak = self.true_peak(safety)
            print(f"threshold {threshold}: true peak {peak:.3f}", file=sys.stderr)
            self.assertLess(peak, 1.1 * threshold)
            self.assertGreater(peak, 0.65 * threshold, "the berth is needlessly wide")
        for outside in ({"altitude": 1.6}, {"altitude": 4}, {"max_speed": 7}):
            self.assertLess(self.true_peak(safety, **outside), 1.1 * threshold, outside)

    def test_the_built_in_model_is_the_fit_of_the_default_study(self):
        self.berth("fit", self.study() / "study.csv")
        built_in, fitted = (
            terms_of(ROOT / "models/arousal.yaml"),
            terms_of(self.out / "arousal.yaml"),
        )
        self.assertEqual(fitted.keys(), built_in.keys())
        for term, weight in built_in.items():
            self.assertAlmostEqual(fitted[term], weight, delta=1e-3 * abs(weight) + 1e-6, msg=term)

    def test_the_reports(self):
        table = self.study(*SMALL) / "study.csv"
        table.write_text(table.read_text().replace("synthetic-02", "<b>two</b>"))
        self.berth("fit", table)
        browser = self.open_report()
        self.assertIn("Fitted", browser.find_element(By.ID, "verdict").text)
        self.assertIn("synthetic", browser.find_element(By.ID, "notes").text)
        self.assertEqual(len(browser.find_elements(By.CLASS_NAME, "heat")), 3)
        browser.find_elements(By.CSS_SELECTOR, "#subjects button")[1].click()
        chosen = Select(browser.find_element(By.ID, "subject")).first_selected_option
        self.assertEqual(chosen.text, "<b>two</b>")
        self.assertEqual(len(browser.find_elements(By.CSS_SELECTOR, "#traces .chart")), 2)

        browser.get((table.parent / "report.html").as_uri())
        self.assertEqual(len(browser.find_elements(By.CSS_SELECTOR, "#passes tr")), 10)

        table.write_text("subject,t,x,y,z,vx,vy,vz,arousal\na,0,9,0,0,1,0,0,1\n")
        self.assertIn("No near passes", self.berth("fit", table, status=1).stderr)
        browser.get((self.out / "report.html").as_uri())
        self.assertIn("No near passes", browser.find_element(By.ID, "reason").text)
        self.assertEqual(browser.get_log("browser"), [])
        self.assertEqual(self.summary()["outcome"], "refused")
        self.true_peak({"model": str(self.out / "arousal.yaml")}, status=2)

    def test_bad_input_writes_nothing(self):
        for words, message in [
            (("fit", self.folder / "absent.csv"), "absent.csv"),
            (("fit", "a.csv", "--method", "magic"), "must be one of"),
            (("fit", "a.csv", "--lag", "-1"), "--lag = -1"),
            (("study", "--min-speed", 9), "--max-speed = 7.5"),
        ]:
            self.assertIn(message, self.berth(*words, status=2).stderr)
            self.assertFalse(self.out.exists())

    def test_the_reference_study(self):
        script, table = SHARED / "reference/study.py", self.folder / "reference.csv"
        command = [sys.executable, "-B", script, table, "paper", "2", "2.0"]
        if subprocess.run(command, capture_output=True, check=False).returncode:
            self.skipTest("needs the shared folder and numpy")
        self.berth("fit", table)
        self.assertAlmostEqual(self.summary()["lag"], 2, delta=0.2)
        likelihoods = self.summary()["penalised_likelihoods"]
        self.assertEqual(likelihoods, sorted(likelihoods))


if __name__ == "__main__":
    unittest.main()

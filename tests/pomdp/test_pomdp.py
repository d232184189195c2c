"""`berth pomdp`, and flights with a hidden state, as a user runs them."""

import csv
import random
import re
import unittest

from harness import ROOT, SHARED, CommandTest

CONFIGS = ROOT / "configs/pomdp"
DRONE = ROOT / "models/drone.POMDP"

# Looking costs 1 and shows the door; the right one then pays 10, and the other costs 100.
DOORS = """discount: 1 values: cost states: <b>left</b> right done actions: look go-left go-right
observations: 2 start exclude: done
T: * : * : done 1  T: look identity  O: * uniform  O: look : 0 1 0  O: look : 1 0 1
R: * : * : * : * 100  R: look : * : * : * 1  R: go-left : 0 : * : * -10
R: go-right : 1 : * : * -10  R: * : done : * : * 0
"""


def synthetic_log(steps):
    """A sticky two-state chain, seen through noise."""
    dice, state, rows = random.Random(1), 0, []
    for _ in range(steps):
        action = dice.choice(["Wait", "Go"])
        reward = 5 * state * (action == "Go") + dice.gauss(0, 1)
        rows.append(f"{state ^ (dice.random() < 0.1)},{action},{reward:.3f}\n")
        state ^= dice.random() < 0.05
    return rows


class PomdpTest(CommandTest):
    def write(self, name, text):
        (self.folder / name).write_text(text)
        return self.folder / name

    def log(self, name, rows):
        return self.write(name, "observation,action,reward\n" + "".join(rows))

    def assert_same_learner(self, other):
        for name in ("learner.txt", "policy.alpha"):
            self.assertEqual((self.out / name).read_bytes(), (other / name).read_bytes())

    def test_a_cost_is_reported_as_one_and_its_vectors_are_negated(self):
        self.berth("pomdp", "solve", self.write("doors.POMDP", DOORS), "--horizon", 2)
        self.assertAlmostEqual(self.summary()["value"], -9)
        text = (self.out / "policy.alpha").read_text()
        self.assertRegex(text, r"\A(\d+\n(-?\d+\.\d{25} ){3}\n\n)+\Z")
        vectors = [[float(word) for word in block.split()] for block in text.split("\n\n")[:-1]]
        self.assertIn([0, 9, 9, 0], vectors)

    def test_a_learned_cost_stays_a_cost(self):
        text = """discount: 0.5 values: cost states: 1 actions: cheap dear observations: 1
        T: * identity  O: * uniform  R: cheap : * : * : * 3  R: dear : * : * : * 7"""
        words = ["--steps", 2000, "--rewards", "categorical"]
        done = self.berth("pomdp", "learn", self.write("toll.POMDP", text), *words)
        summary = self.summary()
        self.assertRegex(done.stdout, r"value (6|5\.99|6\.00)\d* by")
        self.assertEqual(summary["values"], "cost")
        self.assertAlmostEqual(summary["value"], 6, 2)
        self.assertAlmostEqual(summary["q"][1][0], 10, 2)
        self.assertAlmostEqual(summary["held_out"]["mean_per_step"], 3)
        self.berth("pomdp", "solve", self.write("m.POMDP", (self.out / "model.POMDP").read_text()))
        self.assertAlmostEqual(self.summary()["value"], summary["value"], 3)

    def test_every_public_problem_is_solved(self):
        files = sorted((SHARED / "data/pomdp").glob("*"))
        if not files:
            self.skipTest("no public problems")
        for file in files:
            with self.subTest(file.name):
                is_finite = re.search(r"discount\s*:\s*1", file.read_text())
                horizon = ["--horizon", 5] if is_finite else []
                self.berth("pomdp", "solve", file, "--time-limit", 0.05, *horizon)
                summary = self.summary()
                self.assertLessEqual(summary["lower_bound"], summary["upper_bound"])

    def test_the_reference_case_of_risk(self):
        words = "--gamma 2 --horizon 3 --terminal 0,1 --steps 100".split()
        self.berth("pomdp", "risk", CONFIGS / "risk_reference.POMDP", *words)
        self.assertAlmostEqual(self.summary()["criterion"], 4.447385408, 9)

    def test_a_log_is_learned_in_parts_as_it_is_whole(self):
        rows, whole = synthetic_log(4000), self.folder / "whole"
        for method in ("em", "gradient", "belief-q"):
            options = ["--states", 2, "--method", method, "--starts", 8]
            self.berth("pomdp", "learn", self.log("all.csv", rows), *options, out=whole)
            self.berth("pomdp", "learn", self.log("a.csv", rows[:1234]), *options)
            rest = self.log("b.csv", rows[1234:])
            self.berth("pomdp", "learn", rest, "--resume", self.out / "learner.txt")
            self.assert_same_learner(whole)
            self.assertAlmostEqual(self.summary()["reward_noise"], 1, delta=0.1)
        self.assertEqual(
            (self.out / "q_table.csv").read_text(), (whole / "q_table.csv").read_text()
        )
        self.berth("pomdp", "solve", whole / "model.POMDP", "--method", "qmdp")

    def test_a_simulation_resumes_with_its_own_settings(self):
        learn = ["pomdp", "learn", CONFIGS / "sharp.POMDP", "--steps"]
        options = ["--behaviour", "0.6,0.4;0.3,0.7", "--seed", 7, "--reward-noise", 2]
        self.berth(*learn, 1500, *options, out=self.folder / "whole")
        self.berth(*learn, 777, *options)
        self.berth(*learn, 723, "--resume", self.out / "learner.txt")
        self.assert_same_learner(self.folder / "whole")
        done = self.berth(*learn, 1, "--resume", self.out / "learner.txt", "--states", 3, status=2)
        self.assertIn("was saved with other options", done.stderr)

    def test_bad_input_writes_nothing(self):
        log = self.log("log.csv", synthetic_log(100))
        stray = self.log("stray.csv", [*synthetic_log(500), "0,Go.,1\n"])
        for words, reason in [
            (["solve", CONFIGS / "risk_reference.POMDP"], "--horizon"),
            (["solve", self.write("bad.POMDP", "\ndiscount: x")], "bad.POMDP:2:"),
            (["solve", DRONE, "--method", "best"], "point-based or qmdp"),
            (["learn", log], "--states"),
            (["learn", stray, "--states", 2], "`go.` is in only 1"),
            (["learn", log, "--states", 2, "--rewards", "categorical"], "reward classes"),
            (["learn", log, "--resume", DRONE], "saved learner"),
            (["learn", DRONE, "--behaviour", "1,0,0;1,0,0;1,0,0;1,0,0"], "every action"),
            (["risk", DRONE, "--gamma", 0], "gamma = 0"),
            (["risk", DRONE, "--terminal", "1,2"], "3 numbers"),
        ]:
            with self.subTest(reason):
                self.assertIn(reason, self.berth("pomdp", *words, status=2).stderr)
                self.assertFalse(self.out.exists())

    def test_reports_draw_curves_beliefs_and_policies(self):
        self.berth("pomdp", "solve", self.write("doors.POMDP", DOORS), "--horizon", 2)
        browser = self.open_report()
        self.assertIn("<b>left</b>", browser.find_element("id", "policy").text)
        for words in [
            ["solve", DRONE, "--precision", 0.1],
            ["learn", CONFIGS / "dissertation.POMDP", "--steps", 2000],
            ["risk", DRONE, "--learn", "--steps", 2000],
        ]:
            self.berth("pomdp", *words)
            browser.refresh()
            for part in ("curve", "beliefs", "policy"):
                self.assert_draws(browser, part)

        self.berth("sim", ROOT / "configs/adaptive.yaml")
        browser.refresh()
        self.assert_draws(browser, "plot-belief")
        with open(self.out / "people.csv") as file:
            rows = list(csv.DictReader(file))
        self.assertEqual({row["threshold"] for row in rows} - {"0.85"}, {"0.8", "1.2"})
        self.assertEqual(len({row["id"] for row in rows}), 4)
        self.assertLess(self.summary()["reward"], 1)

    def assert_draws(self, browser, part):
        browser.implicitly_wait(10)
        path = browser.find_element("css selector", f"#{part} path").get_attribute("d")
        self.assertRegex(path, r"\AM[-\d.,hLVHMZ]+\Z")
        self.assertEqual(browser.get_log("browser"), [])


if __name__ == "__main__":
    unittest.main()

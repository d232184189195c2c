"""Runs `berth identify` on a synthetic log, and on the recorded ones if they are there."""

import bisect
import csv
import math
import random
import unittest

import yaml
from harness import ROOT, SHARED, CommandTest
from prediction import double_integrator, velocity_error
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select

FLIGHTS = SHARED / "data" / "flights"
STATE = ("--position", "x,y", "--velocity", "vx,vy")
COLUMNS = (*STATE, "--input", "ux,uy")


def synthetic_rows(size):
    """Rows of t, x, y, vx, vy, ux, uy at 25 Hz, with a gain of 0.8 and a delay of 0.2 s."""
    draw = random.Random(1)
    commands = []
    while len(commands) < 1500:
        commands += [[draw.uniform(-size, size) for _ in "xy"]] * draw.randint(10, 40)
    position, velocity, rows = [0, 0], [0.5, 0.5], []
    for row, (command, acting) in enumerate(zip(commands, [[0, 0]] * 5 + commands)):
        rows.append([row / 25, *position, *velocity, *command])
        position = [p + 0.04 * v + 0.0008 * 0.8 * u for p, v, u in zip(position, velocity, acting)]
        velocity = [v + 0.04 * 0.8 * u for v, u in zip(velocity, acting)]
    return rows


def recorded(name, *columns):
    with (FLIGHTS / name).open() as file:
        return [[float(row[column]) for column in columns] for row in csv.DictReader(file)]


class IdentifyTest(CommandTest):
    def write_log(self, rows, name="log.csv", header="t,x,y,vx,vy,ux,uy"):
        with (self.folder / name).open("w", newline="") as file:
            csv.writer(file).writerows([header.split(","), *rows])
        return self.folder / name

    def model(self):
        return yaml.safe_load((self.out / "dynamics.yaml").read_text())


class SyntheticLogTest(IdentifyTest):
    def test_writes_a_model_that_predicts_and_a_report(self):
        rows = synthetic_rows(size=1)
        name = "it's <img src=x>.csv"
        self.berth("identify", self.write_log(rows[:1000], name), *COLUMNS)
        model = self.model()
        self.assertEqual((model["step"], model["input_delay"]), (0.04, 5))
        self.assertIn(name, model["provenance"]["log_1"])
        error = velocity_error(model, [r[1:5] for r in rows], [r[5:] for r in rows], 1000, every=5)
        self.assertLess(error, 0.001)

        page = self.open_report()
        self.assertIn("beats the double integrator", page.find_element(By.ID, "verdict").text)
        self.assertIn("0.80", page.find_element(By.ID, "figures").text)
        self.assertIn(name, page.find_element(By.ID, "sources").text)
        first = page.find_element(By.ID, "plots").text
        Select(page.find_element(By.ID, "stretch")).select_by_index(1)
        self.assertNotEqual(page.find_element(By.ID, "plots").text, first)

        done = self.berth("identify", self.write_log(synthetic_rows(size=0.01)), *COLUMNS, status=1)
        self.assertIn("Too little excitation", done.stderr)
        self.assertIn("Too little excitation", self.model()["provenance"]["verdict"])
        page.refresh()
        self.assertIn("too little excitation", page.find_element(By.ID, "verdict").text)
        self.assertEqual(page.get_log("browser"), [])

    def test_joins_topics_on_different_clocks(self):
        rows = synthetic_rows(size=1)
        state = self.write_log(
            [[round(1.7e15 + 1e6 * r[0]), *r[1:5]] for r in rows],
            "state.csv",
            "timestamp,x,y,vx,vy",
        )
        changes = [r for r, before in zip(rows[1:], rows) if r[5:] != before[5:]]
        wanted = self.write_log([[1.7e9 + r[0], *r[5:]] for r in changes], "wanted.csv", "t,x,y")
        self.berth("identify", state, wanted, *STATE, "--input", "wanted:x,wanted:y")
        self.assertAlmostEqual(self.summary()["gain"][0], 0.8, places=2)
        self.assertAlmostEqual(self.summary()["delay"], 0.2)

    def test_bad_input_writes_nothing(self):
        log = self.write_log(synthetic_rows(size=1)[:50])
        for words, message in [
            ((*COLUMNS, "--frame", "nwu"), "one of enu, ned"),
            ((*COLUMNS, "--step", "nan"), "step = nan"),
            ((*COLUMNS, "--yaw", "psi"), 'no column "psi"'),
            ((*STATE, "--input", "ux"), "2 columns each"),
            ((*STATE, "--input", "ux,uz"), 'no column "uz"'),
        ]:
            with self.subTest(message):
                self.assertIn(message, self.berth("identify", log, *words, status=2).stderr)
                self.assertFalse(self.out.exists())


@unittest.skipUnless(FLIGHTS.is_dir(), "needs the recorded flights")
class RecordedLogTest(IdentifyTest):
    def first_rows(self, name, count):
        lines = (FLIGHTS / name).read_text().splitlines(keepends=True)
        (self.folder / name).write_text("".join(lines[: count + 1]))
        return self.folder / name

    def errors_from(self, first, measured, commands, every=1):
        """Of the model written and of the double integrator, as docs/identify.md gives them."""
        model = self.model()
        errors = [
            velocity_error(each, measured, commands, first, every)
            for each in (model, double_integrator(model["step"], model["command"]))
        ]
        print(f"{self.id()}, {model['command']}: {errors[0]:.4f} m/s against {errors[1]:.4f}")
        return errors

    def test_arducopter(self):
        for command, limit in (("acceleration", 0.07), ("velocity", 0.2)):
            name = f"arducopter_{command}.csv"
            north, east = (f"{command[0]}{axis}_cmd" for axis in "xy")
            self.berth(
                *("identify", self.first_rows(name, 2000), *STATE, "--frame", "ned"),
                *("--input", f"{north},{east}", "--command", command),
            )
            measured = recorded(name, "y", "x", "vy", "vx")
            error, _ = self.errors_from(2000, measured, recorded(name, east, north))
            self.assertLess(error, limit)

    def test_the_shipped_models_come_from_the_arducopter_logs(self):
        for name, command in (("arducopter", "acceleration"), ("arducopter_velocity", "velocity")):
            inputs = ",".join(f"{command[0]}{axis}_cmd" for axis in "xyz")
            self.berth(
                *("identify", FLIGHTS / f"arducopter_{command}.csv", "--frame", "ned"),
                *("--position", "x,y,z", "--velocity", "vx,vy,vz"),
                *("--input", inputs, "--command", command),
            )
            shipped = yaml.safe_load((ROOT / "models" / f"{name}.yaml").read_text())
            model = self.model()
            self.assertEqual(model["input_delay"], shipped["input_delay"])
            for found, kept in zip(model["A"] + model["B"], shipped["A"] + shipped["B"]):
                self.assertLess(math.dist(found, kept), 0.01)

    def test_crazyflie_tilt(self):
        name, tilt = "crazyflie_trefoil.csv", ("pid_controller_roll", "pid_controller_pitch")
        self.berth(
            *("identify", self.first_rows(name, 2000), "--command", "tilt"),
            *("--position", "px,py", "--velocity", "vx,vy", "--input", ",".join(tilt)),
        )
        commands = []
        for roll, pitch, yaw in recorded(name, *tilt, "yaw"):
            in_body = -9.81 * complex(math.tan(math.radians(pitch)), math.tan(math.radians(roll)))
            in_world = in_body * complex(math.cos(yaw), math.sin(yaw))
            commands.append([in_world.real, in_world.imag])
        measured = recorded(name, "px", "py", "vx", "vy")
        error, plain = self.errors_from(2000, measured, commands, every=5)
        self.assertLess(5 * error, plain)

    def test_px4_topics(self):
        state, wanted = "px4_local_position.csv", "px4_local_position_setpoint.csv"
        north, east = "acceleration[0]", "acceleration[1]"
        self.berth(
            *("identify", FLIGHTS / wanted, self.first_rows(state, 351), *STATE),
            *("--input", f"{north},{east}", "--frame", "ned"),
        )
        self.assertGreater(self.summary()["seconds"]["at_rest"], 7)
        setpoints = recorded(wanted, "timestamp", east, north)
        in_flight = recorded(state, "timestamp", "y", "x", "vy", "vx")[:522]
        commands = [setpoints[bisect.bisect(setpoints, [r[0] + 5e4]) - 1][1:] for r in in_flight]
        error, plain = self.errors_from(351, [row[1:] for row in in_flight], commands)
        self.assertLess(3 * error, plain)


if __name__ == "__main__":
    unittest.main()

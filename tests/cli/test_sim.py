"""`berth sim` as scripts see it: exit statuses, and the files that it leaves."""

import csv
import json
import os
import resource
import signal
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

BERTH = os.environ["BERTH"]
CONFIGS = Path(__file__).resolve().parents[2] / "configs"
SHARED = Path(os.environ["BERTH_SHARED_DIR"])
OUTPUTS = ["report.html", "summary.json", "trajectory.csv"]


class Sim(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.out = Path(folder.name) / "new" / "out"

    def sim(self, *overrides, scenario=CONFIGS / "demo.yaml", **options):
        words = [word for override in overrides for word in ("--set", override)]
        command = [BERTH, "sim", *words, scenario, "--out", self.out]
        return subprocess.run(command, capture_output=True, text=True, check=False, **options)

    def summary(self):
        return json.loads((self.out / "summary.json").read_text())

    def test_a_flight_leaves_three_files_that_agree(self):
        done = self.sim()
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertEqual(sorted(os.listdir(self.out)), OUTPUTS)
        summary = self.summary()
        self.assertEqual(summary["outcome"], "arrived")
        self.assertIn(summary["backend"], ("cpu", "cuda"))
        self.assertEqual(set(summary["update_ms"]), {"p50", "p99", "max"})
        self.assertIn("synthetic", summary["arousal_model"])
        self.assertIn("synthetic", done.stdout)
        header, *rows = csv.reader((self.out / "trajectory.csv").read_text().splitlines())
        self.assertEqual(header[:7], ["t", "x", "y", "z", "vx", "vy", "vz"])
        self.assertEqual({len(row) for row in rows}, {len(header)})
        periods = round(summary["flight_s"] * 10)
        self.assertEqual([float(row[0]) for row in rows], [i / 10 for i in range(periods + 1)])

    def test_a_failed_mission_exits_1_with_its_outputs(self):
        self.assertEqual(self.sim("simulation.duration=1").returncode, 1)
        self.assertEqual(self.summary()["outcome"], "timed_out")

    def test_bad_input_exits_2_and_writes_nothing(self):
        for done, message in [
            (self.sim("controller.samples=1e12"), "controller.samples = 1e12"),
            (self.sim("controler.step=1"), "did you mean `controller`?"),
            (self.sim(scenario="lost.yaml"), "lost.yaml: No such file"),
            (self.sim(scenario="--sideways"), "scenario"),
        ]:
            self.assertEqual(done.returncode, 2)
            self.assertIn(message, done.stderr)
        self.assertFalse(self.out.parent.exists())

    def test_an_output_folder_that_is_a_file_is_bad_input(self):
        self.out.parent.write_text("mine")
        self.assertEqual(self.sim().returncode, 2)
        self.assertEqual(self.out.parent.read_text(), "mine")

    def test_a_crowd_with_the_name_of_an_output_is_not_replaced(self):
        self.out.mkdir(parents=True)
        crowd, text = self.out / "trajectory.csv", "t,id,x,y\n0,a,0,5\n9,a,1,5\n"
        crowd.write_text(text)
        done = self.sim(f"crowd={{tracks: {crowd}}}")
        self.assertEqual((done.returncode, crowd.read_text()), (2, text))
        self.assertIn("is an input", done.stderr)

    def test_a_sweeps_report_is_not_replaced(self):
        sweep = [BERTH, "sweep", CONFIGS / "sweeps/samples.yaml", "--out", self.out]
        small = ["--set", "seeds=1", "--set", "grid={}", "--set", "set.simulation.duration=1"]
        subprocess.run(sweep + small, capture_output=True, check=True)
        done = self.sim()
        self.assertEqual((done.returncode, self.summary()["seeds"]), (2, 1))
        self.assertIn("holds a sweep", done.stderr)

    def test_a_misspelt_command_gets_the_list(self):
        done = subprocess.run([BERTH, "simm"], capture_output=True, text=True, check=False)
        self.assertEqual(done.returncode, 2)
        self.assertRegex(done.stderr, "(?s)`simm` is not a command.*Fly a scenario in")

    def test_the_scenario_in_the_help_can_be_flown(self):
        words = subprocess.check_output([BERTH, "sim", "--help"], text=True)
        example = words[words.index("  start:") : words.index("docs/scenarios.md")]
        folder = self.out.parent
        folder.mkdir()
        (folder / "example.yaml").write_text(example)
        (folder / "crowd.csv").write_text("t,id,x,y\n0,a,0,5\n9,a,1,5\n")
        self.assertEqual(self.sim(scenario=folder / "example.yaml").returncode, 0)

    def test_without_a_gpu_auto_says_why_and_cuda_is_an_error(self):
        hidden = {**os.environ, "CUDA_VISIBLE_DEVICES": ""}
        done = self.sim("controller.backend=cuda", env=hidden)
        self.assertEqual(done.returncode, 2)
        self.assertIn("backend = cuda", done.stderr)
        self.assertIn("not a GPU", self.sim(env=hidden).stdout)
        self.assertEqual(self.summary()["backend"], "cpu")

    def test_a_write_that_fails_leaves_earlier_results_whole(self):
        def allow_small_files_only():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, 40_000))

        self.sim()
        before = [(self.out / name).read_bytes() for name in OUTPUTS]
        done = self.sim("seed=2", preexec_fn=allow_small_files_only)
        self.assertEqual(done.returncode, 1)
        self.assertIn("cannot write", done.stderr)
        self.assertEqual(sorted(os.listdir(self.out)), OUTPUTS)
        self.assertEqual([(self.out / name).read_bytes() for name in OUTPUTS], before)

    @unittest.skipUnless((SHARED / "reference/referee.py").exists(), "no recorded crowds")
    def test_the_referee_passes_crossings_of_recorded_crowds(self):
        for crowd, frame_rate in [("eth", 15), ("zara01", 25), ("students003", 25)]:
            tracks = SHARED / f"data/crowds/{crowd}.txt"
            referee = [sys.executable, "-B", SHARED / "reference/referee.py", BERTH, tracks]
            options = ["--frame-rate", str(frame_rate), "--episodes", "8"]
            score = json.loads(subprocess.check_output(referee + options))
            verdict = (score["arrived"], score["intruded"], score["broke_limits"])
            self.assertEqual(verdict, (1, 0, 0), crowd)


if __name__ == "__main__":
    unittest.main()

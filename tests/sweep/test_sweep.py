"""`berth sweep` as its users meet it."""

import csv
import json
import os
import resource
import shutil
import signal
import statistics
import subprocess
import time
import unittest
from pathlib import Path

from harness import BERTH, ROOT, CommandTest
from selenium.webdriver.common.by import By

SCENARIO = """
start: {position: [-2, 0]}
goal: {position: [2, 0]}
crowd: {tracks: crowd.csv}
safety: {model: model.yaml}
controller: {samples: 64, horizon: 20}
simulation: {duration: 6, gusts: 0.1}
"""
GRID = "scenario: a.yaml\ngrid: {safety.threshold: [0.6, 1], goal.position: [[2, 0], [40, 0]]}\n"
SANITIZED = b"__asan_init" in Path(BERTH).read_bytes()
needs_mpi = unittest.skipUnless(
    os.environ["BERTH_HAS_MPI"] == "ON" and shutil.which("mpirun"), "needs Open MPI"
)
MPI_ENVIRONMENT = {
    "OMPI_ALLOW_RUN_AS_ROOT": "1",
    "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
    "OMPI_MCA_rmaps_base_oversubscribe": "1",
    "OMPI_MCA_pml": "ob1",
    "OMPI_MCA_btl": "self,vader",
    "OMPI_MCA_odls_base_sigkill_timeout": "0",
    "ASAN_OPTIONS": "detect_leaks=0",  # Open MPI's own
}


def rows_in(folder):
    """Without the timing columns."""
    with open(folder / "results.csv", newline="") as file:
        rows = list(csv.DictReader(file, strict=True))
    return [{k: v for k, v in row.items() if not k.endswith("_ms")} for row in rows]


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


class SweepTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.inputs = self.folder / "it's a $folder"
        self.inputs.mkdir()
        self.write("a.yaml", SCENARIO)
        self.write("crowd.csv", "t,id,x,y\n0,1,0,1.2\n9,1,0.5,1.2\n")
        self.write("model.yaml", "range: 3\nterms: {const: 2}\n")
        self.sweep = self.write("sweep.yaml", GRID + "seeds: 3")

    def write(self, name, text):
        (self.inputs / name).write_text(text)
        return self.inputs / name

    def launch(self, *command, status=0, **options):
        done = subprocess.run(
            list(map(str, command)),
            capture_output=True,
            text=True,
            env=os.environ | MPI_ENVIRONMENT,
            timeout=600,
            check=False,
            **options,
        )
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done

    def one_job_rows(self):
        self.berth("sweep", self.sweep, "--jobs", 1, out=self.folder / "one")
        return rows_in(self.folder / "one")

    def start_and_pause(self, rows, on_interrupt=signal.SIG_DFL):
        """Returns a sweep that has been stopped after writing at least that many rows."""
        command = [BERTH, "sweep", self.sweep, "--jobs", "3", "--out", self.out]
        process = self.enterContext(
            subprocess.Popen(
                command,
                stderr=subprocess.PIPE,
                preexec_fn=lambda: signal.signal(signal.SIGINT, on_interrupt),
            )
        )
        self.addCleanup(process.kill)
        table = self.out / "results.csv"
        while not table.exists() or table.read_text().count("\n") <= rows:
            self.assertIsNone(process.poll())
            time.sleep(0.001)
        process.send_signal(signal.SIGSTOP)
        return process


class Results(SweepTest):
    def test_failed_flights_are_rows_and_jobs_change_nothing(self):
        done = self.berth("sweep", self.sweep, "--jobs", 5)
        rows = rows_in(self.out)
        self.assertEqual(rows, self.one_job_rows())
        self.assertEqual([row["run"] for row in rows], [str(run) for run in range(12)])
        self.assertEqual([row["seed"] for row in rows], ["1", "2", "3"] * 4)
        self.assertEqual(len({row["path_m"] for row in rows[:3]}), 3)
        self.assertEqual((rows[3]["goal.position"], rows[3]["outcome"]), ("[40, 0]", "timed_out"))
        self.assertIn("12 of 12 flights", done.stderr)
        mean = statistics.mean(float(row["path_m"]) for row in rows)
        self.assertAlmostEqual(self.summary()["metrics"]["path_m"]["mean"], mean, places=5)

    @unittest.skipIf(SANITIZED, "the sanitizers need all the address space")
    def test_a_flight_that_runs_out_of_memory_is_a_row(self):
        huge = "{controller.samples: 1e7, controller.capacity: {people: 1e5, edges: 1e6}}"
        self.write("sweep.yaml", f"scenario: a.yaml\nlist: [{{}}, {huge}, {{}}]")
        command = ["prlimit", "--data=60000000", BERTH, "sweep", self.sweep, "--jobs", 1]
        self.launch(*command, "--out", self.out, status=1)
        first, failed, last = rows_in(self.out)
        self.assertEqual((failed["outcome"], failed["flight_s"]), ("error", ""))
        self.assertIn("memory", failed["error"])
        self.assertEqual(first["path_m"], last["path_m"])

    def test_a_dry_run_and_bad_input_write_nothing(self):
        done = self.berth("sweep", self.sweep, "--dry-run")
        self.assertRegex(done.stdout, r"12 flights: 4 settings with 3 seeds\n +estimate +about \d")
        self.assertIn("--jobs 0", self.berth("sweep", self.sweep, "--jobs", 0, status=2).stderr)
        self.write("sweep.yaml", GRID.replace("0.6, 1", "0.6, -1"))
        self.assertIn("sweep.yaml:2", self.berth("sweep", self.sweep, status=2).stderr)
        self.assertFalse(self.out.exists())

    def test_every_shipped_sweep_flies(self):
        short = ["--set", "seeds=1", "--set", "set.simulation.duration=0.2", "--overwrite"]
        for sweep in (ROOT / "configs/sweeps").glob("*.yaml"):
            with self.subTest(sweep.name):
                self.berth("sweep", sweep, *short)
                self.assertGreater(len(self.summary()["effects"]), 0)


class Resuming(SweepTest):
    def test_a_second_sweep_is_refused_and_a_killed_one_resumes(self):
        self.write("sweep.yaml", GRID + "seeds: 100")
        process = self.start_and_pause(rows=5)
        self.assertIn("another sweep", self.berth("sweep", self.sweep, status=2).stderr)
        process.kill()
        process.wait()
        kept = (self.out / "results.csv").read_text()
        self.berth("sweep", self.sweep)
        self.assertTrue(5 <= self.summary()["resumed"] < 400)
        self.assertTrue((self.out / "results.csv").read_text().startswith(kept))
        self.assertEqual(rows_in(self.out), self.one_job_rows())

    def test_ctrl_c_says_how_to_resume_unless_it_is_ignored(self):
        self.write("sweep.yaml", GRID + "seeds: 100")
        for action, status in (signal.SIG_DFL, -signal.SIGINT), (signal.SIG_IGN, 0):
            self.out = self.folder / action.name
            process = self.start_and_pause(rows=5, on_interrupt=action)
            process.send_signal(signal.SIGINT)
            process.send_signal(signal.SIGCONT)
            said = process.communicate()[1].decode()
            self.assertEqual(process.returncode, status)
            self.assertEqual("same command resumes" in said, status != 0, said)

    def test_a_full_disk_leaves_whole_rows(self):
        def limit():
            resource.setrlimit(resource.RLIMIT_FSIZE, (900, 900))

        command = [BERTH, "sweep", self.sweep, "--jobs", 1, "--out", self.out]
        done = self.launch(*command, status=1, preexec_fn=limit)
        expected, kept = self.one_job_rows(), rows_in(self.out)
        self.assertRegex(done.stderr, f"cannot write .*results.csv.*The {len(kept)} rows so far")
        self.assertTrue(0 < len(kept) < 12)
        self.assertEqual(kept, expected[: len(kept)])
        self.launch(*command)
        self.assertEqual(rows_in(self.out), expected)

    def test_changed_inputs_are_refused_until_asked(self):
        self.berth("sweep", self.sweep)
        before = contents(self.out)
        for name in ("sweep.yaml", "a.yaml", "model.yaml", "crowd.csv"):
            text = (self.inputs / name).read_text()
            self.write(name, text.replace("2", "1"))
            message = self.berth("sweep", self.sweep, status=2).stderr
            self.assertIn(f"{name.replace('sweep.yaml', 'the sweep')} has changed", message)
            self.assertEqual(contents(self.out), before)
            self.write(name, text)
        self.berth("sweep", self.sweep, "--set", "seeds=1", "--overwrite")
        self.assertEqual(len(rows_in(self.out)), 4)

    def test_a_finished_sweep_is_not_flown_again_even_if_moved(self):
        self.berth("sweep", self.sweep)
        table = (self.out / "results.csv").read_bytes()
        self.write("sweep.yaml", "# A remark.\n" + self.sweep.read_text())
        self.berth("sweep", self.inputs.rename(self.folder / "moved") / "sweep.yaml")
        self.assertEqual(self.summary()["resumed"], 12)
        self.assertEqual((self.out / "results.csv").read_bytes(), table)

    def test_someone_elses_table_is_kept(self):
        self.out.mkdir()
        (self.out / "results.csv").write_text("mine")
        self.berth("sweep", self.sweep, status=2)
        self.assertEqual(contents(self.out), {"results.csv": b"mine"})


@needs_mpi
class Cluster(SweepTest):
    def test_three_ranks_give_the_same_rows(self):
        self.write("sweep.yaml", GRID + "seeds: 20")
        done = self.launch("mpirun", "-np", 3, BERTH, "sweep", self.sweep, "--out", self.out)
        self.assertEqual(done.stdout.count("80 flights"), 1)
        self.assertEqual((self.summary()["ranks"], self.summary()["jobs"]), (3, 3))
        self.assertEqual(sum(self.summary()["flights_by_rank"]), 80)
        self.assertLess(self.summary()["flights_by_rank"][0], 80)
        self.assertEqual(rows_in(self.out), self.one_job_rows())

    def test_a_rank_that_reads_other_files_stops_the_job(self):
        other = shutil.copytree(self.inputs, self.folder / "other")
        (other / "model.yaml").write_text("terms: {const: 0}")
        head, second = (
            ["-np", 1, BERTH, "sweep", folder / "sweep.yaml", "--out", self.out]
            for folder in (self.inputs, other)
        )
        done = self.launch("mpirun", *head, ":", *second, status=2)
        self.assertIn("rank 1: the file model.yaml is not the same", done.stderr)
        self.assertFalse(self.out.exists())

    def test_the_slurm_script_runs(self):
        script = ROOT / "configs/sweeps/slurm.sbatch"
        self.launch("bash", script, self.sweep, "--dry-run", "--out", self.out)


class Report(SweepTest):
    def test_an_alarmed_flight_at_its_goal_counts_as_arrived(self):
        grid = "grid: {goal.position: [[-2, 0], [40, 0]], safety.threshold: [0.01]}"
        self.write("sweep.yaml", f"scenario: a.yaml\nset: {{simulation.duration: 0.1}}\n{grid}")
        self.berth("sweep", self.sweep)
        rows = [(row["outcome"], row["arrived"]) for row in rows_in(self.out)]
        self.assertEqual(rows, [("alarmed", "1"), ("alarmed", "0")])
        browser = self.open_report()
        self.assertEqual(browser.find_element(By.ID, "verdict").text, "1 of 2 flights arrived")
        self.assertEqual(len(browser.find_elements(By.CSS_SELECTOR, "td.bad")), 1)

    def test_settings_that_share_a_crowd_each_get_their_own_part_of_it(self):
        (self.folder / "crowd.txt").write_text("0 1 0 5\n50 1 0 5\n60 2 0 9\n900 2 0 9\n")
        scenario = "start: {position: [0, 0]}\ngoal: {position: [1, 0]}\ncrowd: {tracks: crowd.txt}"
        (self.folder / "crowded.yaml").write_text(scenario)
        grid = "{crowd.frame_rate: [1, 10], crowd.start_time: [0, 10]}"
        (self.folder / "both.yaml").write_text(f"scenario: crowded.yaml\ngrid: {grid}")
        self.berth("sweep", self.folder / "both.yaml")
        rows = csv.DictReader((self.out / "results.csv").read_text().splitlines())
        self.assertEqual([round(float(row["nearest_person_m"])) for row in rows], [5, 5, 5, 9])

    def test_the_page_shows_text_as_text_and_its_commands_replay_rows(self):
        name = '=1+1, "<b>é" #.yaml'
        self.write(name, SCENARIO + "vehicle: {max_speed: 1}")
        self.write("it's calm.yaml", "range: 2\nterms: {const: 1}")
        self.write(
            "sweep.yaml",
            f"scenario: [a.yaml, {json.dumps(name, ensure_ascii=False)}]\n"
            "list: [{safety.model: it's calm.yaml}, {start.position: [-2, -0.5]}]\n"
            "latin_hypercube: {points: 3, ranges: {simulation.wind.0: [-0.2, 0]}}\n"
            "set: {simulation.wind: [0, 0.1]}\nseeds: [5, 9000000000000000]",
        )
        self.berth("sweep", os.path.relpath(self.sweep))
        rows = rows_in(self.out)
        self.assertEqual(rows[-1]["scenario"], "'" + name)
        self.assertLess(float(rows[0]["simulation.wind.0"]), 0)

        browser = self.open_report()
        find = browser.find_elements
        self.assertIn(rows[19]["outcome"], find(By.CSS_SELECTOR, "[data-run='19']")[0].text)
        self.assertIn(name, find(By.ID, "runs")[0].get_attribute("textContent"))
        self.assertEqual(len(find(By.CSS_SELECTOR, "#heat-maps table")), 6)
        self.assertEqual(len(find(By.CSS_SELECTOR, "#effects .interval")), 9 * 3)  # no reward
        front = self.summary()["pareto"][0]["front"]
        self.assertEqual(len(find(By.CSS_SELECTOR, "#pareto .best")), len(front))
        find(By.CSS_SELECTOR, "#front tr")[1].click()
        field = find(By.ID, "run")[0]
        self.assertEqual(field.get_attribute("value"), str(2 * front[0]["setting"]))

        for run in (1, 8, 23):
            field.clear()
            field.send_keys(str(run))
            command = find(By.ID, "command")[0].text
            self.launch("sh", "-c", command, status=1 - int(rows[run]["arrived"]), cwd="/")
            replay = json.loads((self.out / f"replays/{run}/summary.json").read_text())
            for metric in ("seed", "flight_s", "path_m", "peak_arousal", "rms_jerk"):
                self.assertEqual(replay[metric], float(rows[run][metric]), command)
        self.assertEqual(browser.get_log("browser"), [])


if __name__ == "__main__":
    unittest.main()

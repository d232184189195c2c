"""Runs `berth eda` on synthetic recordings, and on public ones if they are at hand."""

import csv
import math
import statistics
import unittest

from harness import SHARED, CommandTest
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

RECORDINGS = SHARED / "data" / "eda"


def columns(path):
    with path.open() as file:
        names, *rows = csv.reader(file)
    return {name: [float(row[i]) for row in rows] for i, name in enumerate(names)}


def skin(t):
    """A response every 20 s."""
    age = t % 20
    return 4 + math.exp(-age / 3) - math.exp(-age / 0.8)


class EdaTest(CommandTest):
    def record(self, seconds, conductance=skin, name="skin.csv", column="eda_uS"):
        rows = "".join(f"{100 + i / 8},{conductance(i / 8):.5f}\n" for i in range(8 * seconds))
        (self.folder / name).write_text(f"t,{column}\n{rows}")
        return self.folder / name

    def test_writes_the_decomposition_and_marks_lost_contact(self):
        self.berth("eda", self.record(120, lambda t: 0 if 50 <= t < 55 else skin(t)))
        table, summary = columns(self.out / "eda.csv"), self.summary()
        self.assertEqual(",".join(table), "t,conductance,tonic,phasic,activation,contact")
        lost = [t for t, good in zip(table["t"], table["contact"], strict=True) if not good]
        self.assertTrue(48 < lost[0] <= 50 and 55 <= lost[-1] < 57, lost)
        self.assertEqual([one["cause"] for one in summary["interruptions"]], ["lost_contact"])
        self.assertEqual((summary["format"], summary["start_time"]), (1, 100))
        for start in (20, 40, 60, 80, 100):
            rows = range(8 * (start - 3), 8 * (start + 3))
            peak = max(rows, key=table["activation"].__getitem__)
            self.assertAlmostEqual(table["t"][peak], start, delta=0.2)

    def test_takes_tau_in_either_order(self):
        self.berth("eda", self.record(30), "--tau", "3, 0.8")
        self.assertEqual(self.summary()["tau"], [0.8, 3])
        self.assertEqual(self.summary()["tau_source"], "given")

    def test_measures_tau(self):
        self.berth("eda", self.record(120), "--cautious")
        self.assertEqual(self.summary()["tau_source"], "measured")
        self.assertLess(math.dist(self.summary()["tau"], [0.8, 3]), 0.15)

    def test_bad_input_writes_nothing(self):
        path = self.record(30)
        for option, value in (("tau", "1"), ("tau", "1,99"), ("rate", "nan"), ("column", "x")):
            self.assertIn(option, self.berth("eda", path, f"--{option}", value, status=2).stderr)
        self.assertFalse(self.out.exists())

    def test_never_overwrites_the_recording(self):
        path = self.record(30, name="eda.csv")
        before = path.read_text()
        self.berth("eda", path, status=2, out=self.folder)
        self.assertEqual(path.read_text(), before)

    def test_fails_and_says_why_if_nothing_is_skin(self):
        done = self.berth("eda", self.record(30, lambda _: 250_000), status=1)
        self.assertIn("--unit", done.stdout)
        self.assertEqual(self.summary()["outcome"], "nothing_usable")
        self.assertEqual(set(columns(self.out / "eda.csv")["contact"]), {0})

    def test_the_report_of_hours_is_light_and_keeps_names_as_text(self):
        name, column = "<img src=x>.csv", "</script><img src=x> eda"
        path = self.record(7200, lambda t: 0 if 5000 <= t < 5010 else skin(t), name, column)
        self.berth("eda", path, "--tau", "0.8,3")
        self.assertLess((self.out / "report.html").stat().st_size, 500_000)
        browser = self.open_report()

        def find(selector):
            return browser.find_elements(By.CSS_SELECTOR, selector)

        WebDriverWait(browser, 30).until(lambda _: len(find(".chart .series")) == 6)
        self.assertIn("left out", find("#verdict")[0].text)
        self.assertEqual((find("#title")[0].text, find("img")), (name, []))
        self.assertIn(column, find("#source")[0].text)
        peak = float(find("#close-up .readout b")[1].text.split()[0])
        self.assertAlmostEqual(peak, self.summary()["peak_activation"], delta=0.001)
        find("#interruptions button")[0].click()
        self.assertRegex(find("#clock")[0].text, r"^4,99\d")
        self.assertEqual(browser.get_log("browser"), [])


@unittest.skipUnless(RECORDINGS.is_dir(), "needs the public recordings")
class PublicRecordingsTest(CommandTest):
    def test_activation_agrees_with_ledalab(self):
        self.berth("eda", RECORDINGS / "ledalab_sample.txt", "--tau", "1,3.75")
        ours = columns(self.out / "eda.csv")["activation"]
        theirs = columns(RECORDINGS / "ledalab_results" / "fixed_tau.csv")["driver"]
        self.assertGreaterEqual(statistics.correlation(ours, theirs), 0.995)
        self.assertAlmostEqual(self.summary()["criterion"], 0.9276, delta=0.02)

    def test_the_optimised_criterion_is_as_low_as_ledalabs(self):
        self.berth("eda", RECORDINGS / "ledalab_sample.txt")
        self.assertLessEqual(self.summary()["criterion"], 1.02 * 0.8037)

    def test_each_device_reads_with_no_options(self):
        for name, rate, start, third in (
            ("shimmer3.csv", 256.015, 1679145337.558, 0.731935),
            ("empatica_e4.csv", 4, 1560279825, 0.048685),
            ("opensignals_bitalino.txt", 1000, 1567523916.344, 461 / 1024 * 3.3 / 0.132),
            ("ledalab_sample.txt", 16, 0.015625, 5.1825),
        ):
            with self.subTest(name):
                self.berth("eda", RECORDINGS / name)
                summary = self.summary()
                self.assertAlmostEqual(summary["rate"], rate, delta=0.01)
                self.assertAlmostEqual(summary["start_time"], start, delta=0.001)
                self.assertGreater(summary["usable_s"], 0.999 * summary["duration_s"])
                self.assertAlmostEqual(columns(self.out / "eda.csv")["conductance"][2], third, 5)


if __name__ == "__main__":
    unittest.main()

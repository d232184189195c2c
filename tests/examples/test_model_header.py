"""tools/examples/model_header.py writes C99, and writes nothing for a model that must not fly."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
AROUSAL = (HERE / "bare_arousal.yaml").read_text()
DYNAMICS = (HERE / "bare_dynamics.yaml").read_text()


class ModelHeader(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.model = Path(folder.name, "model.yaml")
        self.header = Path(folder.name, "mine.h")

    def convert(self, text):
        self.model.write_text(text)
        script = ROOT / "tools/examples/model_header.py"
        command = [sys.executable, script, self.model, self.header]
        return subprocess.run(command, capture_output=True, text=True)

    def test_headers_are_c99(self):
        flags = "-std=c99 -Wall -Wextra -Wpedantic -Werror -fsyntax-only -xc".split()
        program = f'#include "{self.header}"\nint main(void) {{ return !mine_c_model(); }}\n'
        for text in (AROUSAL, DYNAMICS):
            self.assertEqual(self.convert(text).returncode, 0)
            command = ["cc", *flags, f"-I{ROOT / 'include'}", "-"]
            subprocess.run(command, input=program, text=True, check=True)

    def test_faults_are_named_and_nothing_is_written(self):
        for text, message in (
            (AROUSAL + "refused: No response", "must not be flown. No response"),
            (AROUSAL + "format: 2", "format = 2"),
            (AROUSAL + "coverage: {sped: 3}", "sped: unknown key"),
            ("terms: {d*q: 1}", "terms.d*q"),
            (DYNAMICS + "input_dealy: 2", "input_dealy: unknown key"),
            (DYNAMICS + "command: tilt", "command = tilt"),
            (DYNAMICS + "offset: [0, 0]", "offset: must be 4 by 1"),
            (DYNAMICS.replace("step: 0.1", ""), "step: is required"),
            ("t,x,y", "must hold `key: value` pairs"),
        ):
            with self.subTest(message):
                result = self.convert(text)
                self.assertEqual(result.returncode, 2)
                self.assertIn(message, result.stderr)
                self.assertFalse(self.header.exists())


if __name__ == "__main__":
    unittest.main()

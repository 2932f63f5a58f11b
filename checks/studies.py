"""Reads the CSV and JSON of studies with pandas, as they are, and compares opt's passes with ours.

Usage: python-pandas studies.py     Needs philab and opt on PATH. install-tools.sh makes that Python.
"""

import io
import subprocess
import tempfile
import unittest
from pathlib import Path

import pandas as pd

import java_options

MODULES = sorted(str(path) for path in (Path(__file__).resolve().parent.parent / "notebooks/studies/modules").glob("*.ll"))


def philab(*arguments: str) -> str:
    return subprocess.run(["philab", *arguments], check=True, stdout=subprocess.PIPE, text=True).stdout


class Studies(unittest.TestCase):
    def study(self, *arguments: str) -> pd.DataFrame:
        """The rows of a study of all modules, which must be the same in CSV and in JSON."""
        saved = Path(self.enterContext(tempfile.TemporaryDirectory()), "rows.json")
        rows = pd.read_csv(io.StringIO(philab(*arguments, *MODULES, "--out", str(saved))))
        pd.testing.assert_frame_equal(rows, pd.read_json(saved), check_dtype=False)
        self.assertTrue(rows.function.str.fullmatch(r"\w+").all())
        return rows

    def test_orders_are_numbers_and_the_rows_of_two_jobs_concatenate(self) -> None:
        rows = self.study("orders")
        counts = ["candidates", "best", "worst", "forward", "reverse", "rpo", "mark-sweep"]
        self.assertEqual(set(rows[counts].dtypes.astype(str)), {"int64"})
        self.assertEqual(rows.exact.dtype, bool)
        self.assertTrue(rows.forward.between(rows.worst, rows.best).all())
        self.assertTrue((rows.best > rows.worst).any())
        joined = philab("orders", MODULES[0]) + philab("orders", "--no-header", *MODULES[1:])
        pd.testing.assert_frame_equal(pd.read_csv(io.StringIO(joined)), rows)

    def test_compare_has_one_row_for_each_function_and_pipeline(self) -> None:
        rows = self.study("compare", "-p", "mem2reg", "-p", "llvm<mem2reg>")
        loads = rows.set_index(["file", "function", "pipeline"], verify_integrity=True).loads.unstack()
        self.assertTrue((loads["mem2reg"] == loads["llvm<mem2reg>"]).all())
        self.assertLess(loads["mem2reg"].sum(), loads["(before)"].sum())
        self.assertEqual(set(rows.behaviour), {"unchanged", "agrees"})


if __name__ == "__main__":
    java_options.skip_optimizing_compiler()
    unittest.main()

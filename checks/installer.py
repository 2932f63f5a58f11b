"""Tries install-kernel.sh in empty home folders, with a PATH that holds only what each test gives.

The jar must have been built. Maven is a stand-in here, since .ci/run also does a real install.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
import zipfile
from pathlib import Path

import bare

ROOT = Path(__file__).resolve().parent.parent
NEEDED_FILES = ["install-kernel.sh", "kernel/target/philab.jar", "kernel/target/z3.jar", "kernel/src/main/sh/philab",
                "packaging/maven-arguments"]
FAKE_LAB = '[ "$1" = --version ] || echo "lab in $PWD with $JUPYTER_PATH: $*"'


class Installer(unittest.TestCase):
    def setUp(self):
        self.scratch = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.home = self.scratch / "Zoë's \"home\" $x"
        self.checkout = self.scratch / "a checkout"
        self.tools = self.scratch / "tools"
        self.user_kernel = self.home / ".local/share/jupyter/kernels/philab"
        self.env = bare.environment(self.home, self.tools)
        for name in NEEDED_FILES:
            (self.checkout / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, self.checkout / name)
        self.fake("mvn", "true")
        # An archive of classes takes seconds to make, and Java makes none without its own.
        self.env["PHILAB_JAVA_OPTS"] = "-Xshare:off"

    def fake(self, tool, script):
        path = self.tools / tool
        path.unlink(missing_ok=True)
        path.write_text(f"#!/bin/sh\n{script}\n")
        path.chmod(0o755)

    def call(self, *command, status=0):
        done = subprocess.run(
            command, env=self.env, cwd=self.scratch, capture_output=True, text=True, umask=0o077
        )
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        if status == 0:
            self.assertEqual(done.stderr, "")
        return done.stdout + done.stderr

    def install(self, *options, status=0):
        return self.call(self.checkout / "install-kernel.sh", *options, status=status)

    def assert_works(self, kernel, prefix):
        launcher = json.loads((kernel / "kernel.json").read_text())["argv"][0]
        for command in (launcher, prefix / "bin/philab"):
            self.assertRegex(self.call(command, "--version"), r"^philab \d+\.\d+")

    def test_a_repeated_install_outlives_the_checkout_and_the_jdk_that_made_it(self):
        jdk = self.scratch / "jdk-17.0.1"
        jdk.symlink_to(Path(shutil.which("javac")).resolve().parent.parent)
        self.env["JAVA_HOME"] = str(jdk)
        self.install()
        self.install("--user")
        shutil.rmtree(self.checkout)
        jdk.unlink()
        self.assert_works(self.user_kernel, self.home / ".local")

    def test_a_relative_prefix_is_readable_by_all(self):
        del self.env["PHILAB_JAVA_OPTS"]
        self.install("--prefix", "a prefix")
        prefix = self.scratch / "a prefix"
        self.assertTrue((prefix / "share/jupyter/kernels/philab/philab.jsa").exists())
        self.assert_works(prefix / "share/jupyter/kernels/philab", prefix)
        self.assertEqual([p for p in prefix.rglob("*") if not p.stat().st_mode & 0o004], [])
        self.assertEqual(list(self.home.iterdir()), [])

    def test_sys_prefix_is_the_active_environment(self):
        venv = self.scratch / "an environment"
        self.call(sys.executable, "-m", "venv", "--without-pip", venv)
        self.env["PATH"] += f"{os.pathsep}{venv}/bin"
        self.install("--sys-prefix")
        self.assert_works(venv / "share/jupyter/kernels/philab", venv)

    def test_the_kernel_goes_where_jupyter_looks(self):
        for variable in ("XDG_DATA_HOME", "JUPYTER_DATA_DIR"):
            self.env[variable] = str(self.scratch / variable)
            self.install()
            data = self.call(sys.executable, "-m", "jupyter", "--data-dir").strip()
            self.assert_works(Path(data, "kernels/philab"), self.home / ".local")

    def test_macos_has_its_own_data_folder(self):
        self.fake("uname", "echo Darwin")
        self.install()
        self.assert_works(self.home / "Library/Jupyter/kernels/philab", self.home / ".local")

    def test_uninstall_needs_no_tools_and_removes_only_ours(self):
        self.install()
        other = self.user_kernel.with_name("another-kernel.json")
        other.touch()
        (self.tools / "mvn").unlink()
        self.install("--uninstall")
        self.assertEqual([p for p in self.home.rglob("*") if p.is_file()], [other])
        self.assertIn("Nothing to remove", self.install("--uninstall"))

    def test_all_that_is_missing_is_named(self):
        for tool in ("mvn", "javac"):
            (self.tools / tool).unlink()
        self.assertRegex(self.install(status=1), "needs a JDK.* and Maven")
        self.fake("javac", "echo javac 1.8.0_402")
        self.assertIn("is older", self.install(status=1))

    def test_a_failed_build_keeps_the_old_install(self):
        self.install()
        self.fake("mvn", "false")
        self.assertIn("the build failed", self.install(status=1))
        self.assert_works(self.user_kernel, self.home / ".local")

    def test_bad_options_are_refused(self):
        self.assertIn("unknown option --lba", self.install("--lba", status=1))
        self.assertIn("needs a folder", self.install("--prefix", "--lab", status=1))
        self.assertIn("only one of", self.install("--user", "--sys-prefix", status=1))

    def test_the_heap_can_be_set(self):
        self.install()
        self.env["PHILAB_JAVA_OPTS"] = "-Xmx64m -XX:+PrintCommandLineFlags"
        self.assertIn("MaxHeapSize=67108864", self.call(self.user_kernel / "philab", "--version"))

    def test_lab_uses_the_jupyter_that_is_there(self):
        self.fake("jupyter-lab", FAKE_LAB)
        self.fake("micromamba", "false")
        output = self.install("--prefix", "p", "--lab")
        self.assertIn(f"in {self.checkout} with {self.scratch}/p/share/jupyter", output)
        self.assertIn("00-index.ipynb", output)
        self.assertEqual("--allow-root" in output, os.geteuid() == 0)

    def test_lab_makes_a_private_environment_once(self):
        self.assertIn("needs one of JupyterLab", self.install("--lab", status=1))
        self.fake("lab", f"shift 2; {FAKE_LAB}")
        copy = f'cat "{self.tools}/lab" >"$5/bin/python"; chmod +x "$5/bin/python"'
        self.fake("conda", f'echo "$@"; mkdir -p "$5/bin"; {copy}')
        self.assertRegex(self.install("--lab"), "--override-channels --channel conda-forge .*\nlab in")
        self.fake("conda", "false")
        self.assertIn("lab in", self.install("--lab"))

    def test_the_jar_carries_the_licences(self):
        with zipfile.ZipFile(ROOT / "kernel/target/philab.jar") as jar:
            for name in ("LICENSE", "THIRD-PARTY-NOTICES.md"):
                self.assertEqual(jar.read(name), (ROOT / name).read_bytes())


if __name__ == "__main__":
    unittest.main()

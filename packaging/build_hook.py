"""Builds the jars with Maven, and puts them into the wheel with the launcher, as the kernel's folder."""

import json
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from hatchling.builders.wheel import WheelBuilderConfig

KERNEL = "share/jupyter/kernels/philab"


class KernelFolder(BuildHookInterface[WheelBuilderConfig]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        target = root / "kernel/target"
        launcher = root / "packaging/philab/launcher.py"
        maven = shutil.which("mvn")
        if not maven:
            sys.exit("To build PhiLab takes Maven and a JDK, and mvn is not on PATH. A built wheel needs only the JDK.")
        arguments = shlex.split((root / "packaging/maven-arguments").read_text(), comments=True)
        subprocess.run([maven, *arguments], cwd=root, check=True)

        # Jupyter puts its own Python for "python", and the kernel's folder for the braces.
        shutil.copy(launcher, target)
        command = [sys.executable, str(target / launcher.name), "kernelspec", "{resource_dir}/" + launcher.name]
        spec = json.loads(subprocess.check_output(command))
        spec["argv"].insert(0, "python")
        (target / "kernel.json").write_text(json.dumps(spec, indent=2) + "\n")

        for name in ("kernel.json", launcher.name, "philab.jar", "z3.jar"):
            build_data["shared_data"][str(target / name)] = f"{KERNEL}/{name}"

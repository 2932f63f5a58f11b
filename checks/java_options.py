"""The options of Java for checks whose kernels live for seconds."""

import os


def skip_optimizing_compiler() -> None:
    """In such a kernel it would not repay its time. A PHILAB_JAVA_OPTS of the caller's is kept."""
    os.environ.setdefault("PHILAB_JAVA_OPTS", "-XX:TieredStopAtLevel=1")

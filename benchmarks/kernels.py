"""Starts Jupyter kernels and times their cells, as a front end sees them."""

import contextlib
import subprocess
import time
from pathlib import Path

import nbformat
import psutil
import zmq
from jupyter_client import KernelManager

TOUR = Path(__file__).resolve().parent.parent / "notebooks" / "01-tour.ipynb"


class Kernel:
    def __init__(self, name, folder):
        # A client's default of 100 ms between attempts to connect would hide part of a start.
        context = zmq.Context()
        context.setsockopt(zmq.RECONNECT_IVL, 5)
        self.manager = KernelManager(kernel_name=name)
        began = time.perf_counter()
        self.manager.start_kernel(cwd=folder, stderr=subprocess.DEVNULL)
        self.client = self.manager.client(context=context)
        self.client.start_channels(hb=False)
        self.client.kernel_info(reply=True, timeout=120)
        self.seconds_to_start = time.perf_counter() - began
        self.client.wait_for_ready(timeout=120)

    def run(self, *cells):
        """The seconds until the last cell has been answered and all its output has arrived."""
        began = time.perf_counter()
        for cell in cells:
            reply = self.client.execute_interactive(cell, allow_stdin=False, output_hook=lambda message: None)
            if reply["content"]["status"] != "ok":
                raise RuntimeError(f"{cell}: {reply['content'].get('evalue')}")
        return time.perf_counter() - began

    def resident_megabytes(self):
        return psutil.Process(self.manager.provisioner.pid).memory_info().rss / 1e6

    def close(self):
        self.client.stop_channels()
        self.manager.shutdown_kernel(now=True)


def started(name, folder):
    return contextlib.closing(Kernel(name, folder))


def cells_of(notebook):
    """The cells that are not meant to fail."""
    return [
        cell.source
        for cell in nbformat.read(notebook, as_version=4).cells
        if cell.cell_type == "code" and "raises-exception" not in cell.metadata.get("tags", [])
    ]

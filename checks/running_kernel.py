"""The installed kernel, for checks that choose each cell by what the last one gave."""

import contextlib
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from jupyter_client import BlockingKernelClient
from jupyter_client.manager import start_new_kernel

PATIENCE = 120

Content = dict[str, Any]


class CellError(Exception):
    pass


@dataclass(frozen=True)
class Kernel:
    client: BlockingKernelClient

    def send(self, code: str) -> tuple[Content, list[Content]]:
        """The reply to a cell, which may have failed, and its outputs."""
        messages: list[Content] = []
        reply = self.client.execute_interactive(code, stop_on_error=False, output_hook=messages.append, timeout=PATIENCE)
        contents = [message["content"] for message in messages]
        return reply["content"], [content for content in contents if "text" in content or "data" in content]

    def outputs(self, code: str) -> list[Content]:
        """Of a cell that must succeed."""
        reply, outputs = self.send(code)
        if reply["status"] != "ok":
            error = CellError(reply["evalue"])
            error.add_note(f"in the cell {code}")
            raise error
        return outputs

    def texts(self, code: str) -> list[str]:
        """The plain text of each output."""
        return [each["text"] if "text" in each else each["data"]["text/plain"] for each in self.outputs(code)]

    def picture(self, code: str) -> str:
        return "".join(each.get("data", {}).get("image/svg+xml", "") for each in self.outputs(code))


@contextlib.contextmanager
def started(folder: Path | None = None) -> Iterator[Kernel]:
    """A kernel that works in this folder, or else in an empty one."""
    with tempfile.TemporaryDirectory() as empty:
        manager, client = start_new_kernel(kernel_name="philab", cwd=folder or empty, startup_timeout=PATIENCE)
        try:
            yield Kernel(client)
        finally:
            client.stop_channels()
            manager.shutdown_kernel(now=True)

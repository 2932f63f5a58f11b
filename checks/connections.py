"""Connects to the installed kernel with jupyter_client over TCP and IPC, with and without encryption."""

import contextlib
import os
import socket
import stat
import tempfile
import unittest
from collections.abc import Iterator
from pathlib import Path

import psutil
import zmq
from jupyter_client import BlockingKernelClient, KernelManager
from jupyter_client.session import Session

import java_options
from running_kernel import Kernel

LINES = 40_000


@contextlib.contextmanager
def connected(manager: KernelManager) -> Iterator[BlockingKernelClient]:
    client = manager.client(session=Session(key=manager.session.key))
    client.start_channels()
    try:
        client.wait_for_ready(120)
        yield client
    finally:
        client.stop_channels()


def printed_by(client: BlockingKernelClient, code: str) -> str:
    return "".join(Kernel(client).texts(code))


def echoes(url: str, server_key: bytes | None, seconds: int) -> bool:
    """Whether the heartbeat answers a client that has this key, or none."""
    with zmq.Context() as context, context.socket(zmq.REQ) as heartbeat:
        heartbeat.linger = 0
        if server_key:
            heartbeat.curve_publickey, heartbeat.curve_secretkey = zmq.curve_keypair()
            heartbeat.curve_serverkey = server_key
        heartbeat.connect(url)
        heartbeat.send(b"ping")
        return bool(heartbeat.poll(1000 * seconds))


class Connections(unittest.TestCase):
    def start(self, transport: str, encryption: str) -> KernelManager:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        manager = KernelManager(kernel_name="philab", transport=transport, transport_encryption=encryption)
        manager.ip = str(self.folder / "kernel") if transport == "ipc" else "127.0.0.1"
        # The kernel must not rely on the umask to keep its sockets private.
        self.addCleanup(os.umask, os.umask(0))
        manager.start_kernel()
        self.addCleanup(lambda: manager.has_kernel and manager.shutdown_kernel(now=True))
        return manager

    def assert_serves(self, manager: KernelManager) -> None:
        with connected(manager) as first, connected(manager) as second:
            printed_by(first, "%%sketch shared\nentry: return 1")
            self.assertIn("shared", printed_by(second, "%list"))
            numbers = printed_by(second, f"for (int i = 0; i < {LINES}; i++) System.out.println(i);")
            self.assertEqual(numbers.split(), list(map(str, range(LINES))))

    def assert_encrypted(self, manager: KernelManager, heartbeat: str) -> None:
        self.assertTrue(echoes(heartbeat, manager.curve_publickey, 120))
        self.assertFalse(echoes(heartbeat, None, 1))
        self.assertFalse(echoes(heartbeat, zmq.curve_keypair()[0], 1))

    def test_ipc_serves_its_owner_alone_and_outlasts_a_kill(self) -> None:
        manager = self.start("ipc", "disabled")
        self.assert_serves(manager)
        self.assertEqual([stat.S_IMODE(each.stat().st_mode) for each in self.folder.iterdir()], [0o600] * 5)
        ports = [each.laddr for each in psutil.Process(manager.provisioner.pid).net_connections("tcp") if not each.raddr]
        self.assertEqual(len(ports), 5)
        for port in ports:
            self.assertTrue(port.ip.endswith("127.0.0.1"), port)
            # An open ZeroMQ port would send its greeting.
            with socket.create_connection(("127.0.0.1", port.port), timeout=120) as stranger:
                self.assertEqual(stranger.recv(1), b"")

        manager.restart_kernel(now=True)
        with connected(manager) as client:
            self.assertNotIn("shared", printed_by(client, "%list"))
            self.assertEqual(client.shutdown(reply=True, timeout=120)["content"]["status"], "ok")

    def test_tcp_is_encrypted_where_that_is_required(self) -> None:
        manager = self.start("tcp", "required")
        self.assert_serves(manager)
        self.assert_encrypted(manager, f"tcp://{manager.ip}:{manager.hb_port}")

    def test_so_is_ipc(self) -> None:
        manager = self.start("ipc", "required")
        with connected(manager) as client:
            self.assertIn("%cfg", printed_by(client, "%help"))
        self.assert_encrypted(manager, f"ipc://{manager.ip}-{manager.hb_port}")


if __name__ == "__main__":
    java_options.skip_optimizing_compiler()
    unittest.main()

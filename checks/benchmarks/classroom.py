"""Starts a JupyterHub on loopback, has a class run the tour at once, and prints what that took.

Each student has a server and a kernel, which must be installed where Jupyter finds it unaided.
The hub lets nobody log in; this script acts through a token that it makes up.

Usage: classroom.py [STUDENTS]
"""

import contextlib
import json
import secrets
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import requests
import websocket
from jupyter_client.session import Session
from kernels import TOUR, cells_of

TOKEN = secrets.token_hex(32)
HEADERS = {"Authorization": f"token {TOKEN}"}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def wait_until(condition):
    deadline = time.monotonic() + 300
    while time.monotonic() < deadline:
        with contextlib.suppress(requests.ConnectionError):
            if condition():
                return
        time.sleep(0.2)
    raise TimeoutError("the hub did not get there in five minutes")


@contextlib.contextmanager
def hub(folder, address):
    settings = {
        "JupyterHub": {
            "bind_url": f"http://{address}",
            "hub_bind_url": f"http://127.0.0.1:{free_port()}",
            "authenticator_class": "null",
            "spawner_class": "simple",
            "services": [{"name": "class", "api_token": TOKEN}],
            "load_roles": [{"name": "admin", "services": ["class"]}],
        },
        "ConfigurableHTTPProxy": {"api_url": f"http://127.0.0.1:{free_port()}"},
        "SimpleLocalProcessSpawner": {"home_dir_template": f"{folder}/{{username}}"},
        "Spawner": {
            "args": ["--allow-root", "--KernelManager.cache_ports=False"],
            "http_timeout": 300,
            "env_keep": ["PATH", "PHILAB_JAVA_OPTS"],
        },
    }
    Path(folder, "hub.json").write_text(json.dumps(settings))
    with open(Path(folder, "hub.log"), "w") as log:
        process = psutil.Popen(["jupyterhub", "-f", "hub.json"], cwd=folder, stdout=log, stderr=subprocess.STDOUT)
    try:
        wait_until(lambda: requests.get(f"http://{address}/hub/api").ok)
        yield process
    finally:
        process.terminate()
        process.wait()


def post(url, **content):
    reply = requests.post(f"http://{url}", headers=HEADERS, json=content)
    reply.raise_for_status()
    return reply


def log_in(address, student):
    user = f"{address}/hub/api/users/{student}"
    post(user)
    post(f"{user}/server")
    wait_until(lambda: requests.get(f"http://{user}", headers=HEADERS).json()["server"])


def take_the_tour(address, student):
    """The seconds from asking for a kernel to the end of the last cell."""
    began = time.monotonic()
    kernels = f"{address}/user/{student}/api/kernels"
    kernel = post(kernels, name="philab").json()["id"]
    channel = websocket.create_connection(f"ws://{kernels}/{kernel}/channels", header=HEADERS, timeout=600)
    with contextlib.closing(channel):
        for cell in cells_of(TOUR):
            request = Session().msg("execute_request", {"code": cell, "silent": False})
            channel.send(json.dumps(request | {"channel": "shell"}, default=str))
            while (message := json.loads(channel.recv()))["msg_type"] != "execute_reply":
                pass
            if message["content"]["status"] != "ok":
                raise RuntimeError(f"{cell}: {message['content']}")
    return time.monotonic() - began


def report(name, processes):
    # A proportional size shares out the pages that processes have in common, such as the JDK's.
    megabytes = statistics.mean(process.memory_full_info().pss for process in processes) / 1e6
    seconds = statistics.mean(sum(process.cpu_times()[:2]) for process in processes)
    print(f"{len(processes)} {name}: {megabytes:.0f} MB and {seconds:.1f} s of processor time each")


if __name__ == "__main__":
    students = [f"student{i}" for i in range(int(sys.argv[1]) if sys.argv[1:] else 30)]
    where = f"127.0.0.1:{free_port()}"
    with tempfile.TemporaryDirectory() as scratch, hub(scratch, where) as running:
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(lambda student: log_in(where, student), students))
        with ThreadPoolExecutor(len(students)) as pool:
            times = list(pool.map(lambda student: take_the_tour(where, student), students))
        print(f"The tour took {statistics.median(times):.0f} s at the median, and {max(times):.0f} s at most")
        children = running.children(recursive=True)
        report("kernels", [child for child in children if child.name() == "java"])
        report("servers", [child for child in children if "jupyterhub-singleuser" in " ".join(child.cmdline())])

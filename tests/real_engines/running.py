"""Running a module with vLLM and llama.cpp at hand, where there is no network but loopback."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import httpx2

from babelgap.engines.hub import Pins
from tests.engines.generating import SMOL
from tests.sweep.watching import ISOLATED, wait_for

ROOT = Path(__file__).parents[2]
ENGINES = ROOT / ".engines"
ON_THE_CPU = {"VLLM_HOST_IP": "127.0.0.1", "GLOO_SOCKET_IFNAME": "lo", "VLLM_CPU_KVCACHE_SPACE": "2"}
ON_THE_CPU |= {"VLLM_CPU_OMP_THREADS_BIND": "nobind", "VLLM_NO_USAGE_STATS": "1", "HF_HUB_OFFLINE": "1"}


def run_isolated(module, *arguments, **options):
    subprocess.run([ROOT / "scripts" / "real-engines"], check=True)
    Pins().model(SMOL).folder()
    path = f"{os.environ['PATH']}:{ENGINES / 'llama.cpp' / 'bin'}"
    environment = {name: value for name, value in os.environ.items() if name != "OMP_NUM_THREADS"}
    command = [*ISOLATED, ENGINES / "vllm" / "bin" / "python", "-m", module, *map(str, arguments)]
    return subprocess.run(command, cwd=ROOT, env=environment | ON_THE_CPU | {"PATH": path}, **options)


@contextmanager
def serving(command, port, log):
    def is_up():
        assert server.poll() is None, log.read_text()[-3000:]
        try:
            return httpx2.get(f"http://127.0.0.1:{port}/health", trust_env=False).is_success
        except httpx2.TransportError:
            return False

    with log.open("w") as file:
        server = subprocess.Popen([*command, "--host", "127.0.0.1", "--port", str(port)], stdout=file, stderr=file)
    try:
        wait_for(is_up, 900)
        yield f"http://127.0.0.1:{port}/v1"
    finally:
        server.terminate()
        server.wait()


def vllm_server(folder):
    command = [sys.executable, "-m", "vllm.entrypoints.openai.api_server", "--model", Pins().model(SMOL).folder()]
    options = ["--served-model-name", SMOL, "--dtype", "float32", "--enforce-eager", "--max-model-len", "2048"]
    return serving([*command, *options], 8001, folder / "vllm.log")


def llama_server(folder):
    from tests.real_engines.gguf_file import write_gguf

    write_gguf(Pins().model(SMOL).folder(), folder / "model.gguf")
    command = [shutil.which("llama-server"), "--model", folder / "model.gguf", "--ctx-size", "16384", "--parallel", "8"]
    return serving([*command, "--cache-type-k", "f32", "--cache-type-v", "f32"], 8002, folder / "llama.log")

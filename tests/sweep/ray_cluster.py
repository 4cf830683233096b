"""Run inside a network namespace with only loopback: a Ray cluster of two nodes, and sweeps on it."""

import json
import socket
import sys
import threading
from pathlib import Path

from ray.cluster_utils import Cluster

from tests.fake_endpoint import serving, shout
from tests.sweep.watching import start, wait_for, workers


def sweep(folder, name, models, *options):
    config = {"pairs": ["en-de", "de-en"], "corpora": [{"files": {"en": "en.txt", "de": "de.txt"}}], "models": models}
    (folder / f"{name}.yaml").write_text(json.dumps(config | {"metrics": ["chrf", "bertscore"], "scoring": SCORING}))
    return start(folder / f"{name}.yaml", "--out", folder / name, *options)


def ended(process):
    errors = process.communicate(timeout=400)[1]
    return process.returncode, errors


SCORING = {"bertscore_model": "sentence-transformers/all-MiniLM-L6-v2", "bertscore_layer": 2}


def main(folder):
    assert [name for _, name in socket.if_nameindex() if name.startswith(("eth", "en", "wl"))] == []
    node = {"num_cpus": 1, "resources": {"TPU": 0}, "object_store_memory": 80_000_000, "node_ip_address": "127.0.0.1"}
    cluster = Cluster(initialize_head=True, head_node_args={"include_dashboard": False, "num_gpus": 0, **node})
    cluster.add_node(num_gpus=1, **node)  # a card in name only, which is enough to be reserved
    ray, release = ["--ray", cluster.address], threading.Event()
    try:
        with serving(lambda body: (len(server.requests) <= 5 or release.wait(300)) and shout(body)) as server:
            models = [{"model": "google-t5/t5-small", "device": "cpu"}]
            models.append({"model": "served", "engine": "endpoint", "base_url": server.url, "concurrency": 1})
            on_ray = sweep(folder, "ray", models, *ray)
            wait_for(lambda: len(server.requests) > 5 or on_ray.poll() is not None)
            # Ray's own worker process, so that it is Ray that must try again.
            for worker in workers(folder / "ray" / "logs" / "served"):
                worker.parent().kill()
                (folder / "killed").touch()
            release.set()
            results = {"ray": ended(on_ray), "local": ended(sweep(folder, "local", models))}
        results["too_large"] = ended(sweep(folder, "large", [{"model": "google-t5/t5-small", "gpus": 2}], *ray))
    finally:
        cluster.shutdown()
    (folder / "results.json").write_text(json.dumps(results))


if __name__ == "__main__":
    main(Path(sys.argv[1]))

"""The endpoint engine against the rate that its concurrency and the server's latency allow."""

import multiprocessing
import time

from babelgap.engines.remote.endpoint import EndpointEngine
from babelgap.engines.settings import EndpointSettings
from tests.engines.generating import requests_for, texts
from tests.fake_endpoint import serving, shout
from tests.speed.timing import report, timed

LATENCY, CONCURRENCY, SEGMENTS = 0.1, 32, 2000


def serve(address):
    with serving(lambda body: time.sleep(LATENCY) or shout(body)) as server:
        address.put(server.url)
        time.sleep(600)


def main():
    address = multiprocessing.Queue()
    multiprocessing.Process(target=serve, args=[address], daemon=True).start()
    engine = EndpointEngine(EndpointSettings(model="any", base_url=address.get(), concurrency=CONCURRENCY))
    seconds, _ = timed(texts, engine, requests_for([f"Sentence {number}." for number in range(SEGMENTS)]))
    report("share of the ideal rate", SEGMENTS * LATENCY / CONCURRENCY / seconds, f"({seconds:.2f} s)", at_least=0.85)

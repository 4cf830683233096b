"""An OpenAI-compatible server on loopback whose answers a test decides."""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def completion(text, finish="stop", **message):
    choice = {"finish_reason": finish, "message": {"role": "assistant", "content": text, **message}}
    return {"model": "served-1", "choices": [choice], "usage": {"prompt_tokens": 7, "completion_tokens": 3}}


def asked_text(body):
    """The source in the bundled chat prompt."""
    return body["messages"][-1]["content"].rpartition("\n\n")[2]


def shout(body):
    return completion(f"{asked_text(body).upper()} TRANSLATED")


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(body)
        self.server.headers.append(self.headers)
        answer = self.server.answer(body)
        with suppress(ConnectionError):
            if callable(answer):
                answer(self)
            else:
                self.reply(*(answer if isinstance(answer, tuple) else (200, answer)))

    def reply(self, status, content, headers=None):
        data = content if isinstance(content, bytes) else json.dumps(content).encode()
        self.send_response(status)
        for name, value in ({"Content-Length": len(data)} | (headers or {})).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        pass


def cut_short(handler):
    handler.reply(200, json.dumps(completion("never whole")).encode()[:40], {"Content-Length": 500})
    handler.close_connection = True


class Server(ThreadingHTTPServer):
    request_queue_size = 256

    def handle_error(self, *_):
        pass


@contextmanager
def serving(answer=shout, handler=Handler):
    """`answer(body)` gives a document, a (status, content, headers) tuple, or a function that writes the reply."""
    with Server(("127.0.0.1", 0), handler) as server:
        server.answer, server.requests, server.headers = answer, [], []
        server.root = f"http://127.0.0.1:{server.server_port}"
        server.url = f"{server.root}/v1"
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()

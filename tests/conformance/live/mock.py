"""A model server on loopback that asks for some files to be read and then keeps the agent's request."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class MockModel(ThreadingHTTPServer):
    def __init__(self, driver, reads):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.driver = driver
        self.reads = list(reads)
        self.captured = None
        self.done = threading.Event()
        self.url = f"http://127.0.0.1:{self.server_port}"


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def answer(self, status, kind, text):
        data = text.encode()
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    def do_GET(self):
        self.answer(404, "application/json", "{}")

    do_HEAD = do_GET

    def do_POST(self):
        model = self.server
        try:
            body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))))
        except ValueError:
            body = None
        if body is None or not model.driver.is_turn(self.path, body):
            self.do_GET()
        elif model.reads:
            self.answer(200, "text/event-stream", model.driver.read_call(model.reads.pop(0)))
        else:
            model.captured = body
            model.done.set()
            threading.Event().wait()  # never answer: the request is all we wanted

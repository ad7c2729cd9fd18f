"""An OpenAI-compatible server on loopback that answers as a test tells it to."""

import json
import re
import sys
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

HANG = object()
"""As an answer: say nothing until the server closes."""
DROP = object()
"""As an answer: close the connection."""


@dataclass
class Http:
    """An answer other than a good completion. A body that is not a string is sent as JSON."""

    status: int
    body: object = ""
    headers: dict = field(default_factory=dict)


@dataclass
class Call:
    path: str
    headers: dict
    body: dict

    @property
    def prompt(self):
        return "\n".join(message["content"] for message in self.body["messages"])

    def tagged(self, name):
        """The text of `<source>`, `<draft>` and the like."""
        message = self.body["messages"][-1]["content"]
        found = re.search(rf"<{name}(\d*)>(.*?)</{name}\1>", message, re.DOTALL)
        return found and found[2]


def translation(text, reason="A reason."):
    return f"<translation>{text}</translation><reason>{reason}</reason>"


def completion(content, finish="stop", usage=(100, 20), **message):
    choice = {"message": {"role": "assistant", "content": content, **message}}
    counts = usage and {"prompt_tokens": usage[0], "completion_tokens": usage[1]}
    return {"choices": [{**choice, "finish_reason": finish}], "usage": counts}


def error(status, message, headers=None, **fields):
    return Http(status, {"error": {"message": message, **fields}}, headers or {})


def result_line(custom_id, content, **how):
    response = {"status_code": 200, "body": completion(content, **how)}
    return json.dumps({"custom_id": custom_id, "response": response, "error": None}) + "\n"


def in_turn(*answers):
    """A script that gives these answers one after another, and then repeats the last."""
    left = list(answers)
    return lambda call: left.pop(0) if len(left) > 1 else left[0]


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        call = Call(self.path, {k.lower(): v for k, v in self.headers.items()}, body)
        self.server.calls.append(call)
        answer = self.server.script(call)
        if answer is HANG:
            self.server.closing.wait()
        if answer is HANG or answer is DROP:
            self.close_connection = True
            return
        if not isinstance(answer, Http):
            answer = Http(200, completion(answer) if isinstance(answer, str) else answer)
        is_text = isinstance(answer.body, str)
        data = (answer.body if is_text else json.dumps(answer.body)).encode()
        self.send_response(answer.status)
        self.send_header("Content-Type", "text/html" if is_text else "application/json")
        self.send_header("Content-Length", str(len(data)))
        for name, value in answer.headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    """`script` takes a `Call`, and gives a reply's text, a completion, `Http`, `HANG` or `DROP`."""

    request_queue_size = 128

    def __init__(self, script):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.script = script
        self.calls = []
        self.closing = threading.Event()
        self.url = f"http://127.0.0.1:{self.server_port}/v1"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.005], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        """Clients that time out or are killed hang up, which is what the tests are about."""
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)

"""A scripted model server on loopback, in OpenAI's, Anthropic's or Google's wire format."""

import json
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

WIRES = ("openai", "anthropic")


@dataclass
class Heard:
    path: str
    headers: dict
    raw: str

    @property
    def body(self):
        return json.loads(self.raw)

    @property
    def instructions(self):
        body = self.body
        return _text(body.get("system") or body.get("systemInstruction") or body["messages"][0]["content"])

    @property
    def material(self):
        body = self.body
        return _text(body["contents"][-1] if "contents" in body else body["messages"][-1]["content"])

    @property
    def agent(self):
        """Every prompt starts with `You are the ... Agent`."""
        return self.instructions.split()[3].lower()


def _text(content):
    if isinstance(content, dict):
        return content.get("text") or _text(content["parts"])
    return content if isinstance(content, str) else "".join(map(_text, content))


@dataclass
class Raw:
    """An HTTP response as it stands."""

    status: int
    body: str = '{"error": {"message": "scripted"}}'
    headers: dict = field(default_factory=dict)


@dataclass
class CutOff:
    text: str


STALL = object()


class Scripted:
    """`script(heard)` gives a text, something to send as JSON text, a CutOff, a Raw or STALL."""

    def __init__(self, script):
        self.heard = []
        self._closing = threading.Event()
        scripted = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                raw = self.rfile.read(int(self.headers["content-length"])).decode()
                heard = Heard(self.path, {name.lower(): value for name, value in self.headers.items()}, raw)
                scripted.heard.append(heard)
                reply = script(heard)
                if reply is STALL:
                    scripted._closing.wait(30)
                    return
                reply = reply if isinstance(reply, Raw) else Raw(200, json.dumps(_envelope(heard, reply)))
                with suppress(ConnectionError):
                    self.send_response(reply.status)
                    for name, value in {"content-type": "application/json", **reply.headers}.items():
                        self.send_header(name, value)
                    self.end_headers()
                    self.wfile.write(reply.body.encode())

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    def close(self):
        self._closing.set()
        self._server.shutdown()
        self._server.server_close()


def in_turn(*replies):
    """A script that gives these replies, and then the last one for ever."""
    pending = list(replies)
    return lambda _: pending.pop(0) if pending[1:] else pending[0]


def _envelope(heard, reply):
    is_cut = isinstance(reply, CutOff)
    text = reply.text if is_cut else reply if isinstance(reply, str) else json.dumps(reply)
    sent, received = len(heard.instructions + heard.material) // 4, len(text) // 4
    if "/messages" in heard.path:
        return {
            "id": "msg_1",
            "type": "message",
            "role": "assistant",
            "model": heard.body["model"],
            "content": [{"type": "text", "text": text}],
            "stop_reason": "max_tokens" if is_cut else "end_turn",
            "usage": {"input_tokens": sent, "output_tokens": received},
        }
    if ":generateContent" in heard.path:
        content = {"role": "model", "parts": [{"text": text}]}
        return {
            "candidates": [{"content": content, "finishReason": "MAX_TOKENS" if is_cut else "STOP"}],
            "usageMetadata": {"promptTokenCount": sent, "candidatesTokenCount": received},
        }
    message = {"role": "assistant", "content": text}
    return {
        "id": "chatcmpl-1",
        "object": "chat.completion",
        "created": 1,
        "model": heard.body["model"],
        "choices": [{"index": 0, "message": message, "finish_reason": "length" if is_cut else "stop"}],
        "usage": {"prompt_tokens": sent, "completion_tokens": received, "total_tokens": sent + received},
    }

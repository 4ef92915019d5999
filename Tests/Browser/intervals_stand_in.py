"""A stand-in for intervals.icu on loopback, after its published API."""

import base64
import email.parser
import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from typing import Any
from urllib.parse import parse_qs, urlsplit

KEY = "s3cret-key"
ZWO = b"""<workout_file><ftpOverride>242</ftpOverride><workout><SteadyState Duration="600" Power="0.495"/>
<SteadyState Duration="1200" PowerLow="0.88" PowerHigh="0.92"/></workout></workout_file>"""
FILE = {"workout_filename": "a.zwo", "workout_file_base64": base64.b64encode(ZWO).decode()}
EVENTS = [
    {"id": 3000, "type": "Ride", "name": "Sweet spot <b>", "indoor": None, **FILE},
    {"id": 3001, "type": "Run", "name": "Easy run", **FILE},
    {"id": 3002, "type": "Ride", "name": "No steps", "workout_file_base64": None},
]


class StandIn(HTTPServer):
    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/api/v1"
        #: Each file that was taken, once.
        self.files: list[bytes] = []
        self.duplicates = 0
        #: Whether to take an upload and hang up before answering.
        self.loses_answers = False
        threading.Thread(target=self.serve_forever, daemon=True).start()


class Handler(BaseHTTPRequestHandler):
    server: StandIn

    def do_GET(self) -> None:
        url = urlsplit(self.path)
        if self.refuses():
            return
        if url.path == "/api/v1/athlete/0":
            self.answer(200, {"id": "i1000", "name": "Ann", "sportSettings": []})
        elif url.path == "/api/v1/athlete/0/events" and parse_qs(url.query).get("ext") == ["zwo"]:
            self.answer(200, EVENTS)
        else:
            self.answer(404, {"status": 404, "error": "Not found"})

    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers["Content-Length"]))
        if self.refuses():
            return
        heading = f"Content-Type: {self.headers['Content-Type']}\r\n\r\n".encode()
        form = email.parser.BytesParser().parsebytes(heading + body)
        parts = {part.get_param("name", header="Content-Disposition"): part for part in form.get_payload()}
        file = parts["file"].get_payload(decode=True)
        is_new = file not in self.server.files
        if is_new:
            self.server.files.append(file)
        else:
            self.server.duplicates += 1
        if not self.server.loses_answers:
            self.answer(201 if is_new else 200, {"icu_athlete_id": "i1000", "id": "i2000", "activities": []})

    def refuses(self) -> bool:
        is_known = self.headers["Authorization"] == "Basic " + base64.b64encode(f"API_KEY:{KEY}".encode()).decode()
        if not is_known:
            self.answer(401, {"status": 401, "error": "Unauthorized"})
        return not is_known

    def answer(self, status: int, content: Any) -> None:
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(content).encode())

    def log_message(self, *_: object) -> None:
        pass

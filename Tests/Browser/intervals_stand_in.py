"""A stand-in for intervals.icu on loopback, after its published API and what its users report of it."""

import base64
import datetime
import email.parser
import gzip
import json
import re
import struct
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import parse_qs, urlsplit

KEY = "s3cret-key"
Reply = tuple[int, Any, dict[str, str]]


def fit_workout(steps: list[tuple[int, int]]) -> bytes:
    """A cycling workout of (seconds, watts)."""

    def messages(number: int, fields: list[int], rows: list[tuple[int, ...]], layout: str) -> bytes:
        types = b"".join(bytes([n, *{"B": (1, 0), "I": (4, 0x86)}[code]]) for n, code in zip(fields, layout))
        definition = struct.pack("<BBBHB", 0x40, 0, 0, number, len(fields)) + types
        return definition + b"".join(b"\0" + struct.pack("<" + layout, *row) for row in rows)

    rows = [(0, seconds * 1000, 4, 0, watts + 1000, watts + 1000) for seconds, watts in steps]
    body = messages(0, [0], [(5,)], "B") + messages(26, [4], [(2,)], "B")
    body += messages(27, [1, 2, 3, 4, 5, 6], rows, "BIBIII")
    content = struct.pack("<BBHI4s", 12, 0x20, 2100, len(body), b".FIT") + body
    checksum = 0
    for byte in content:
        checksum ^= byte
        for _ in range(8):
            checksum = checksum >> 1 ^ (0xA001 if checksum & 1 else 0)
    return content + struct.pack("<H", checksum)


def event(days_ahead: int, sport: str, name: str, text: str | None, seconds: int, file: bytes | None = None) -> dict:
    day = datetime.date.today() + datetime.timedelta(days_ahead)
    return {
        "start_date_local": f"{day}T00:00:00", "category": "WORKOUT", "type": sport, "name": name, "indoor": None,
        "description": text, "moving_time": seconds, "icu_training_load": seconds // 60, "file": file,
    }  # fmt: skip


def calendar() -> list[dict]:
    events = [
        event(0, "Ride", "Sweet spot <b>", "- 10m ramp 45-70%\n\n2x\n- 8m 88-92%\n- 2m 55%", 1800),
        event(0, "Run", "Easy run", "- 30m 70% HR", 1800),
        event(0, "Ride", "Club ride", "Meet at the bridge.\nKeep it easy.", 7200),
        event(2, "Rowing", "Pace pieces", "3x\n- 5m 2:05/500m Pace\n- 2m rest", 1260),
        event(
            4, "Ride", "Near your best", "- 10m 120w\n- 5m 90% MMP 5m", 900, fit_workout([(600, 120), (300, 290)])
        ),
        event(9, "Ride", "Next week", "- 1h 65%", 3600),
    ]
    return [{"id": 3000 + index, **one} for index, one in enumerate(events)]


class StandIn(ThreadingHTTPServer):
    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/api/v1"
        self.events = calendar()
        #: Each has the keys of the list, and perhaps a `file` and a `fit-file`.
        self.activities: list[dict] = []
        #: Each file that was uploaded, once.
        self.files: list[bytes] = []
        self.duplicates = 0
        #: Whether to take an upload and hang up before answering.
        self.loses_answers = False
        #: If set, the answer to every request.
        self.fault: Reply | None = None
        self.remaining_today = 5000
        #: A download waits for one of these, if it is set.
        self.download_permits: threading.Semaphore | None = None
        #: The time and the path of each request.
        self.requests: list[tuple[float, str]] = []
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def add(self, day: int, name: str, **more: Any) -> None:
        """Adds an activity that began at noon on a day of January 2024."""
        start = f"2024-01-{day:02}T12:00:00Z"
        listed = {"type": "Ride", "source": "GARMIN_CONNECT", "start_date": start, "icu_rpe": None, "name": name}
        self.activities.append({"id": f"i{2000 + len(self.activities)}", **listed, **more})

    def add_from_strava(self, day: int) -> None:
        stub = {"source": "STRAVA", "start_date_local": f"2024-01-{day:02}T12:00:00", "_note": "Not available"}
        self.activities.append({"id": str(9000 + day), **stub})

    def downloads(self) -> list[str]:
        return [path for _, path in self.requests if path.endswith("file")]

    def handle_error(self, *_: object) -> None:
        """A service that is killed leaves its requests unanswered."""


def failure(status: int, cause: str) -> Reply:
    return status, {"status": status, "error": cause}, {}


class Handler(BaseHTTPRequestHandler):
    server: StandIn

    def do_GET(self) -> None:
        self.answer(self.refusal() or self.read())

    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers["Content-Length"]))
        if refusal := self.refusal():
            return self.answer(refusal)
        reply = self.take_upload(body)
        if not self.server.loses_answers:
            self.answer(reply)

    @property
    def query(self) -> dict[str, str]:
        return {name: values[0] for name, values in parse_qs(urlsplit(self.path).query).items()}

    def refusal(self) -> Reply | None:
        server, now = self.server, time.monotonic()
        server.requests.append((now, urlsplit(self.path).path.removeprefix("/api/v1")))
        if server.fault:
            return server.fault
        if not self.headers.get("User-Agent", "").startswith("Watthouse/"):
            return 403, b"error code: 1010", {}
        if self.headers["Authorization"] != "Basic " + base64.b64encode(f"API_KEY:{KEY}".encode()).decode():
            return failure(401, "Unauthorized")
        if server.remaining_today == 0 or sum(now - then < 1 for then, _ in server.requests) > 10:
            return 429, b"Too many requests", {"Retry-After": "3600"}
        server.remaining_today -= 1
        return None

    def read(self) -> Reply:
        path = urlsplit(self.path).path.removeprefix("/api/v1")
        if path == "/athlete/0":
            return 200, {"id": "i1000", "name": "Ann", "sportSettings": []}, {}
        if path == "/athlete/0/events":
            return 200, self.list_events(), {}
        if path == "/athlete/0/activities":
            return self.list_activities()
        if found := re.fullmatch(r"/activity/(\w+)/(file|fit-file)", path):
            return self.download(*found.groups())
        return failure(404, "Not found")

    def list_events(self) -> list[dict]:
        def with_file(one: dict) -> dict:
            file = one["file"] and self.query.get("ext") == "fit" and base64.b64encode(one["file"]).decode()
            return {**one, "file": None, "workout_file_base64": file or None}

        oldest, newest = self.query["oldest"], self.query["newest"]
        return [with_file(one) for one in self.server.events if oldest <= one["start_date_local"][:10] <= newest]

    def list_activities(self) -> Reply:
        if "oldest" not in self.query:
            return failure(422, "oldest is required")

        def start(one: dict) -> str:
            return one.get("start_date") or one["start_date_local"]

        fields = self.query["fields"].split(",")
        found = [one for one in self.server.activities if start(one) >= self.query["oldest"]]
        found.sort(key=start, reverse=True)
        return 200, [{key: one[key] for key in fields if one.get(key) is not None} for one in found], {}

    def download(self, activity_id: str, kind: str) -> Reply:
        if self.server.download_permits:
            self.server.download_permits.acquire(timeout=60)
        activity = next((one for one in self.server.activities if one["id"] == activity_id), None)
        if activity is None:
            return failure(404, "Not found")
        if kind not in activity:
            return failure(422, "Activity has no original file to download")
        return 200, activity[kind], {}

    def take_upload(self, body: bytes) -> Reply:
        heading = f"Content-Type: {self.headers['Content-Type']}\r\n\r\n".encode()
        form = email.parser.BytesParser().parsebytes(heading + body)
        parts = {part.get_param("name", header="Content-Disposition"): part for part in form.get_payload()}
        file, server = parts["file"].get_payload(decode=True), self.server
        is_new = file not in server.files
        if is_new:
            server.files.append(file)
            server.add(1, self.query.get("name", ""), source="UPLOAD", external_id=self.query["external_id"], file=file)
        else:
            server.duplicates += 1
        receipt = {"icu_athlete_id": "i1000", "id": next(a["id"] for a in server.activities if a.get("file") == file)}
        return 201 if is_new else 200, {**receipt, "activities": [receipt]}, {}

    def answer(self, reply: Reply) -> None:
        status, content, headers = reply
        is_json = not isinstance(content, bytes)
        body = json.dumps(content).encode() if is_json else content
        remaining = self.server.remaining_today
        headers = {"X-RateLimit-Remaining": f"{min(remaining, 2500)},{remaining}", **headers}
        headers["Content-Type"] = "application/json" if is_json else "application/octet-stream"
        if is_json and "gzip" in self.headers.get("Accept-Encoding", ""):
            body, headers["Content-Encoding"] = gzip.compress(body), "gzip"
        self.send_response(status)
        for name, value in {**headers, "Content-Length": str(len(body))}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_: object) -> None:
        pass

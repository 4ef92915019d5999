"""Stands in for the servers of street maps and of terrain, with downloads that can be slow, cut or missing."""

import gzip
import struct
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

STREETS, TERRAIN = "/streets/Lausanne/Lausanne.osm.pbf", "/terrain/N46/N46E006.hgt.gz"


def streets() -> bytes:
    """Eleven streets each way, 1 km apart, around the middle of Lausanne. The program tells XML by its content."""
    parts = [
        f'<node id="{row * 11 + column}" lat="{46.523 + (row - 5) / 111.3}" lon="{6.632 + (column - 5) / 76.6}"/>'
        for row in range(11)
        for column in range(11)
    ]
    for line in range(11):
        for name, nodes in (("Rue Érable", range(line * 11, line * 11 + 11)), ("Avenue", range(line, 121, 11))):
            references = "".join(f'<nd ref="{node}"/>' for node in nodes)
            tags = f'<tag k="highway" v="residential"/><tag k="name" v="{name} {line}"/>'
            parts.append(f'<way id="{len(parts)}">{references}{tags}</way>')
    return f"<osm>{''.join(parts)}</osm>".encode()


def terrain() -> bytes:
    """A square that rises to the north by 3 m in each row of 93 m."""
    return gzip.compress(b"".join(struct.pack(">h", 3 * (1200 - row)) * 1201 for row in range(1201)), 1)


class MapServers(ThreadingHTTPServer):
    """`faults` gives a path one of "missing", "cut" and "slow". A slow file stops half way until `release` is set."""

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.host = f"127.0.0.1:{self.server_port}"
        self.files = {STREETS: streets(), TERRAIN: terrain()}
        self.faults: dict[str, str] = {}
        self.asked: list[str] = []
        self.release = threading.Event()
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def close(self) -> None:
        self.release.set()
        self.shutdown()
        self.server_close()


class Handler(BaseHTTPRequestHandler):
    server: MapServers

    def do_GET(self) -> None:
        self.server.asked.append(self.path)
        body, fault = self.server.files.get(self.path), self.server.faults.get(self.path)
        if body is None or fault == "missing":
            return self.send_error(404)
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[: len(body) // 2])
        if fault == "slow":
            self.server.release.wait()
        elif fault != "cut":
            self.wfile.write(body[len(body) // 2 :])

    def log_message(self, *_: object) -> None:
        pass

"""decoding_peers.py RIDE RECORDS PACKET: prints, as JSON, the CPU seconds of one of bench-decoding's rounds."""

import json
import os
import resource
import subprocess
import sys
import time
from collections.abc import Callable

import fitfast
from pycycling.ftms_parsers import parse_indoor_bike_data

PACKETS = 20_000


def own_seconds(work: Callable[[], object]) -> float:
    """Of its second run."""
    work()
    start = time.process_time()
    work()
    return time.process_time() - start


def child_seconds(*command: str) -> float:
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def main(ride: str, records: str, packet_hex: str) -> None:
    packet = bytearray.fromhex(packet_hex)
    binary = os.environ.get("WATTHOUSE", ".build/release/watthouse")
    if len(fitfast.records(ride)["timestamp"]) != int(records) or parse_indoor_bike_data(packet).instant_power != 200:
        sys.exit("a peer misreads its input")

    def decode_packets() -> None:
        for _ in range(PACKETS):
            parse_indoor_bike_data(packet)

    print(json.dumps({
        "fitfast": own_seconds(lambda: fitfast.records(ride)),
        "gpsbabel": child_seconds("gpsbabel", "-t", "-i", "garmin_fit", "-f", ride),
        "inspect": child_seconds(binary, "inspect", ride, "--json"),
        "pycycling": own_seconds(decode_packets) / PACKETS,
    }))


if __name__ == "__main__":
    main(*sys.argv[1:])

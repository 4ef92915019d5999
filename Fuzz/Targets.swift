import ANTTransport
import BLECore
import DirectConnectTransport
import FIT
import FitnessDevices
import Glibc
import Training
import WatthouseArchives
import WatthouseFileDecoding
import WatthouseFileReaders
import WatthouseMapFiles
import WatthouseRoads
import WatthouseSystemCalls
import WatthouseTrainingFiles

/// Each parser, with what the product goes on to do with its result. An error is a fine outcome; a
/// trap, a hang or a flood of memory is a finding.
private let targets: [String: @Sendable ([UInt8]) throws -> Void] = [
  "packets": decodePackets,
  "fit": { bytes in
    _ = try? FITFile(bytes: bytes).bytes
    try use(TrainingFile(bytes: bytes, name: "a.fit"))
  },
  "tracks": { try use(TrainingFile(bytes: $0, name: "a.gpx")) },
  "workouts": { try use(Workout(fileBytes: $0, name: "a.txt")) },
  "pbf": { _ = try StreetMap(path: asFile($0), name: "a.osm.pbf").summary },
  "zip": { bytes in
    let archive = try ZipArchive(InputFile(path: asFile(bytes)))
    for entry in archive.entries { try? archive.unpack(entry) { _ in } }
  },
  "captures": { bytes in
    let capture = try Capture(text: String(fileBytes: bytes))
    let again = try? Capture(text: capture.text)
    precondition(again?.lines.count == capture.lines.count, "A capture does not read back")
    for line in capture.lines { _ = line.anonymised(as: "a") }
  },
  "direct-connect": { bytes in
    var framer = DirectConnectMessage.Framer()
    for piece in pieces(of: bytes) {
      for message in try framer.messages(after: piece) {
        _ = (message.packet, message.services, message.characteristics, message.bytes)
      }
    }
  },
  "ant": { bytes in
    var framer = ANTMessage.Framer()
    for message in pieces(of: bytes).flatMap({ framer.messages(after: $0) }) {
      _ = (message.page, message.rssi, message.bytes)
    }
  },
]

private let chosen = targets[environmentVariable("FUZZ_TARGET") ?? ""]

@_cdecl("LLVMFuzzerTestOneInput")
public func fuzz(_ start: UnsafePointer<UInt8>, _ count: Int) -> CInt {
  guard let chosen else { fatalError("Set FUZZ_TARGET to one of \(targets.keys.sorted())") }
  try? chosen(Array(UnsafeBufferPointer(start: start, count: count)))
  return 0
}

/// Each piece is a packet for one device: a byte for its characteristic, one for the time since the
/// last, and the value.
@Sendable private func decodePackets(_ bytes: [UInt8]) {
  let known = DeviceDecoder.characteristics.sorted()
  let packets = pieces(of: bytes).filter { $0.count >= 2 }
  let uuids = packets.map { known[Int($0[0]) % known.count] }
  let table = Dictionary(uuids.map { ($0, Access.notify) }) { $1 }
  var decoder = DeviceDecoder(attributes: AttributeTable(characteristics: table))
  var ride = Ride(RideSetup(ftp: Power(watts: 200)))
  var time = Duration.zero
  for (uuid, piece) in zip(uuids, packets) {
    time += .milliseconds(20 * Int(piece[1]))
    let packet = Packet(uuid, bytes: Array(piece.dropFirst(2)))
    guard let decoded = decoder.decode(packet, at: time, settings: DeviceSettings()) else {
      continue
    }
    _ = (decoded.readings.json, ride.handle(.readings(decoded.readings, from: "a"), at: time))
  }
  _ = ride.status
}

private func use(_ file: TrainingFile) throws {
  switch file.content {
  case .workout(let workout): use(workout)
  case .route(let track): _ = try Route(track).summary
  case .activities(let activities):
    for activity in activities {
      _ = ActivitySummary(activity).json
      for format in RideFormat.allCases { _ = try? format.write(activity) }
    }
  }
}

private func use(_ workout: Workout) {
  _ = workout.json
  for format in WorkoutFormat.allCases { _ = workout.file(as: format, ftp: Power(watts: 200)) }
}

/// Cuts the input where it says: each piece follows its length.
private func pieces(of bytes: [UInt8]) -> [[UInt8]] {
  var (rest, pieces) = (bytes[...], [[UInt8]]())
  while let length = rest.popFirst() {
    pieces.append(Array(rest.prefix(Int(length))))
    rest = rest.dropFirst(Int(length))
  }
  return pieces
}

private func asFile(_ bytes: [UInt8]) throws -> String {
  let path = "input-\(getpid())"
  try OutputFile(path).write(bytes)
  return path
}

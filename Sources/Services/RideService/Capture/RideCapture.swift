import BLECore
import FitnessDevices
import WatthouseBasics

/// A ride's capture as it is written: with no address or serial number, and in one run of time
/// across interruptions.
struct RideCapture {
  private let writer: CaptureWriter
  /// Where the session's time 0 lies in the file.
  private let offset: Duration
  private(set) var aliases: DeviceAliases

  init(_ start: RideStart, in folder: CaptureFolder) {
    writer = CaptureWriter(rideId: start.id, in: folder)
    aliases = start.saved.aliases
    // The gap lets a replay's drivers come back before the next part begins.
    offset = writer.earlierEnd.map { $0 + .seconds(5) } ?? .zero
    if writer.earlierEnd == nil {
      note(.setup(start.saved.setup, course: start.saved.course), at: .zero)
    } else {
      note(.interrupted, at: .seconds(-5))
      for device in aliases.ids { record(.disconnect, of: device, at: .seconds(-5)) }
    }
    if let resumed = start.resumed {
      note(.resumed(resumed.checkpoint, limitSeconds: start.saved.setup.limitSeconds), at: .zero)
    }
  }

  mutating func record(_ event: CaptureLine.Event, of device: String, at time: Duration) {
    let line = CaptureLine(time: offset + time, device: device, event: event)
    writer.append(line.anonymised(as: aliases.alias(of: device)))
  }

  mutating func note(_ note: RideNote, at time: Duration) {
    let text = aliases.anonymise(note.json).text
    writer.append(CaptureLine(time: offset + time, device: "", event: .note(text)))
  }

  func flush() { writer.flush() }
  func close(keeping: Bool) async { await writer.close(keeping: keeping) }
}

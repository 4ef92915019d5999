import BLECore
import FitnessDevices

extension Capture {
  /// The first settings that were recorded for a device, if any were.
  package func settings(of device: String) -> DeviceSettings? {
    for line in lines {
      guard case .note(let text) = line.event else { continue }
      if case .settings(let settings, device) = try? RideNote(text: text) { return settings }
    }
    return nil
  }
}

extension CaptureLine {
  /// A note of a device's settings, which its replay then uses.
  package init(time: Duration, settings: DeviceSettings, of device: String) {
    let note = RideNote.settings(settings, device: device)
    self.init(time: time, device: "", event: .note(note.json.text))
  }
}

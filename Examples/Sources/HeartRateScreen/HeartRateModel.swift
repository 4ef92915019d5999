import BLECore
import FitnessDevices
import FitnessUnits
import Observation

/// The nearest strap, as a screen needs it. It has no SwiftUI in it, so it can be tested anywhere.
@MainActor @Observable
final class HeartRateModel {
  /// `nil` while there is no strap, or it has no reading.
  private(set) var beatsPerMinute: Int?
  /// What is going on, or what is in the way and how to mend it.
  private(set) var caption = ""
  /// Whether the cure is to allow Bluetooth in the system's settings.
  private(set) var needsPermission = false

  private let radio: Radio

  init(radio: Radio) { self.radio = radio }

  /// Follows the strap through drop-outs until the task is cancelled, and then lets it go.
  func follow() async {
    let strap = FitnessDevice(nearest: [.heartRate], radio: radio)
    let events = await strap.events()
    await strap.start()
    for await event in events {
      switch event {
      case .status(let status):
        show(status)
        needsPermission = status.problem == nil ? false : await radio.state() == .notAuthorised
      case .packet(let packet):
        beatsPerMinute = packet.readings.heartRate.map { Int($0.beatsPerMinute) }
      default: break
      }
    }
    await strap.stop()
  }

  /// In the background, the strap is left free for a watch.
  func setInBackground(_ isInBackground: Bool) async {
    if isInBackground { await radio.release() } else { radio.reclaim() }
  }

  private func show(_ status: DeviceStatus) {
    if status.state != .ready { beatsPerMinute = nil }
    let progress =
      switch status.state {
      case .idle, .scanning: "Looking for a strap"
      case .connecting, .discovering: "Connecting"
      case .ready: status.name ?? "Connected"
      case .lost: "Move closer to the strap"
      }
    caption = status.problem ?? progress
  }
}

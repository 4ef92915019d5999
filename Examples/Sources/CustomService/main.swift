// Declares a fan's service once, serves it, and uses it from a client.
// To use a real radio, put a transport's peripheral and central in the place of `air`.
import BLECore

extension Characteristic<UInt8> {
  /// In percent.
  static var fanSpeed: Self {
    Self("8f3c0002-6d1b-4c59-9a57-2f0d4b7e91aa", [.read, .write, .notify])
  }
}

actor FanService: GATTService {
  static let uuid: BluetoothUUID = "8f3c0001-6d1b-4c59-9a57-2f0d4b7e91aa"
  @Served(.fanSpeed) var speed = 0

  var attributes: [any Attribute] { [$speed.onWrite(check)] }

  private func check(_ percent: UInt8) throws(ATTError) {
    guard percent <= 100 else { throw .valueNotAllowed }
  }

  /// Assigning notifies the subscribers.
  func switchOff() { speed = 0 }
}

let air = MemoryRadio()
let fan = FanService()
let serving = Task { try await air.serve(fan, as: "Fan") }

let radio = Radio(air)
let link = try await radio.connect(to: radio.find(ScanFilter(device: "Fan")))
let speeds = try await link.notifications(of: .fanSpeed)
try await link.write(60, to: .fanSpeed)
do { try await link.write(200, to: .fanSpeed) } catch { print("200%: \(error)") }
await fan.switchOff()
for await speed in speeds {
  print("The fan is at \(speed)%")
  if speed == 0 { break }
}
serving.cancel()

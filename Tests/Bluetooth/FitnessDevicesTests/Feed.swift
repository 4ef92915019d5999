import BLECore
import FitnessDevices
import FitnessUnits
import Testing
import WatthouseBasics

func bytes(_ hex: String) -> [UInt8] { [UInt8](hex: hex)! }
func uuid(_ text: String) -> BluetoothUUID { BluetoothUUID(parsing: text)! }
func pm5(_ digits: String) -> String { "ce0600\(digits)-43e5-11e4-916c-0800200c9a66" }

let tacxData = "6e40fec2-b5a3-f393-e0a9-e50e24dcca9e"
let tacxControl = "6e40fec3-b5a3-f393-e0a9-e50e24dcca9e"
let wahooControl = "a026e005-0a7d-4ab3-97fa-f1500f9feb8b"

/// A packet at a time, and keys of the reading line after it, as in `power_w=120 cadence_rpm=-`,
/// where a dash is an absent key.
struct Step: Sendable {
  let seconds: Double
  let characteristic: String?
  let hex: String
  let expected: String

  init(_ seconds: Double, on characteristic: String? = nil, _ hex: String, _ expected: String = "")
  {
    self.seconds = seconds
    self.characteristic = characteristic
    self.hex = hex
    self.expected = expected
  }
}

/// Packets from one device, and the readings that they must give.
struct Feed: Sendable, CustomTestStringConvertible {
  let testDescription: String
  let characteristic: String
  let name: String?
  let steps: [Step]
  var settings = DeviceSettings()

  init(_ behaviour: String, _ characteristic: String, named name: String? = nil, _ steps: Step...) {
    testDescription = behaviour
    self.characteristic = characteristic
    self.name = name
    self.steps = steps
  }

  func with(_ change: (inout DeviceSettings) -> Void) -> Feed {
    var copy = self
    change(&copy.settings)
    return copy
  }

  func check() {
    let packets = steps.map {
      Packet(uuid($0.characteristic ?? characteristic), bytes: bytes($0.hex))
    }
    var table = AttributeTable()
    for packet in packets { table.characteristics[packet.characteristic] = .notify }
    var decoder = DeviceDecoder(attributes: table, name: name)
    for (step, packet) in zip(steps, packets) {
      let decoded = decoder.decode(packet, at: .seconds(step.seconds), settings: settings)
      var line = decoded?.readings.json ?? .null
      if let events = decoded?.events, !events.isEmpty {
        line = line.merging(["events": events.map(\.json)])
      }
      if case .failure = decoded?.carried { line = line.merging(["error": true]) }
      let seen = step.expected.split(separator: " ").map { pair in
        let key = String(pair.prefix { $0 != "=" })
        return "\(key)=\(line[key] == .null ? "-" : line[key].text)"
      }
      #expect(seen.joined(separator: " ") == step.expected, "at \(step.seconds) s")
    }
  }
}

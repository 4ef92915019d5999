import BLECore
import FitnessDevices
import FitnessProfiles
import WatthouseBasics
import WatthouseCommandTable

extension Command {
  static var decode: Command {
    Command(
      "decode", arguments: ["CHARACTERISTIC", "HEX..."],
      summary: "Print the values that one packet carries",
      details: """
        CHARACTERISTIC is a number such as 2ad2, a full UUID, or ant: and a device type. HEX may have \
        spaces, dashes or colons between its bytes. Speed and cadence from revolution counters take \
        two packets: see replay.
        """
    ) { invocation in
      let name = invocation.arguments[0]
      let digits = invocation.arguments.dropFirst().joined(separator: " ")
      guard let characteristic = BluetoothUUID(parsing: name) else {
        throw UsageError("\"\(name)\" is no characteristic: give one like 2ad2, a UUID or ant:120")
      }
      guard let bytes = [UInt8](hex: digits) else {
        throw UsageError("\"\(digits)\" is no packet: give pairs of hexadecimal digits, like 064c")
      }

      let packet = Packet(characteristic, bytes: bytes)
      var decoder = DeviceDecoder(characteristic: characteristic)
      if let decoded = decoder.decode(packet, at: .zero, settings: DeviceSettings()) {
        let readings = try decoded.carried.get()
        invocation.emit(
          readings.json(with: decoded),
          or: readings.phrases(with: decoded).joined(separator: "\n"))
      } else if let describe = otherPackets[characteristic] {
        let text = try describe(bytes)
        invocation.emit([:], or: text)
      } else {
        let known = (DeviceDecoder.characteristics + otherPackets.keys).sorted().map(\.description)
        let list = known.filter { $0.count < 8 }.joined(separator: ", ")
        throw CommandFailure(
          "\(characteristic) has no decoder: use \(list), or a PM5's, a Tacx's or a controller's")
      }
    }
  }

  /// What devices send apart from live data. It holds no readings, and is described for people.
  private static var otherPackets: [BluetoothUUID: ([UInt8]) throws -> String] {
    func entry<Value>(_ source: Characteristic<Value>) -> (
      BluetoothUUID, ([UInt8]) throws -> String
    ) {
      (source.uuid, { "\(try Value(bytes: $0))".replacing("FitnessProfiles.", with: "") })
    }
    return Dictionary(uniqueKeysWithValues: [
      entry(.batteryLevel), entry(.sensorLocation), entry(.speedCadenceFeatures),
      entry(.cyclingPowerFeatures), entry(.cyclingPowerResponses), entry(.wahooResponses),
      entry(.fitnessMachineFeatures), entry(.resistanceLevelRange), entry(.powerRange),
      entry(.fitnessMachineResponses), entry(.fitnessMachineStatus), entry(.tacxControl),
      entry(.pm5MachineType),
    ])
  }
}

import BLECore

/// An ANT+ device, or with the number 0, any device of its type.
package struct ANTDevice: Hashable {
  struct Profile: Hashable {
    let type: UInt8
    let name: String
    /// The time between pages, in 1/32768 s.
    let period: UInt16
  }

  static let profiles = [
    Profile(type: 17, name: "trainer", period: 8192),
    Profile(type: 120, name: "heart rate", period: 8070),
    Profile(type: 11, name: "power", period: 8182),
    Profile(type: 121, name: "speed and cadence", period: 8086),
    Profile(type: 122, name: "cadence", period: 8102),
    Profile(type: 123, name: "speed", period: 8118),
  ]

  let profile: Profile
  var number: UInt16 = 0

  var uuid: BluetoothUUID { BluetoothUUID(antDeviceType: profile.type) }

  func advertisement(rssi: Int? = nil) -> Advertisement {
    Advertisement(
      id: "ant:\(profile.type):\(number)", name: "ANT+ \(profile.name) \(number)", services: [uuid],
      rssi: rssi)
  }
}

extension ANTDevice {
  /// Reads `ant:TYPE` or `ant:TYPE:NUMBER`.
  package init(id: String) throws(BluetoothError) {
    let parts = id.split(separator: ":", omittingEmptySubsequences: false).dropFirst().map {
      UInt16($0)
    }
    guard (1...2).contains(parts.count), !parts.contains(nil),
      let profile = Self.profiles.first(where: { UInt16($0.type) == parts[0] })
    else {
      let types = Self.profiles.map { "\($0.type) (\($0.name))" }.joined(separator: ", ")
      throw .failed(
        "\"\(id)\" is not ant:TYPE[:NUMBER]: the types are \(types), and numbers go up to 65535")
    }
    self.init(profile: profile, number: parts.dropFirst().first.flatMap { $0 } ?? 0)
  }
}

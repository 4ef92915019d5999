import BLECore
import WatthouseDBus

/// A server and its advertisement, laid out as the objects that BlueZ asks for.
struct ApplicationObjects {
  static let root = "/watthouse/services"
  static let advertisement = "/watthouse/advertisement"

  private var objects: [String: (interface: String, properties: Properties)] = [:]
  /// The characteristic at each path.
  private(set) var characteristics: [String: BluetoothUUID] = [:]

  init(_ server: GATTServer) {
    for (number, service) in server.services.enumerated() {
      let parent = "\(Self.root)/service\(number)"
      objects[parent] = (
        BlueZ.service, ["UUID": .string(service.uuid.uuidString), "Primary": .bool(true)]
      )
      for (uuid, access) in service.characteristics {
        let path = "\(parent)/characteristic\(uuid.bytes.hex)"
        let flags = BlueZ.flags.filter { access.contains($0.value) }.keys.sorted()
        let properties: Properties = [
          "UUID": .string(uuid.uuidString), "Service": .path(parent), "Flags": .strings(flags),
        ]
        objects[path] = (BlueZ.characteristic, properties)
        characteristics[path] = uuid
      }
    }
    let advertised: Properties = [
      "Type": .string("peripheral"), "Discoverable": .bool(true), "LocalName": .string(server.name),
      "ServiceUUIDs": .strings(Self.fitting(server.advertised).map(\.description)),
    ]
    objects[Self.advertisement] = (BlueZ.advertisement, advertised)
  }

  func properties(at path: String) -> DBusValue { .properties(objects[path]?.properties ?? [:]) }

  /// The answer to `GetManagedObjects`. Its order decides the handles, which clients remember.
  func managed(under root: String) -> DBusValue {
    let entries = objects.filter { $0.key.hasPrefix(root) }.sorted { $0.key < $1.key }.map {
      path, object in
      let interface = DBusValue.entry(.string(object.interface), .properties(object.properties))
      return DBusValue.entry(.path(path), .array(of: "{sa{sv}}", [interface]))
    }
    return .array(of: "{oa{sa{sv}}}", entries)
  }

  /// The services that fit in an advertisement: 31 bytes, less 3 for its flags. Each list, of short
  /// and of long UUIDs, has a header of 2. The name goes in the scan response.
  static func fitting(_ services: [BluetoothUUID]) -> [BluetoothUUID] {
    var (room, widths) = (28, Set<Int>())
    return services.filter { uuid in
      let width = uuid.short == nil ? 16 : 2
      let cost = width + (widths.contains(width) ? 0 : 2)
      guard cost <= room else { return false }
      room -= cost
      widths.insert(width)
      return true
    }
  }
}

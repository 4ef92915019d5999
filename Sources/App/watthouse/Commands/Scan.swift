import BLECore
import FitnessDevices
import FitnessUnits
import WatthouseBasics
import WatthouseCommandTable
import WatthouseSystemCalls

extension Command {
  static var scan: Command {
    let seconds = Flag("seconds", "N", help: "How long to listen (default: 5)")
    return Command(
      "scan", summary: "List the fitness devices nearby, strongest first",
      details: "Any id in the list, or the start of any name, can be given to --device.",
      flags: [seconds, .antStick, .demo]
    ) { invocation in
      let limit = try invocation.number(seconds, in: 0.1...3600) ?? 5
      if !invocation.wantsJSON { Console.note("Listening for \(limit.text(places: 1)) s…") }
      let found = try await invocation.withRadioSetup {
        try await $0.radio.fitnessDevices(timeout: .seconds(limit))
      }
      if found.isEmpty { Console.note("watthouse: \(BluetoothError.notFound("fitness device"))") }
      let width = found.map(\.id.count).max() ?? 0
      for device in found {
        let kinds = DeviceKind.allCases.filter(device.kinds.contains).map(\.rawValue)
        let columns = [
          device.id.padded(to: width), (device.rssi.map { "\($0) dBm" } ?? "").padded(to: 8),
          kinds.joined(separator: ",").padded(to: 13), device.name ?? "",
        ]
        invocation.emit(
          ["id": device.id, "name": device.name, "rssi_dbm": device.rssi, "kinds": kinds],
          or: columns.joined(separator: "  "))
      }
    }
  }
}

extension String {
  fileprivate func padded(to width: Int) -> String {
    self + String(repeating: " ", count: Swift.max(width - count, 0))
  }
}

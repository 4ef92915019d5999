import WatthouseCommandTable
import WatthouseRideService

extension Command {
  static var replay: Command {
    Command(
      "replay", arguments: ["CAPTURE"], summary: "Print the readings of a capture",
      details: """
        The packets pass through the same drivers as those of real devices. A capture comes from \
        monitor --record or from a ride's page. One of notifications alone works too.
        """,
      flags: [.speed, .wheel, .curve]
    ) { invocation in
      let flags = try DeviceFlags(invocation)
      try await invocation.withRadioSetup(devices: ["replay:" + invocation.arguments[0]]) { setup in
        let devices = setup.devices.map { id in
          (id, flags.applied(to: setup.radios.replay?.capture.settings(of: id), keepingCurve: true))
        }
        try await ReadingPrinter(invocation, setup: setup).watch(devices)
      }
    }
  }
}

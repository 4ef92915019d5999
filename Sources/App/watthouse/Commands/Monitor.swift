import BLECore
import FitnessDevices
import WatthouseCommandTable
import WatthouseRideService
import WatthouseSystemCalls

extension Command {
  static var monitor: Command {
    let seconds = Flag("seconds", "N", help: "Stop this long after the first packet")
    let record = Flag("record", "FILE", help: "Write a capture, which replay can play")
    return Command(
      "monitor", summary: "Print the readings of devices as they come",
      details: """
        It prints a line for each packet, and reconnects after a drop-out. With no device named, it \
        uses the remembered ones, and the strongest signal of each kind that has none remembered.
        """,
      flags: [.device, seconds, record, .wheel, .curve, .antStick, .speed]
    ) { invocation in
      let limit = try invocation.number(seconds, in: 0...1e7).map(Duration.seconds)
      let flags = try DeviceFlags(invocation)
      try await invocation.withRadioSetup { setup in
        if setup.devices.isEmpty { Console.note("Looking for devices: wake them") }
        let devices: [(id: String, settings: DeviceSettings)]
        do {
          devices = try await setup.radio.devices(
            named: setup.devices, store: invocation.existingStore())
        } catch is CancellationError {
          return
        }
        let printer = try ReadingPrinter(
          invocation, setup: setup, limit: limit, capturePath: invocation.string(record))
        try await printer.watch(devices.map { ($0.id, flags.applied(to: $0.settings)) })
      }
    }
  }
}

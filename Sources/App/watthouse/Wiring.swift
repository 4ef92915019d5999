import WatthouseCommandTable
import WatthouseReflex
import WatthouseReflexService
import WatthouseSystemCalls

extension Flag {
  fileprivate static let leds = Flag(
    "leds", "N,...", help: "The reflex board's LEDs: GPIO lines, in target order")
  fileprivate static let sensors = Flag(
    "sensors", "N,...", help: "Its punch sensors: GPIO lines, in target order")
  fileprivate static let chip = Flag(
    "chip", "PATH", help: "The GPIO chip (default: a Raspberry Pi's header, or /dev/gpiochip0)")
  fileprivate static let activeLow = Flag("active-low", help: "A punch pulls its sensor's line low")
  fileprivate static let debounce = Flag(
    "debounce-ms", "N", help: "Ignore a sensor for this long after it changes (default: 30)")

  /// The flags that describe a reflex board.
  static let wiring: [Flag] = [.leds, .sensors, .chip, .activeLow, .debounce]
}

extension Invocation {
  func wiring() throws(UsageError) -> GPIOBoard.Wiring {
    guard let leds = try integers(.leds, in: 0...65_535),
      let sensors = try integers(.sensors, in: 0...65_535)
    else { throw UsageError("name the board's GPIO lines with --leds and --sensors") }
    guard leds.count == sensors.count else {
      throw UsageError(
        "--leds has \(leds.count) lines and --sensors has \(sensors.count): each target needs one of each"
      )
    }
    guard Drill.targetCounts.contains(leds.count) else {
      throw UsageError(
        "a board has at most \(Drill.targetCounts.upperBound) targets, not \(leds.count)")
    }
    var seen = Set<Int>()
    if let repeated = (leds + sensors).first(where: { !seen.insert($0).inserted }) {
      throw UsageError("line \(repeated) is named twice: each LED and each sensor needs its own")
    }
    return GPIOBoard.Wiring(
      chip: string(.chip) ?? GPIOChip.defaultPath, leds: leds, sensors: sensors,
      areSensorsActiveLow: has(.activeLow),
      debounce: .milliseconds(try number(.debounce, in: 0...5000) ?? 30))
  }

  /// The board that is wired to this machine, if any flag speaks of one.
  func wiredBoard() throws -> GPIOBoard? {
    Flag.wiring.contains(where: has) ? try GPIOBoard(wiring()) : nil
  }
}

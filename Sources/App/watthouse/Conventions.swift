import WatthouseBasics
import WatthouseCommandTable
import WatthouseStore
import WatthouseSystemCalls

/// The flags that several commands share.
extension Flag {
  static let json = Flag("json", help: "Print one JSON object a line")
  static let data = Flag(
    "data", "DIR", help: "The data folder (default: $WATTHOUSE_DATA, or $XDG_DATA_HOME/watthouse)")
  static let adapter = Flag(
    "adapter", "NAME", help: "The Bluetooth adapter, such as hci1 (default: the first that is on)")
  static let device = Flag(
    "device", "DEVICE",
    help:
      "An address, the start of a name, tcp:HOST:PORT, obc:HOST:PORT, ant:TYPE[:NUMBER], "
      + "demo:KIND or replay:FILE",
    repeats: true)
  static let antStick = Flag("ant-stick", "PATH", help: "The ANT+ stick's serial device")
  static let athlete = Flag("athlete", "NAME", help: "The athlete (default: the first)")
  static let speed = Flag(
    "speed", "X", help: "Run X times as fast as life, or \"max\" (demo and replay devices only)")
}

extension Invocation {
  var wantsJSON: Bool { has(.json) }

  var dataFolder: String {
    if let named = string(.data) ?? environmentVariable("WATTHOUSE_DATA") { return named }
    let home = environmentVariable("HOME") ?? "."
    return (environmentVariable("XDG_DATA_HOME") ?? home + "/.local/share") + "/watthouse"
  }

  /// Refuses an output file that would replace one of a data folder's own.
  func checkOutput(_ path: String) throws(UsageError) {
    do { try Store.checkOutput(path, dataFolder: dataFolder) } catch {
      throw UsageError("\(error)")
    }
  }

  /// Prints a result for scripts or for people. Returns `false` if nobody reads any more.
  @discardableResult
  func emit(_ json: @autoclosure () -> JSON, or text: @autoclosure () -> String) -> Bool {
    if wantsJSON { return Console.print(json().text) }
    let lines = text().split(separator: "\n", omittingEmptySubsequences: false)
    return Console.print(lines.map { Console.harmless(String($0)) }.joined(separator: "\n"))
  }
}

/// The settings in bluetoothd's configuration file that matter to fitness devices.
package struct BlueZSettings {
  package static let path = "/etc/bluetooth/main.conf"

  /// The lines of the section `[General]`, without their spaces.
  private let general: [String]

  /// Takes the file's text, which is empty if there is no file.
  package init(text: String) {
    let lines = text.split(whereSeparator: \.isNewline).map {
      String($0.filter { !$0.isWhitespace })
    }
    general = Array(lines.drop { $0 != "[General]" }.dropFirst().prefix { !$0.hasPrefix("[") })
  }

  /// Why an iPhone that connects to this computer is asked to pair, with the cure.
  package var pairingProblem: String? {
    let key = "ReverseServiceDiscovery="
    let value = general.last { $0.hasPrefix(key) }?.dropFirst(key.count)
    if value == "false" || value == "0" { return nil }
    return
      "BlueZ reads the battery of an iPhone that connects to the bridge or a reflex board, which "
      + "makes it ask to pair: " + Self.cure("ReverseServiceDiscovery = false")
  }

  static func cure(_ setting: String) -> String {
    #"set "\#(setting)" under [General] in \#(path), and run "sudo systemctl restart bluetooth""#
  }
}

import BLECore
import WatthouseDBus

extension BluetoothError {
  static let blueZStopped = unavailable(
    #"BlueZ is not running: install the package bluez and run "sudo systemctl start bluetooth""#)

  static let accessDenied = unavailable(
    #"this user may not use Bluetooth: run "sudo usermod -aG bluetooth $USER" and log in again"#)

  static func adapterOff(_ name: String) -> Self {
    unavailable(#"\#(name) is off: run "bluetoothctl power on", after "rfkill unblock bluetooth""#)
  }

  /// BlueZ takes a device with a public address for a Classic one, unless it says that it is not.
  private static let classicFailures = ["page-timeout", "profile-unavailable", "refused"].map {
    "br-connection-\($0)"
  }

  /// Says what BlueZ's or the bus's error means for the user.
  init(_ error: DBusError) {
    switch error.kind {
    case "NoServer":
      self = .unavailable(
        "Bluetooth needs the D-Bus system bus, which is not running: install the packages dbus and"
          + " bluez, or in a container mount /run/dbus")
    case "NameHasNoOwner", "ServiceUnknown", "Disconnected", "NoReply": self = .blueZStopped
    case "AccessDenied": self = .accessDenied
    case "NotReady": self = .adapterOff("the Bluetooth adapter")
    case "Timeout": self = .timedOut("answer from BlueZ")
    case "NotConnected": self = .disconnected
    case "Failed" where error.message == "Not connected": self = .disconnected
    case "NotPermitted" where error.message == "Not paired":
      self = .failed(#"the device must be paired: run "bluetoothctl pair" with its address"#)
    case _ where Self.classicFailures.contains(error.message):
      self = .unavailable(
        "BlueZ tried Bluetooth Classic for the device (\(error.message)): "
          + BlueZSettings.cure("ControllerMode = le"))
    default: self = ATTError(error).map(Self.refused) ?? .failed("BlueZ reports: \(error)")
    }
  }
}

extension ATTError {
  /// The device's refusal, where BlueZ's error stands for one.
  init?(_ error: DBusError) {
    switch (error.kind, error.message) {
    case ("NotPermitted", "Read not permitted"): self = .readNotPermitted
    case ("NotPermitted", "Write not permitted"): self = .writeNotPermitted
    case ("InvalidArguments", "Invalid Length"), ("InvalidValueLength", _): self = .invalidLength
    case ("NotSupported", _): self = .requestNotSupported
    case ("Failed", let message) where message.contains("ATT error: 0x"):
      guard let code = UInt8(message.suffix(2), radix: 16) else { return nil }
      self.init(code: code)
    default: return nil
    }
  }
}

extension DBusError {
  /// The answer that makes BlueZ send this refusal. It has none for some codes, and sends
  /// "unlikely error" for those.
  init(_ refusal: ATTError) {
    let kinds: [ATTError: String] = [
      .readNotPermitted: "NotPermitted", .writeNotPermitted: "NotPermitted",
      .requestNotSupported: "NotSupported", .invalidLength: "InvalidValueLength",
      .invalidOffset: "InvalidOffset", .procedureInProgress: "InProgress",
    ]
    self.init("org.bluez.Error.\(kinds[refusal] ?? "Failed")", "0x\([refusal.code].hex)")
  }
}

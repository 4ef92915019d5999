import BLECore
import WatthouseSystemCalls

/// Finds and opens the serial device of an ANT USB stick.
package enum StickPort {
  /// The first serial device whose USB vendor is Dynastream, the maker of every such stick's chip.
  package static func find(in terminals: String = "/sys/class/tty") -> String? {
    let names = ((try? Files.list(terminals)) ?? []).filter { $0.hasPrefix("ttyUSB") }
    let stick = names.first { name in
      (try? Files.read("\(terminals)/\(name)/device/../../idVendor"))?.starts(with: "0fcf".utf8)
        == true
    }
    return stick.map { "/dev/\($0)" }
  }

  static func open(_ path: String) throws(BluetoothError) -> Descriptor {
    do {
      return try .serialPort(path)
    } catch {
      switch SerialPortProblem(error) {
      case .notPermitted:
        throw .unavailable(#"\#(error): run "sudo usermod -aG dialout $USER" and log in again"#)
      case .inUse:
        throw .unavailable("another program is using the ANT+ stick \(path): close it")
      case .notASerialPort:
        throw .unavailable("\(path) is not a serial device: an ANT+ stick is like /dev/ttyUSB0")
      case .other: throw .unavailable("\(error): plug the ANT+ stick in")
      }
    }
  }
}

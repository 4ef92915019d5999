import Glibc

/// An error that another program answered with, or a failure of the bus itself.
package struct DBusError: Error, Hashable, CustomStringConvertible {
  package var name: String
  package var message: String
  package var description: String { message.isEmpty ? name : message }

  package init(_ name: String, _ message: String) {
    self.name = name
    self.message = message
  }

  /// An error of the specification's own, such as `UnknownMethod`.
  package static func standard(_ kind: String, _ message: String) -> Self {
    Self("\(StandardInterface.bus).Error.\(kind)", message)
  }

  /// The last part of the name: `InProgress` for `org.bluez.Error.InProgress`.
  package var kind: Substring { name.split(separator: ".").last ?? "" }

  /// Passes on the result of an sd-bus call, unless it is a negated `errno`.
  @discardableResult
  static func check(_ result: Int32) throws(DBusError) -> Int32 {
    guard result < 0 else { return result }
    let kind =
      switch -result {
      case EACCES, EPERM: "AccessDenied"
      case ENOENT, ECONNREFUSED: "NoServer"
      case EINVAL, ENXIO, EBADMSG: "InvalidArgs"
      default: "Disconnected"
      }
    throw .standard(kind, String(cString: strerror(-result)))
  }
}

/// A method call or a signal.
package struct DBusMessage: Hashable, Sendable {
  /// The unique name of the connection that sent it, on a message that was received.
  package var sender: String?
  package var path: String
  package var interface: String
  package var member: String
  package var arguments: [DBusValue]

  package init(_ path: String, _ interface: String, _ member: String, _ arguments: [DBusValue] = [])
  {
    self.path = path
    self.interface = interface
    self.member = member
    self.arguments = arguments
  }

  /// The argument at this position, or `nil` if the sender left it out.
  package subscript(index: Int) -> DBusValue? { arguments.dropFirst(index).first }
}

/// The interfaces that the D-Bus specification defines.
package enum StandardInterface {
  /// The bus itself. This is also its name.
  package static let bus = "org.freedesktop.DBus"
  package static let properties = "org.freedesktop.DBus.Properties"
  package static let objectManager = "org.freedesktop.DBus.ObjectManager"
}

import Glibc

extension Descriptor {
  /// Opens a serial device raw, 8N1, at 115200 baud, and locks it against other programs.
  package static func serialPort(_ path: String) throws(SystemError) -> Descriptor {
    let action = "cannot open \(path)"
    let port = try Descriptor(action) { open(path, O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC) }
    var settings = termios()
    try checked(action) { tcgetattr(port.number, &settings) }
    try checked(action) { flock(port.number, LOCK_EX | LOCK_NB) }
    cfmakeraw(&settings)
    cfsetspeed(&settings, speed_t(B115200))
    settings.c_cflag = settings.c_cflag & ~tcflag_t(CSTOPB) & ~CRTSCTS | tcflag_t(CLOCAL | CREAD)
    try checked(action) { tcsetattr(port.number, TCSANOW, &settings) }
    tcflush(port.number, TCIFLUSH)
    return port
  }

  /// Frees a serial port for the next user now, whoever still holds its descriptor.
  package func unlock() { flock(number, LOCK_UN) }
}

/// Why a serial port could not be opened, as far as the cures differ.
package enum SerialPortProblem {
  case notPermitted, inUse, notASerialPort, other

  package init(_ error: SystemError) {
    self =
      switch error.code {
      case EACCES, EPERM: .notPermitted
      case EWOULDBLOCK, EBUSY: .inUse
      case ENOTTY, EISDIR: .notASerialPort
      default: .other
      }
  }
}

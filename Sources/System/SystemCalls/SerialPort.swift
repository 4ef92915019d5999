import Glibc

extension Descriptor {
  /// Opens a serial device raw, 8N1, at 115200 baud, and locks it. If another program holds the
  /// lock, the error's code is `EWOULDBLOCK`.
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

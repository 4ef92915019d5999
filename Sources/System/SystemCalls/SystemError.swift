import Glibc

/// A system call's failure, with what was being done.
package struct SystemError: Error, Hashable, CustomStringConvertible {
  /// Such as `cannot read ride.fit`.
  package let action: String
  package let code: Int32

  package init(_ action: String, code: Int32 = errno) {
    self.action = action
    self.code = code
  }

  package var description: String {
    let reason = String(cString: strerror(code))
    return "\(action): \(reason.prefix(1).lowercased())\(reason.dropFirst())"
  }
}

/// Makes a call that returns -1 on failure, again if a signal interrupts it.
@discardableResult
package func checked<Result: FixedWidthInteger>(
  _ action: @autoclosure () -> String, _ call: () -> Result
) throws(SystemError) -> Result {
  while true {
    let result = call()
    if result != -1 { return result }
    let code = errno
    if code != EINTR { throw SystemError(action(), code: code) }
  }
}

package func environmentVariable(_ name: String) -> String? {
  getenv(name).map { String(cString: $0) }.flatMap { $0.isEmpty ? nil : $0 }
}

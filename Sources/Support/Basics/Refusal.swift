/// Whose doing a failure is. The API turns each kind into an HTTP status.
package enum FailureKind: Sendable {
  /// The input is wrong.
  case invalid
  case notFound
  /// The request is sound, but not in the present state.
  case conflict
  /// Asking again soon may work.
  case busy
  case diskFull
  /// Another service failed or refused.
  case remote
  /// The program or its machine failed.
  case broken
}

/// An error that knows its kind. Any other error counts as ``FailureKind/broken``.
package protocol ClassifiedError: Error {
  var kind: FailureKind { get }
}

/// Why a request is not carried out, in words for the user that give the cause and the cure.
package struct Refusal: ClassifiedError, Hashable, CustomStringConvertible {
  package let kind: FailureKind
  package let description: String

  package init(_ kind: FailureKind, _ message: String) {
    self.kind = kind
    description = message
  }

  package static func invalid(_ message: String) -> Self { Self(.invalid, message) }
  package static func notFound(_ message: String) -> Self { Self(.notFound, message) }
  package static func conflict(_ message: String) -> Self { Self(.conflict, message) }

  /// Runs work that only bad input can fail, such as parsing, and blames its error on the input.
  package static func blamingInput<Value>(_ work: () throws -> Value) throws(Refusal) -> Value {
    do { return try work() } catch { throw .invalid("\(error)") }
  }
}

extension JSONError: ClassifiedError {
  package var kind: FailureKind { .invalid }
}

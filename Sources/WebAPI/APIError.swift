/// An error that knows its HTTP status. Any other error that leaves a handler is a 500.
///
/// Either way the answer is `{"error": "\(error)"}`, which the web app shows to the user.
package protocol HTTPFailure: Error {
  var status: Int { get }
}

extension JSONError: HTTPFailure {
  package var status: Int { 400 }
}

/// A refusal, in words for the user that give the cause and the cure.
package struct APIError: HTTPFailure, CustomStringConvertible {
  package let status: Int
  package let description: String

  package init(status: Int, _ message: String) {
    self.status = status
    description = message
  }

  package static func badRequest(_ message: String) -> Self { Self(status: 400, message) }
  package static func notFound(_ message: String) -> Self { Self(status: 404, message) }
  /// The request is sound, but not in the present state.
  package static func conflict(_ message: String) -> Self { Self(status: 409, message) }

  /// Runs work that only bad input can fail, such as parsing, and makes its error a 400.
  package static func blamingRequest<Value>(_ work: () throws -> Value) throws(APIError) -> Value {
    do { return try work() } catch { throw .badRequest("\(error)") }
  }
}

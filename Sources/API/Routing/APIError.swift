import WatthouseBasics

/// An error of HTTP itself, which knows its status.
package protocol HTTPFailure: Error {
  var status: Int { get }
}

extension Error {
  /// The status of the answer `{"error": "\(error)"}`, which the web app shows to the user.
  var httpStatus: Int {
    if let failure = self as? any HTTPFailure { return failure.status }
    return switch (self as? any ClassifiedError)?.kind ?? .broken {
    case .invalid: 400
    case .notFound: 404
    case .conflict: 409
    case .broken: 500
    case .remote: 502
    case .busy: 503
    case .diskFull: 507
    }
  }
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

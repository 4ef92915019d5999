import WatthouseBasics

/// An error of HTTP itself, which knows its status.
protocol HTTPFailure: Error {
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

/// A refusal that only HTTP has a status for. Any other is a `Refusal`.
struct APIError: HTTPFailure, CustomStringConvertible {
  let status: Int
  let description: String

  init(status: Int, _ message: String) {
    self.status = status
    description = message
  }
}

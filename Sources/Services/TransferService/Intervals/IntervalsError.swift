import WatthouseBasics
import WatthouseFileDecoding
import WatthouseHTTPClient

/// Why intervals.icu did not do what was asked, sorted by what to do about it.
enum IntervalsError: ClassifiedError, Equatable, CustomStringConvertible {
  case keyRefused
  /// The key is not allowed to do this. It may be good for other things, so it is kept.
  case denied(String)
  /// Asking again would get the same answer.
  case refused(String, status: Int)
  /// The service took the request, and failed at it.
  case failed(status: Int)
  /// The request did not get through, which says nothing about the request.
  case unavailable(String, retrySeconds: Int? = nil)

  /// The error that a reply stands for, or `nil` if it is a success.
  init?(_ reply: HTTPCall.Reply, key: String) {
    struct Body: Decodable { let error: String }
    let start = String(decoding: reply.body.prefix(200), as: UTF8.self).trimmed.lowercased()
    // A web page comes from the service's firewall, or from a hotel's sign-in.
    let isPage = start.hasPrefix("<html") || start.hasPrefix("<!doctype html")
    var cause: String? {
      (try? JSON.decode(Body.self, from: reply.body))?.error.replacing(key, with: "(the key)")
        .asTitle
    }
    switch reply.status {
    case 200..<300:
      guard isPage else { return nil }
      self = .unavailable("a web page came in place of its answer")
    case 429:
      let seconds = reply.headers["retry-after"].flatMap { Int($0) }?.clamped(to: 1...86_400)
      self = .unavailable("it has had too many requests", retrySeconds: seconds)
    case 401 where !start.hasPrefix("<"):
      self = .keyRefused
    case 401, 403:
      let code = start.hasPrefix("error code") ? " (\(start.prefix(20)))" : ""
      self = cause.map(Self.denied) ?? .unavailable("a firewall turned the request away" + code)
    case 400..<500 where reply.status != 408:
      self = .refused(cause ?? "status \(reply.status)", status: reply.status)
    case 500...:
      self = .failed(status: reply.status)
    default:
      self = .unavailable("it answered with status \(reply.status)")
    }
  }

  var kind: FailureKind {
    switch self {
    case .keyRefused, .denied: .invalid
    case .refused, .failed, .unavailable: .remote
    }
  }

  var description: String {
    switch self {
    case .keyRefused:
      "intervals.icu does not accept the key: copy it again from Developer Settings on its settings page"
    case .denied(let cause): "intervals.icu does not allow this with the key: \(cause)"
    case .refused(let cause, _): "intervals.icu refused: \(cause)"
    case .failed(let status): "intervals.icu is failing: it answered with status \(status)"
    case .unavailable(let cause, _): "intervals.icu can't be reached now: \(cause)"
    }
  }
}

import WatthouseBasics
import WatthouseHTTPServer

/// Finds the route for a request, and turns what its handler throws into an answer.
package struct Router: Sendable {
  private let table: [(segments: [Substring], route: Route)]

  package init(_ routes: [Route]) {
    func wildcards(_ segments: [Substring]) -> [Int] { segments.map { $0.first == "{" ? 1 : 0 } }
    table = routes.map { ($0.path.split(separator: "/"), $0) }
      .sorted { wildcards($0.0).lexicographicallyPrecedes(wildcards($1.0)) }
  }

  func admit(_ head: RequestHead) -> Admission {
    let method = head.method == "HEAD" ? "GET" : head.method
    let matches = table.compactMap { entry in
      Self.match(entry.segments, head.segments).map { (route: entry.route, values: $0) }
    }
    guard let (route, values) = matches.first(where: { $0.route.method.rawValue == method }) else {
      return .answer(Self.refusal(of: head, allowed: matches.map(\.route.method.rawValue)))
    }
    if let missing = route.query.first(where: {
      $0.isRequired && head.query[$0.name, default: ""].isEmpty
    }) {
      return .answer(.failure(Refusal.invalid("the query needs \"\(missing.name)\"")))
    }
    return .read(route.body.policy) { body in
      do {
        return try await route.handler(Request(head: head, pathValues: values, body: body))
      } catch {
        return .failure(error)
      }
    }
  }

  private static func refusal(of head: RequestHead, allowed: [String]) -> Response {
    guard !allowed.isEmpty else {
      return .failure(Refusal.notFound("there is no \(head.path): see /api/openapi.json"))
    }
    let methods = Set(allowed).sorted().joined(separator: ", ")
    var response = Response.failure(APIError(status: 405, "\(head.path) takes \(methods)"))
    response.headers["Allow"] = methods
    return response
  }

  private static func match(_ pattern: [Substring], _ segments: [String]) -> [String: String]? {
    guard pattern.count == segments.count else { return nil }
    var values: [String: String] = [:]
    for (expected, segment) in zip(pattern, segments) {
      if expected.first == "{" {
        values[String(expected.dropFirst().dropLast())] = segment
      } else if expected != segment {
        return nil
      }
    }
    return values
  }
}

extension Router {
  /// Answers a request with no socket, for tests. The target is like `/api/rides?limit=5`.
  package func send(_ method: Route.Method, _ target: String, json: JSON) async throws -> Response {
    try await send(method, target, body: json.bytes)
  }

  /// Answers a request with no socket, for tests. An upload is spooled to `/tmp`.
  package func send(_ method: Route.Method, _ target: String, body: [UInt8] = []) async throws
    -> Response
  {
    switch admit(RequestHead(method: method.rawValue, target: target)) {
    case .answer(let response): return response
    case .read(let policy, let respond):
      do {
        var reader = try BodyReader(policy, spoolFolder: "/tmp")
        try body.withUnsafeBytes { try reader.append($0) }
        return await respond(reader.body)
      } catch {
        return .failure(error)
      }
    }
  }
}

extension BodyError: HTTPFailure {}

extension Route.Body {
  fileprivate var policy: BodyPolicy {
    switch self {
    case .none: .memory(limit: 1 << 16)
    case .json(_, let limit): .memory(limit: limit)
    case .file(_, let limit): .file(limit: limit)
    }
  }
}

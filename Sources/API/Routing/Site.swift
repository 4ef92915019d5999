import WatthouseBasics
import WatthouseHTTPServer

/// All that the service answers: the guard first, then the API under `/api`, then the web app.
package struct Site: HTTPResponder {
  /// A file's bytes by its path, like `lib/api.js`. No segment of the path begins with a dot.
  package typealias Files = @Sendable (String) -> [UInt8]?

  private static let mediaTypes: [Substring: String] = [
    "html": "text/html; charset=utf-8", "js": "text/javascript; charset=utf-8",
    "css": "text/css; charset=utf-8", "svg": "image/svg+xml", "png": "image/png",
    "webmanifest": "application/manifest+json",
  ]

  package let commonHeaders = [
    "Content-Security-Policy":
      "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; "
      + "form-action 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff", "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
  ]

  private let router: Router
  private let access: AccessGuard
  private let files: Files

  /// Adds `GET /api/events`, `GET /api/openapi.json` and the guard's own to the routes.
  package init(
    routes: [Route], events: EventHub, eventKinds: [Field] = [], shapes: [Field] = [],
    access: AccessGuard,
    version: String, files: @escaping Files
  ) {
    let described = routes + access.routes + [events.route]
    let document = Route(.get, "/api/openapi.json", "Describe the API") { _ in
      .json(described.openAPI(version: version, events: eventKinds, shapes: shapes))
    }
    router = Router(described + [document])
    self.access = access
    self.files = files
  }

  package func admit(_ head: RequestHead) -> Admission {
    if var response = access.intercept(head) {
      if response.status == 401, !head.isForAPI, let page = files("join/index.html") {
        response.body = .bytes(page)
      }
      return .answer(response)
    }
    return head.isForAPI ? router.admit(head) : .answer(file(for: head))
  }

  package func response(for error: BodyError) -> Response { .failure(error) }

  private func file(for head: RequestHead) -> Response {
    let path = head.segments.isEmpty ? "index.html" : head.segments.joined(separator: "/")
    let isPlain = head.segments.allSatisfy { segment in
      segment.utf8.first != UInt8(ascii: ".")
        && !segment.utf8.contains { $0 == 0 || $0 == UInt8(ascii: "/") }
    }
    guard isPlain, ["GET", "HEAD"].contains(head.method),
      let type = Self.mediaTypes[path.split(separator: ".").last ?? ""], let bytes = files(path)
    else { return .failure(Refusal.notFound("there is no \(head.path)")) }
    var hasher = Hasher()
    bytes.withUnsafeBytes { hasher.combine(bytes: $0) }
    let tag = "\"\(String(UInt(bitPattern: hasher.finalize()), radix: 36))\""
    let headers = ["ETag": tag, "Cache-Control": "no-cache"]
    if head.headers["if-none-match"] == tag { return Response(status: 304, headers: headers) }
    return Response(type: type, headers: headers, body: .bytes(bytes))
  }
}

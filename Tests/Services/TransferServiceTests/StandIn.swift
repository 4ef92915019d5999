import WatthouseBasics
import WatthouseHTTPServer
import WatthouseRouting

/// A stand-in for intervals.icu on loopback. It gives the replies that a test queues, and then
/// answers from what it holds.
final class StandIn: HTTPResponder {
  struct Contents {
    var activities: [JSON] = []
    var events: [JSON] = []
    /// By path, like `i1/file`.
    var files: [String: [UInt8]] = [:]
    /// Sent with every answer.
    var headers: [String: String] = [:]
    fileprivate var replies: [(ending: String, reply: Response)] = []
    fileprivate var calls: [(head: RequestHead, body: [UInt8])] = []
  }

  let commonHeaders: [String: String] = [:]
  let (arrivals, arrival) = AsyncStream<String>.makeStream()
  private let contents = Locked(Contents())

  var calls: [(head: RequestHead, body: [UInt8])] { contents.withLock { $0.calls } }

  /// The `external_id` of each upload that was tried.
  var uploads: [String] { calls.compactMap { $0.head.query["external_id"] } }

  /// Each download that was tried, like `i1/file`.
  var downloads: [String] { calls.compactMap { Self.file(at: $0.head) } }

  func change(_ edit: (inout Contents) -> Void) { contents.withLock { edit(&$0) } }

  /// Queues a reply to the next request whose path has this ending.
  func queue(
    _ status: Int, _ body: String = "{}", headers: [String: String] = [:], for ending: String = ""
  ) {
    let reply = Response(status: status, headers: headers, body: .bytes(Array(body.utf8)))
    change { $0.replies.append((ending, reply)) }
  }

  func admit(_ head: RequestHead) -> Admission {
    .read(.memory(limit: 1 << 20)) { body in
      guard case .bytes(let bytes) = body else { return Response(status: 500) }
      if let id = head.query["external_id"] { self.arrival.yield(id) }
      return self.contents.withLock { contents in
        contents.calls.append((head, bytes))
        if let index = contents.replies.firstIndex(where: { head.path.hasSuffix($0.ending) }) {
          return contents.replies.remove(at: index).reply
        }
        var reply = Self.answer(head, from: contents)
        reply.headers.merge(contents.headers) { $1 }
        return reply
      }
    }
  }

  func response(for error: BodyError) -> Response { Response(status: 413) }

  private static func file(at head: RequestHead) -> String? {
    head.path.hasPrefix("/api/v1/activity/") ? head.segments.suffix(2).joined(separator: "/") : nil
  }

  private static func answer(_ head: RequestHead, from contents: Contents) -> Response {
    if let path = file(at: head) {
      return contents.files[path].map { Response(body: .bytes($0)) }
        ?? .json(
          ["status": 422, "error": "Activity has no original file to download"], status: 422)
    }
    switch (head.method, head.segments.last) {
    case ("POST", _): return .json(["id": "uploaded"], status: 201)
    case (_, "events"): return .json(contents.events.json)
    case (_, "activities"):
      let oldest = head.query["oldest"] ?? "9"
      return .json(contents.activities.filter { $0["start_date"].string ?? "9" >= oldest }.json)
    default: return .json(["id": "i1000", "name": "Ann"])
    }
  }
}

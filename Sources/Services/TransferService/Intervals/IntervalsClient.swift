import Training
import WatthouseBasics
import WatthouseFileDecoding
import WatthouseFileReaders
import WatthouseHTTPClient
import WatthouseStore

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// The calls that Watthouse makes to intervals.icu. They throw ``IntervalsError``.
package struct IntervalsClient: Sendable {
  /// Which file of an activity to get.
  enum Download: String {
    case original = "file"
    /// One that the service writes from what it has read.
    case generated = "fit-file"
  }

  /// The most bytes in an answer.
  private static let largestAnswer = 64 << 20

  let limiter: RateLimiter
  private let base: String
  private let userAgent: String

  /// `base` is the address up to and including `/api/v1`.
  package init(base: String, version: String) {
    self.init(base: base, version: version, spacing: RateLimiter.spacing)
  }

  init(base: String, version: String, spacing: Duration) {
    self.base = base.hasSuffix("/") ? String(base.dropLast()) : base
    userAgent = "Watthouse/\(version)"
    limiter = RateLimiter(spacing: spacing)
  }

  /// Tests a key, and returns its owner's name.
  func owner(key: String) async throws -> String? {
    struct Athlete: Decodable { let name: String? }
    return try await send(call("/athlete/0"), key: key, expecting: Athlete.self).name?.asTitle
  }

  /// Returns the id that the ride has there. The service knows a file that it has had by its hash,
  /// so sending the same bytes again is safe.
  func upload(_ fit: [UInt8], id: String, name: String?, key: String) async throws -> String? {
    struct Receipt: Decodable { let id: String? }
    var call = call("/athlete/0/activities", query: ["external_id": id, "name": name])
    let boundary = "watthouse-\(UInt64.random(in: 0...UInt64.max))"
    let heading = [
      "--\(boundary)", "Content-Disposition: form-data; name=\"file\"; filename=\"ride.fit\"",
      "Content-Type: application/octet-stream", "", "",
    ]
    call.headers["Content-Type"] = "multipart/form-data; boundary=\(boundary)"
    call.body = Array(heading.joined(separator: "\r\n").utf8) + fit + "\r\n--\(boundary)--\r\n".utf8
    call.timeoutSeconds = 300
    return try await send(call, key: key, expecting: Receipt.self).id
  }

  /// The activities from a day on. The service has no paging.
  func activities(since day: CalendarDay, key: String) async throws -> [IntervalsActivity] {
    var call = call(
      "/athlete/0/activities", query: ["oldest": "\(day)", "fields": IntervalsActivity.fields])
    call.timeoutSeconds = 120
    return try await send(call, key: key, expecting: [IntervalsActivity].self)
  }

  /// An activity's file, which may be gzipped.
  func download(_ file: Download, of id: String, key: String) async throws -> [UInt8] {
    var call = call("/activity/\(HTTPCall.escape(id))/\(file.rawValue)")
    call.timeoutSeconds = 300
    return try await send(call, key: key)
  }

  /// The calendar's workouts on these days, of every sport.
  func events(on days: ClosedRange<CalendarDay>, key: String) async throws -> [IntervalsEvent] {
    func events(fileFormat: String?) async throws -> [IntervalsEvent] {
      let query: KeyValuePairs<String, String?> = [
        "oldest": "\(days.lowerBound)", "newest": "\(days.upperBound)", "category": "WORKOUT",
        "ext": fileFormat,
      ]
      return try await send(
        call("/athlete/0/events", query: query), key: key, expecting: [IntervalsEvent].self)
    }
    // One workout that makes no file must not cost the week.
    do { return try await events(fileFormat: "fit") } catch IntervalsError.refused(_, 422) {
      return try await events(fileFormat: nil)
    }
  }

  private func call(_ path: String, query: KeyValuePairs<String, String?> = [:]) -> HTTPCall {
    let pairs = query.compactMap { name, value in value.map { "\(name)=\(HTTPCall.escape($0))" } }
    var call = HTTPCall(
      url: base + path + (pairs.isEmpty ? "" : "?" + pairs.joined(separator: "&")))
    call.headers["User-Agent"] = userAgent
    call.largestReply = Self.largestAnswer
    return call
  }

  private func send<Answer: Decodable>(_ call: HTTPCall, key: String, expecting: Answer.Type)
    async throws -> Answer
  {
    let body = try await send(call, key: key)
    do { return try JSON.decode(Answer.self, from: body) } catch {
      throw IntervalsError.unavailable("its answer makes no sense: \(error)")
    }
  }

  private func send(_ call: HTTPCall, key: String) async throws -> [UInt8] {
    var call = call
    call.headers["Authorization"] = "Basic " + Data("API_KEY:\(key)".utf8).base64EncodedString()
    try await limiter.waitForTurn()
    let reply: HTTPCall.Reply
    do { reply = try await call.send() } catch let failure as HTTPCall.Failure {
      throw failure.isTooLarge
        ? IntervalsError.refused("\(failure)", status: 413) : .unavailable("\(failure)")
    }
    await limiter.note(remaining: reply.headers["x-ratelimit-remaining"], key: key)
    if let error = IntervalsError(reply, key: key) { throw error }
    return reply.body
  }
}

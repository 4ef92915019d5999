import Training
import WatthouseBasics
import WatthouseFileDecoding
import WatthouseFileReaders
import WatthouseHTTPClient
import WatthouseTrainingFiles

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// Why intervals.icu did not do what was asked, sorted by what to do about it.
enum IntervalsError: ClassifiedError, Equatable, CustomStringConvertible {
  case keyRefused
  /// Asking again would get the same answer.
  case refused(String)
  case unavailable(String, retrySeconds: Int? = nil)

  var kind: FailureKind { self == .keyRefused ? .invalid : .remote }

  var description: String {
    switch self {
    case .keyRefused:
      "intervals.icu does not accept the key: copy it again from Developer Settings on its settings page"
    case .refused(let cause): "intervals.icu refused: \(cause)"
    case .unavailable(let cause, _): "intervals.icu can't be reached now: \(cause)"
    }
  }
}

/// The calls that Watthouse makes to intervals.icu.
package struct IntervalsClient: Sendable {
  private struct Failure: Decodable { let error: String }

  private let base: String
  private let userAgent: String

  /// `base` is the address up to and including `/api/v1`.
  package init(base: String, version: String) {
    self.base = base.hasSuffix("/") ? String(base.dropLast()) : base
    userAgent = "Watthouse/\(version)"
  }

  /// Tests a key, and returns its owner's name.
  func owner(key: String) async throws(IntervalsError) -> String? {
    struct Athlete: Decodable { let name: String? }
    return try await send(call("", key: key), key: key, expecting: Athlete.self).name?.asTitle
  }

  /// The service knows a file that it has had by its hash, so sending the same bytes again is safe.
  func upload(_ fit: [UInt8], id: String, name: String?, key: String) async throws(IntervalsError) {
    struct Receipt: Decodable {}
    var call = call("/activities", query: ["external_id": id, "name": name], key: key)
    let boundary = "watthouse-\(UInt64.random(in: 0...UInt64.max))"
    let heading = [
      "--\(boundary)", "Content-Disposition: form-data; name=\"file\"; filename=\"ride.fit\"",
      "Content-Type: application/octet-stream", "", "",
    ]
    call.headers["Content-Type"] = "multipart/form-data; boundary=\(boundary)"
    call.body = Array(heading.joined(separator: "\r\n").utf8) + fit + "\r\n--\(boundary)--\r\n".utf8
    call.timeoutSeconds = 300
    _ = try await send(call, key: key, expecting: Receipt.self)
  }

  /// The day's rides and rows that have steps.
  func planned(on day: CalendarDay, key: String) async throws(IntervalsError) -> [ScheduledWorkout]
  {
    struct Event: Decodable {
      let id: Int
      let type: String?
      let name: String?
      let workoutFileBase64: String?
    }
    let query: KeyValuePairs<String, String?> = [
      "oldest": "\(day)", "newest": "\(day)", "category": "WORKOUT", "ext": "zwo",
    ]
    let events = try await send(
      call("/events", query: query, key: key), key: key, expecting: [Event].self)
    return events.prefix(20).compactMap { event in
      guard let sport = event.type.flatMap(Sport.init(label:)),
        [.cycling, .rowing].contains(sport),
        let file = event.workoutFileBase64
      else { return nil }
      let name = event.name?.asTitle ?? "Planned workout"
      let workout = Result {
        var workout = try Workout(
          fileBytes: Array(Data(base64Encoded: file) ?? Data()), name: "planned.zwo")
        (workout.name, workout.sport) = (name, sport)
        return workout
      }
      return ScheduledWorkout(
        eventId: event.id, name: name, workout: workout.mapError { FileError($0) })
    }
  }

  private func call(_ path: String, query: KeyValuePairs<String, String?> = [:], key: String)
    -> HTTPCall
  {
    let pairs = query.compactMap { name, value in value.map { "\(name)=\(HTTPCall.escape($0))" } }
    var call = HTTPCall(
      url: "\(base)/athlete/0\(path)" + (pairs.isEmpty ? "" : "?" + pairs.joined(separator: "&")))
    call.headers = [
      "Authorization": "Basic " + Data("API_KEY:\(key)".utf8).base64EncodedString(),
      "User-Agent": userAgent,
    ]
    return call
  }

  private func send<Answer: Decodable>(_ call: HTTPCall, key: String, expecting: Answer.Type)
    async throws(IntervalsError) -> Answer
  {
    let reply: HTTPCall.Reply
    do { reply = try await call.send() } catch { throw .unavailable("\(error)") }
    // A web page comes from the service's firewall or a hotel's sign-in, and says nothing of the request.
    let isPage = reply.body.first { $0 > 0x20 } == UInt8(ascii: "<")
    switch reply.status {
    case 200..<300:
      guard let answer = try? JSON.decode(Answer.self, from: reply.body) else {
        throw .unavailable("its answer makes no sense")
      }
      return answer
    case 429:
      let seconds = reply.headers["retry-after"].flatMap { Int($0) }?.clamped(to: 1...86_400)
      throw .unavailable("it has had too many requests", retrySeconds: seconds)
    case 401 where !isPage, 403 where !isPage:
      throw .keyRefused
    case 400..<500 where reply.status != 408 && !(isPage && [401, 403].contains(reply.status)):
      let cause = (try? JSON.decode(Failure.self, from: reply.body))?.error.replacing(
        key, with: "(the key)")
      throw .refused(cause?.asTitle ?? "status \(reply.status)")
    default:
      throw .unavailable("it answered with status \(reply.status)")
    }
  }
}

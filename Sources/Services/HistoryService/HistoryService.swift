import Training
import WatthouseBasics
import WatthouseStore

/// Athletes, their activities, and their progress over time.
///
/// Where a method takes an athlete's id, `nil` means the default athlete.
package struct HistoryService: Sendable {
  /// The paths of what other areas keep for an athlete outside the database.
  package typealias AthleteFiles = @Sendable (Records, _ athleteId: Int) throws -> [String]

  package let rereader: Rereader
  let store: Store
  let athleteFiles: AthleteFiles

  package init(store: Store, athleteFiles: @escaping AthleteFiles = { _, _ in [] }) {
    self.store = store
    self.athleteFiles = athleteFiles
    rereader = Rereader(store: store)
  }

  /// Reads the history, after what a crash left behind is tidied up.
  func read<Value: Sendable>(_ body: @escaping @Sendable (Records) throws -> Value) async throws
    -> Value
  {
    await store.recoverRides()
    let (value, isOutdated) = try await store.read { (try body($0), try $0.nextToReread() != nil) }
    // An old backup may have been restored since the service started.
    if isOutdated { rereader.wake() }
    return value
  }

  func write<Value: Sendable>(_ body: @escaping @Sendable (Records) throws -> Value) async throws
    -> Value
  {
    await store.recoverRides()
    return try await store.write(body)
  }
}

extension CalendarDay {
  /// `key` names the text in the error.
  package init(parsing text: String, as key: String) throws(Refusal) {
    guard let day = CalendarDay(text) else {
      throw .invalid("\"\(key)\" must be a date like 2024-01-31")
    }
    self = day
  }
}

extension Sport {
  package init(parsing text: String) throws(Refusal) {
    guard (1...40).contains(text.utf8.count) else {
      throw .invalid("\"sport\" must be a name like cycling or rowing")
    }
    self.init(rawValue: text.lowercased())
  }
}

extension JSONChoice {
  /// `key` names the text in the error.
  package init(parsing text: String, as key: String) throws(Refusal) {
    guard let choice = Self(rawValue: text) else {
      throw .invalid(
        "\"\(key)\" must be \(Self.allCases.map(\.rawValue).joined(separator: " or "))")
    }
    self = choice
  }
}

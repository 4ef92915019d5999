import BLECore
import WatthouseBasics
import WatthouseStore

/// Records boxers' heart rates as sessions in their history.
package protocol StrapRecorder: Sendable {
  /// The id of the heart rate strap that an athlete has chosen.
  func strap(of athleteId: Int) async throws -> String?
  /// Starts a session, and returns its id. With no strap named, it takes the athlete's demo one.
  func startSession(for athlete: Athlete, on strap: String?) async throws -> String
  /// Carries on a session that a crash interrupted.
  func resumeSession(_ id: String) async throws
  func heartRate(inSession id: String) async -> Double?
  func finishSession(_ id: String) async throws
}

/// Who should be recorded.
struct StrapWearers: Equatable, Sendable {
  var athletes: [Athlete] = []
  /// In a demo, the first of them wears a simulated strap.
  var isDemo = false
  /// It differs for each drill, so that a strap which was chosen meanwhile is found.
  var classStart = 0
}

/// Keeps a session going for each boxer of the class who has a strap.
struct ClassStraps {
  private struct Recording: Codable, Sendable {
    let athleteId: Int
    let sessionId: String
  }

  private static let key = "reflex_recordings"

  private let recorder: any StrapRecorder
  private let store: Store
  /// They are stored, so that a class which comes back after a crash adds to the same sessions.
  private var recordings: [Recording] = []
  private var followed: StrapWearers?
  private var problems: [Int: String] = [:]

  init(recorder: any StrapRecorder, store: Store) {
    self.recorder = recorder
    self.store = store
  }

  /// Tells the class its heart rates each second, and sleeps while nobody is recorded.
  mutating func run(for session: DrillSession, changes: AsyncStream<Void>, clock: any Timeline)
    async
  {
    for await _ in changes {
      repeat {
        let wearers = await session.wearers
        if wearers != followed { await follow(wearers, clock: clock) }
        var rates: [Int: Double] = [:]
        for each in recordings {
          rates[each.athleteId] = await recorder.heartRate(inSession: each.sessionId)
        }
        await session.take(heartRates: rates, problems: problems)
        if recordings.isEmpty { break }
        try? await clock.sleep(for: .seconds(1))
      } while !Task.isCancelled
    }
  }

  // A fault of the disk shows as the class's own warning, and a session that fails to finish stays
  // in its athlete's history as an interrupted one. So neither is reported here.
  private mutating func follow(_ wearers: StrapWearers, clock: any Timeline) async {
    let (recorder, store) = (recorder, store)
    let isFirst = followed == nil
    (followed, problems) = (wearers, [:])
    if isFirst {
      recordings = await clock.withTimePaused {
        (try? await store.read { try $0.setting(Self.key, as: [Recording].self) }) ?? []
      }
    }
    var kept: [Recording] = []
    for each in recordings {
      var goesOn = wearers.athletes.contains { $0.id == each.athleteId }
      if goesOn, isFirst { goesOn = (try? await recorder.resumeSession(each.sessionId)) != nil }
      if goesOn { kept.append(each) } else { try? await recorder.finishSession(each.sessionId) }
    }
    recordings = kept
    await startSessions(for: wearers)
    await clock.withTimePaused { [recordings] in
      _ = try? await store.write { try $0.setSetting(Self.key, to: recordings) }
    }
  }

  private mutating func startSessions(for wearers: StrapWearers) async {
    var straps: [Int: String] = [:]
    for athlete in wearers.athletes where !wearers.isDemo {
      do { straps[athlete.id] = try await recorder.strap(of: athlete.id) } catch {
        problems[athlete.id] = "\(error)"
      }
    }
    let wearing =
      wearers.isDemo
      ? Array(wearers.athletes.prefix(1)) : wearers.athletes.filter { straps[$0.id] != nil }
    for athlete in wearing where !recordings.contains(where: { $0.athleteId == athlete.id }) {
      let strap = straps[athlete.id]
      // Nobody can tell which of them is wearing it.
      if let other = wearing.first(where: { $0.id != athlete.id && straps[$0.id] == strap }) {
        problems[athlete.id] = "\(other.name) has chosen the same strap: give each their own"
        continue
      }
      do {
        let id = try await recorder.startSession(for: athlete, on: strap)
        recordings.append(Recording(athleteId: athlete.id, sessionId: id))
      } catch {
        problems[athlete.id] = "\(error)"
      }
    }
  }
}

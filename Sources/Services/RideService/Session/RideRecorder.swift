import Training
import WatthouseBasics
import WatthouseStore

/// Keeps a ride's samples, and sees each into the journal with a header that is up to date.
struct RideRecorder {
  private let id: String
  private let store: Store
  let isResumed: Bool
  private(set) var header: RideHeader
  private(set) var samples: [Sample]
  private(set) var journal: RideJournal?
  private var addresses: [String: String] = [:]
  private var journalledHeader: RideHeader?
  /// The latest that could be written.
  private var checkpoint: String
  private var checkpointProblem: String?
  private var ergJournalledAt = 0
  /// When the ride was last seen riding, in this process.
  private(set) var ridingUntil: Duration?

  var saved: SavedRide {
    didSet { if saved.aliases != oldValue.aliases { encodeSetup() } }
  }

  init(_ start: RideStart, store: Store) {
    id = start.id
    self.store = store
    header = start.header
    saved = start.saved
    isResumed = start.resumed != nil
    samples = start.resumed?.ride.samples ?? []
    journal = start.resumed?.ride.journal
    checkpoint = start.resumed?.ride.checkpoint ?? ""
    encodeSetup()
  }

  var warning: String? { journal?.warning ?? checkpointProblem }

  /// `key` is what the device was asked for by. It stays the same when a phone changes its address.
  mutating func include(_ device: Activity.Device, as key: String) {
    let earlier = addresses.updateValue(device.id, forKey: key) ?? key
    if let index = header.devices.firstIndex(where: { $0.id == device.id || $0.id == earlier }) {
      header.devices[index] = device
    } else {
      header.devices.append(device)
    }
  }

  /// Dates the ride. A Raspberry Pi learns the time only when its network comes up, so a later
  /// answer that differs replaces the first. A resumed ride keeps the date that it has.
  mutating func date(start: Double) {
    guard !isResumed, journal == nil || abs(start - Double(header.start)) > 3 else { return }
    header.start = Int(saturating: start)
  }

  mutating func append(_ new: [Sample], of ride: Ride) {
    // A morning reading is no activity, so it has no journal.
    guard saved.setup.strap?.isMorningReading != true else {
      samples += new
      return
    }
    header.isPowerEstimated = ride.isPowerEstimated
    header.plan?.lapRounds = ride.lapRounds
    header.rampTestWatts = ride.estimatedFTP?.watts
    let journal = journal ?? store.beginRide(header, id: id)
    if self.journal != nil, header != journalledHeader { journal.update(header) }
    (self.journal, journalledHeader) = (journal, header)
    do {
      (checkpoint, checkpointProblem) = (try JSON.encode(ride.checkpoint), nil)
    } catch {
      checkpointProblem = "after a crash, the ride would carry on from an earlier place: \(error)"
    }
    journal.append(contentsOf: new, checkpoint: checkpoint)
    samples += new
  }

  /// Keeps the header in step with the ride's sport, its pauses and its splits.
  mutating func follow(_ ride: Ride, at time: Duration) {
    if saved.setup.possibleStrap != nil { header.describeStrap(of: ride.setup) }
    if ride.isSportKnown {
      if isUnnamed { header.name = ride.discipline.freeRideName }
      (header.sport, header.ftp) = (ride.sport, ride.setup.ftp)
    } else if ride.isOfNoSport {
      if isUnnamed { header.name = Self.strapOnlyName }
      (header.sport, header.ftp) = (.generic, nil)
    }
    note(ride.state, at: time)
    noteCourseEnd(of: ride)
    // The record is long, so it goes to the disk only with every fifth second and at the end.
    let isDue = ride.state == .ended || samples.count >= ergJournalledAt + 5
    guard isDue, let erg = ride.ergRecord else { return }
    (header.erg, ergJournalledAt) = (erg, samples.count)
    guard let journal, header != journalledHeader else { return }
    journal.update(header)
    journalledHeader = header
  }

  /// The last checkpoint can be from just before the finish line.
  private mutating func noteCourseEnd(of ride: Ride) {
    let progress = ride.state == .ended ? ride.course?.progress : nil
    let end = progress.flatMap { try? JSON.encode($0) }
    guard end != header.courseEnd else { return }
    header.courseEnd = end
    journal?.update(header)
    journalledHeader = header
  }

  private static let strapOnlyName = StrapSession(sport: .generic).name

  private var isUnnamed: Bool {
    header.name == Self.strapOnlyName || Discipline.all.contains { $0.freeRideName == header.name }
  }

  /// Journals a pause, every 10 s, so that a restart can tell how the ride stood and until when.
  private mutating func note(_ state: Ride.State, at time: Duration) {
    var pause = header.pause
    switch state {
    case .waiting, .ended: return
    case .riding: (ridingUntil, pause) = (time, nil)
    case .paused, .autoPaused:
      let seconds = ridingUntil.map { Int(saturating: (time - $0).inSeconds) / 10 * 10 }
      pause = RideHeader.Pause(isByRider: state == .paused, seconds: seconds ?? pause?.seconds ?? 0)
    }
    guard pause != header.pause else { return }
    header.pause = pause
    journal?.update(header)
    journalledHeader = header
  }

  private mutating func encodeSetup() { header.setup = (try? JSON.encode(saved)) ?? header.setup }
}

import Training
import WatthouseArchives
import WatthouseFileDecoding
import WatthouseFileReaders
import WatthouseStore
import WatthouseSystemCalls

/// An activity from intervals.icu, in the best form that can be had: its original file, or the file
/// that the service writes, or else the totals in its listing.
struct ActivityDownload: Sendable {
  let activity: Activity
  let details: ActivityDetails
  let original: OriginalFile?

  /// The Unix time of its first sample.
  var start: Int? { activity.start.map { $0 + (activity.samples.first?.second ?? 0) } }

  init(_ listed: IntervalsActivity, client: IntervalsClient, key: String) async throws {
    details = ActivityDetails(listed)
    let isTypedIn = listed.source == "MANUAL"
    var failure: any Error = FileError("it has no file, and no length")
    for kind in isTypedIn ? [] : [IntervalsClient.Download.original, .generated] {
      do {
        let bytes = try await client.download(kind, of: listed.id, key: key)
        let file = OriginalFile(name: Self.name(of: bytes, id: listed.id), bytes: bytes)
        (activity, original) = (try await Self.read(file, as: details), file)
        return
      } catch let error as IntervalsError {
        guard case .refused = error else { throw error }
        failure = error
      } catch let error as FileError {
        failure = error
      }
    }
    // One that was deleted there after it was listed must not come as totals.
    if case .refused(_, 404) = failure as? IntervalsError { throw failure }
    guard var totals = details.activityWithoutFile, totals.start != nil else { throw failure }
    if !isTypedIn {
      totals.warnings = ["only its totals could be fetched: \(FileError(failure).cause)"]
    }
    (activity, original) = (totals, nil)
  }

  private static func read(_ file: OriginalFile, as details: ActivityDetails) async throws
    -> Activity
  {
    try await offload {
      do {
        let content = try TrainingFile(bytes: file.bytes, name: file.name, isRecorded: true).content
        // Each leg of a multisport file is listed apart, with the whole file.
        if case .activities(let all) = content, let one = details.pick(from: all).first {
          return one
        }
      } catch {
        throw FileError((error as? UnrelatedFile)?.cause ?? FileError(error).cause)
      }
      throw FileError("its file holds no activity")
    }
  }

  private static func name(of bytes: [UInt8], id: String) -> String {
    let isPacked = Inflater.isGzip(bytes)
    let start =
      isPacked ? Inflater.start(ofGzip: bytes) : Array(bytes.prefix(FileFormat.sniffedLength))
    let ending =
      switch FileFormat(start: start, name: "") {
      case .gpx: "gpx"
      case .tcx: "tcx"
      default: "fit"
      }
    return "\(id.prefix(40)).\(ending)" + (isPacked ? ".gz" : "")
  }
}

extension ActivityDetails {
  fileprivate init(_ listed: IntervalsActivity) {
    func known(_ value: Double?) -> Double? { value.flatMap { $0 > 0 ? $0 : nil } }
    self.init(name: listed.name?.asTitle, type: ActivityType(listed.type ?? ""))
    start = listed.startDate.flatMap(ISO8601.unixTime).map { Int($0) }
    statedFTP = known(listed.icuFtp).map(Power.init(watts:))
    entries.notes = listed.description?.asNotes
    entries.perceivedEffort = Int(perceivedEffort: listed.icuRpe)
    guard let seconds = known(listed.movingTime) ?? known(listed.elapsedTime) else { return }
    var totals = Activity.Totals(seconds: Int(saturating: seconds))
    totals.elapsedSeconds = listed.elapsedTime.flatMap { $0 > seconds ? Int(saturating: $0) : nil }
    totals.distanceMetres = known(listed.distance)
    totals.ascentMetres = known(listed.totalElevationGain)
    totals.averageHeartRateBpm = known(listed.averageHeartrate)
    totals.maxHeartRateBpm = known(listed.maxHeartrate)
    totals.kilocalories = known(listed.calories)
    self.totals = totals
  }
}

import FitnessUnits
import Training
import WatthouseTrainingFiles

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// What a ``WorkoutRide`` recorded. A figure that no device gave is `nil`.
public struct FinishedRide: Sendable {
  /// The ride as a FIT activity, or `nil` if the clock never started.
  public let fitFile: Data?
  /// The time ridden, without pauses.
  public let duration: Duration
  /// The distance covered.
  public let distance: Distance?
  /// The mean power.
  public let averagePower: Power?
  /// The power, weighted towards the hard parts.
  public let weightedPower: Power?
  /// The mean pulse.
  public let averageHeartRate: HeartRate?
  /// The food energy spent.
  public let kilocalories: Double?
  /// The training load. An hour at FTP is 100.
  public let load: Double?
  /// Whether a trainer may still hold a load. Tell the rider to switch it off.
  public let isLoadStuck: Bool

  init(_ activity: Activity, status: RideStatus) {
    let summary = ActivitySummary(activity)
    fitFile = (try? RideFormat.fit.write(activity, ftp: status.ftp)).map { Data($0) }
    duration = .seconds(summary.movingSeconds)
    distance = summary.distanceMetres.map(Distance.init)
    averagePower = summary.averageWatts.map(Power.init)
    weightedPower = summary.weightedWatts.map(Power.init)
    averageHeartRate = summary.averageHeartRateBpm.map(HeartRate.init)
    kilocalories = summary.kilocalories
    load = summary.load(ftp: status.ftp)?.load
    isLoadStuck = status.isLoadStuck
  }
}

extension Workout {
  /// Reads a workout file: ZWO, ERG, MRC, FIT or plain text. An error names the file and the line.
  ///
  /// - Parameters:
  ///   - data: The file's contents, up to 8 MB.
  ///   - fileName: Names a workout that has no name of its own, and tells MRC from ERG.
  ///   - warn: Hears of what the file asks for and a workout cannot hold.
  public init(data: Data, fileName: String, warn: (String) -> Void = { _ in }) throws {
    try self.init(fileBytes: Array(data), name: fileName, warn: warn)
  }
}

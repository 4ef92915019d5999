import FIT
import Training
import WatthouseFileReaders
import WatthouseTrainingFiles

let noon = 1_704_110_400

/// Two laps along a road, with a pause of 100 s and a second in which the power is unknown.
let ride: Activity = {
  let samples = (0..<40).map { index in
    var sample = Sample(second: index < 30 ? index : index + 100)
    sample.lap = index / 20
    sample.watts = index == 5 ? nil : Double(200 + index)
    (sample.heartRateBpm, sample.cadenceRpm, sample.metresPerSecond) = (140, 90, 8.5)
    sample.distanceMetres = Double(index) * 8.5
    sample.position = Position(latitude: 46 + Double(index) / 8192, longitude: -10.25)
    (sample.altitudeMetres, sample.gradePercent, sample.balancePercent) = (800, -1.5, 48)
    sample.rrMilliseconds = index == 3 ? [410, 420, 430, 440, 450, 460] : []
    return sample
  }
  return Activity(name: "<Up> & \"over\"", start: noon, setting: .virtual, samples: samples)
}()

func activities(in bytes: some Sequence<UInt8>, isRecorded: Bool = false) throws -> [Activity] {
  let file = try TrainingFile(bytes: Array(bytes), name: "file", isRecorded: isRecorded)
  return if case .activities(let activities) = file.content { activities } else { [] }
}

/// The point this far up a meridian.
func north(_ metres: Double) -> Position {
  Position(latitude: 46 + metres / 111_195.08, longitude: 10)
}

func session(
  sport: Int = 2, subSport: Int = 0, timer: Int? = nil, elapsed: Int? = nil, metres: Double? = nil
) -> FITMessage {
  FITMessage(.session) {
    $0[FITSummary.session.sport] = sport
    $0[FITSummary.session.subSport] = subSport
    $0[FITSummary.session.timerTime] = timer.map(Double.init)
    $0[FITSummary.session.elapsedTime] = elapsed.map(Double.init)
    $0[FITSummary.session.distance] = metres
  }
}

func tcx(_ body: String) -> [UInt8] {
  let activity = "<Activities><Activity Sport='Biking'>\(body)</Activity></Activities>"
  return Array("<TrainingCenterDatabase>\(activity)</TrainingCenterDatabase>".utf8)
}

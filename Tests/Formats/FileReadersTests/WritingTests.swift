import FIT
import Testing
import Training
import WatthouseFileDecoding
import WatthouseFileReaders
import WatthouseTrainingFiles

@Test(arguments: [RideFormat.fit, .tcx, .gpx])
func anActivityReadsBack(format: RideFormat) throws {
  let read = try activities(in: format.write(ride))[0]
  #expect((read.name, read.start, read.sport) == (ride.name, noon, .cycling))
  #expect(read.setting == (format == .tcx ? .indoor : .virtual) && read.samples.count == 40)
  for (sample, var expected) in zip(read.samples, ride.samples) {
    let error = sample.position?.metres(to: expected.position!)
    #expect(format == .tcx ? error == nil : error ?? 1 < 0.02)
    expected.position = sample.position
    if format != .fit {
      (expected.gradePercent, expected.balancePercent, expected.rrMilliseconds) = (nil, nil, [])
    }
    if format == .gpx {
      (expected.lap, expected.metresPerSecond, expected.distanceMetres) = (0, nil, nil)
    }
    #expect(sample == expected)
  }
}

@Test func fitStopsTheTimerForAPause() throws {
  let file = try FITFile(bytes: RideFormat.fit.write(ride, ftp: Power(watts: 250), utcOffset: 3600))
  let events = file.messages(.event).map { [$0[.timestamp]! - noon, $0[FITEvent.eventType]!] }
  #expect(events == [[0, 0], [30, 4], [130, 0], [140, 4]])
  let laps = file.messages(.lap).map {
    [$0[FITSummary.lap.elapsedTime], $0[FITSummary.lap.timerTime]]
  }
  #expect(laps == [[20, 20], [120, 20]])
  #expect(file.messages(.session)[0][FITSession.thresholdPower] == 250)
  #expect(file.messages.last?[FITActivity.localTimestamp] == noon + 140 + 3600)
}

@Test func csvHasARowASample() throws {
  let lines = String(fileBytes: try RideFormat.csv.write(ride)).lines
  #expect(lines.count == 42)
  #expect(
    lines[4]
      == "2024-01-01T12:00:03Z,3,1,203,,90,140,8.5,25.5,-1.5,48,800,46.0003662,-10.25,410|420|430|440|450|460"
  )
}

@Test func gpxNeedsPositions() {
  #expect(throws: FileError("GPX needs positions, and this activity has none: use FIT, TCX or CSV"))
  {
    try RideFormat.gpx.write(Activity(start: noon, samples: [Sample(second: 0)]))
  }
}

@Test func warnsOfWhatIsLost() {
  #expect(RideFormat.allCases.map { $0.warnings(for: ride).count } == [0, 2, 3, 0])
  let track = Track(name: "Sixteen letters!", points: [])
  #expect(RideFormat.allCases.map { $0.warnings(for: track).count } == [0, 1, 0, 0])
}

@Test func anUnknownDateStaysUnknownInFIT() throws {
  var undated = ride
  undated.start = nil
  let read = try activities(in: RideFormat.fit.write(undated))[0]
  #expect(read.start == nil && read.samples.map(\.second) == ride.samples.map(\.second))
}

@Test(arguments: [RideFormat.fit, .tcx, .gpx])
func aRouteReadsBack(format: RideFormat) throws {
  var track = try #require(Track(ride, fallbackName: ""))
  track.points[3].altitudeMetres = nil
  guard case .route(let read) = try TrainingFile(bytes: format.write(track), name: "a").content
  else {
    throw FileError("not a route")
  }
  #expect(
    read.name == track.name
      && read.points.map(\.altitudeMetres) == track.points.map(\.altitudeMetres))
  #expect(zip(read.points, track.points).allSatisfy { $0.position.metres(to: $1.position) < 0.02 })
}

@Test func onlyARealRideHasPositionsInTCX() throws {
  var outdoors = ride
  outdoors.setting = .outdoor
  #expect(
    try activities(in: RideFormat.tcx.write(outdoors))[0].samples.allSatisfy { $0.position != nil })
  #expect(String(fileBytes: try RideFormat.gpx.write(ride)).contains("<type>VirtualRide</type>"))
}

@Test func aSessionHasItsDescentLoadAndStrokes() throws {
  let samples = (0..<360).map { second in
    var sample = Sample(second: second)
    (sample.watts, sample.cadenceRpm) = (200, 30)
    sample.altitudeMetres = Double(min(second, 200 - second) + 500)
    return sample
  }
  let row = Activity(start: noon, sport: .rowing, samples: samples)
  let file = try FITFile(bytes: RideFormat.fit.write(row, ftp: Power(watts: 250)))
  let session = file.messages(.session)[0]
  // By their numbers in the profile: cycles, ascent, descent, load and intensity.
  let stored = [10, 22, 23, 35, 36].map { session[FITField<Int>($0, .uint16)] }
  #expect(stored == [180, 100, 259, 64, 800])
}

import FIT
import Testing
import Training
import WatthouseFileDecoding
import WatthouseFileReaders
import WatthouseTestSupport
import WatthouseTrainingFiles

/// A record of a ride at 8 m/s, with everything right until a test says otherwise.
private struct Point {
  var second: Int
  var watts: Double? = 200
  var distance: Double?
  var position: Position?
  var height: Double?

  init(_ second: Int, hasDistance: Bool = true, hasPosition: Bool = false) {
    self.second = second
    distance = hasDistance ? Double(second * 8) : nil
    position = hasPosition ? north(Double(second * 8)) : nil
  }

  var message: FITMessage {
    FITMessage(.record) {
      $0[.timestamp] = noon + second
      $0[FITRecord.power] = watts
      $0[FITRecord.distance] = distance
      $0[FITRecord.latitude] = position?.latitude
      $0[FITRecord.longitude] = position?.longitude
      $0[FITRecord.altitude] = height
    }
  }
}

private func timer(_ second: Int, runs: Bool) -> FITMessage {
  FITMessage(.event) {
    $0[.timestamp] = noon + second
    $0[FITEvent.event] = 0
    $0[FITEvent.eventType] = runs ? 0 : 4
  }
}

private func read(_ points: [Point], _ others: FITMessage...) throws -> Activity {
  try activities(in: FITFile(messages: points.map(\.message) + others).bytes)[0]
}

extension Activity {
  fileprivate var summary: ActivitySummary { ActivitySummary(self) }

  fileprivate func covers(_ metres: Double, within error: Double = 1) -> Bool {
    abs((summary.distanceMetres ?? .infinity) - metres) <= error
  }
}

@Suite struct DistanceTests {
  @Test func isTheSumOfItsRisesWhereverItStartsOrRestarts() throws {
    var random = SeededRandom(seed: 1)
    for _ in 0..<60 {
      var points = (0...150).map { Point($0) }
      var offset = [0, 900, 25_000][random.int(0...2)] as Double
      let (lapSeconds, dropout) = ([30, 55, 999][random.int(0...2)], random.int(10...20))
      for index in points.indices {
        if index > 0, index % lapSeconds == 0 { offset = -Double(index - 1) * 8 }
        let isLost = (dropout..<dropout + 3).contains(index)
        points[index].distance = isLost ? 0 : Double(index * 8) + offset
      }
      let activity = try read(points)
      let distances = activity.samples.compactMap(\.distanceMetres)
      #expect(activity.covers(1200) && distances == distances.sorted() && activity.warnings == [])
    }
  }

  @Test func leavesOutALeapAndSaysSo() throws {
    var points = (0...100).map { Point($0) }
    points[50].distance = 4_000_000
    let activity = try read(points)
    #expect(activity.covers(800, within: 16) && activity.warnings.count == 1)
  }

  @Test func aLateStartCountsIfTheSessionIncludesIt() throws {
    let points = (50...150).map { Point($0) }
    #expect(try read(points, session(metres: 1200)).covers(1200))
    #expect(try read(points, session(metres: 800)).covers(800))
  }

  @Test(arguments: [[0.0], [8], [7.9, 8.1, 8]])
  func comesFromPositionsIfItIsNoRunningTotal(values: [Double]) throws {
    var points = (0...100).map { Point($0, hasPosition: true) }
    for index in points.indices { points[index].distance = values[index % values.count] }
    #expect(try read(points).covers(800))
  }

  @Test func comesFromTheLapsIfNothingElseHasIt() throws {
    let laps = [(0, 300), (10, 200)].map { start, metres in
      let points = (start..<start + 10).map {
        "<Trackpoint><Time>\(ISO8601.text(unixTime: noon + $0))</Time><Cadence>30</Cadence></Trackpoint>"
      }
      return "<Lap StartTime='\(ISO8601.text(unixTime: noon + start))'>"
        + "<DistanceMeters>\(metres)</DistanceMeters><Track>\(points.joined())</Track></Lap>"
    }
    let activity = try activities(in: tcx(laps.joined()))[0]
    let lengths = activity.samples.lapRanges.map {
      ActivitySummary(activity, in: $0).distanceMetres
    }
    #expect(lengths == [300, 200] && activity.covers(500))
  }

  @Test func warnsWhereTheTotalsDisagree() throws {
    let activity = try read((0...100).map { Point($0) }, session(timer: 600, metres: 5000))
    #expect(
      activity.warnings == [
        "its points cover 100 s, though it states 600 s",
        "its points cover 800 m, though it states 5000 m",
      ])
  }
}

@Suite struct ClockTests {
  @Test func closesAJumpEitherWayAndKeepsEverySample() throws {
    var random = SeededRandom(seed: 2)
    for jump in [-3, -20, -100, -3600, -86_400 * 400, 45, 3600, 86_400 * 20] {
      for hasDistance in [true, false] {
        var points = (0...120).map { Point($0, hasDistance: hasDistance) }
        let at = random.int(10...50)
        for index in points.indices {
          points[index].watts = Double(index)
          if index < at { points[index].second -= jump }
        }
        let lap = FITMessage(.lap) { $0[FITSummary.lap.startTime] = noon + 110 }
        let activity = try read(points, lap, session(timer: 120, elapsed: 120))
        #expect(activity.samples.map(\.second) == Array(0...120), "jump \(jump)")
        #expect(activity.samples.map(\.watts) == points.map(\.watts) && activity.start == noon)
        #expect(activity.samples.lapRanges == [0..<110, 110..<121] && activity.warnings.count == 1)
      }
    }
  }

  @Test(arguments: [600, -600, 86_400 * 900], [true, false])
  func aLoneWrongTimeIsNoPause(error: Int, hasDistance: Bool) throws {
    var points = (0...60).map { Point($0, hasDistance: hasDistance) }
    points[30].second += error
    let activity = try read(points)
    #expect(activity.samples.map(\.second) == Array(0...60) && activity.start == noon)
  }

  @Test func keepsThePathWhereTimesWobble() throws {
    var random = SeededRandom(seed: 3)
    for _ in 0..<20 {
      var points = (0...120).map { Point($0, hasDistance: false, hasPosition: true) }
      for index in 3..<118 { points[index].second += random.int(-2...2) }
      let activity = try read(points)
      #expect(activity.covers(960) && activity.summary.durationSeconds == 120)
    }
  }

  @Test func sortsPointsThatAreMisplaced() throws {
    var random = SeededRandom(seed: 4)
    let points = (0...100).map { Point($0, hasPosition: true) }
    let right = try read(points).samples
    let orders: [[Point]] = [
      points.shuffled(using: &random), points.reversed(), Array(points[60...] + points[..<60]),
      points + points[40...],
    ]
    for order in orders { #expect(try read(order).samples == right) }
  }

  @Test func joinsOnePassForEachSensor() throws {
    let power = (0...100).map { Point($0, hasDistance: false) }
    var distance = (0...100).map { Point($0) }
    for index in distance.indices { distance[index].watts = nil }
    #expect(try read(power + distance).samples == read((0...100).map { Point($0) }).samples)
  }
}

@Suite struct GapTests {
  @Test func sparseRecordsGiveTheTimersTimeAndTheWholeWork() throws {
    var random = SeededRandom(seed: 5)
    for longest in [4, 12, 25, 90, 400] {
      var seconds = [0]
      for _ in 0..<30 { seconds.append(seconds[seconds.count - 1] + random.int(1...longest)) }
      let (stop, pause) = (seconds[15], random.int(30...900))
      var points = seconds.map { Point($0) }
      points.insert(points[15], at: 15)
      for index in 16..<points.count { points[index].second += pause }
      let events = [
        timer(0, runs: true), timer(stop, runs: false), timer(stop + pause, runs: true),
      ]
      let total = session(timer: seconds[30], elapsed: seconds[30] + pause)
      for stated in [events, events + [total]] {
        let bytes = FITFile(messages: stated + points.map(\.message)).bytes
        let activity = try activities(in: bytes)[0]
        #expect(activity.summary.movingSeconds == seconds[30] + 2 && activity.warnings == [])
        #expect(activity.summary.poweredSeconds == seconds[30] + 2)
        #expect(activity.summary.durationSeconds == seconds[30] + pause)
      }
    }
  }

  @Test func theStatedTimeSaysWhichGapsWereRidden() throws {
    let points = (Array(0...100) + Array(120...200) + Array(800...900)).map { Point($0) }
    let moving = try [nil, 282, 301].map {
      try read(points, session(timer: $0)).summary.movingSeconds
    }
    #expect(moving == [283, 283, 302])
  }

  @Test func aLoggersLongStepIsNoPause() throws {
    let points = ((0...40).map { $0 * 60 } + [9000]).map { Point($0) }
    #expect(try read(points).summary.movingSeconds == 2402)
  }

  @Test func aLongHoleCountsAsTimeAndMakesUpNoPower() throws {
    let points = (Array(0...100) + Array(1300...1400)).map { Point($0) }
    let activity = try read(points, session(timer: 1400))
    #expect((activity.summary.movingSeconds, activity.summary.poweredSeconds) == (1401, 206))
    #expect(activity.warnings.count == 1)
  }
}

@Suite struct PositionTests {
  @Test func wildPositionsAddNoDistance() throws {
    var random = SeededRandom(seed: 6)
    for _ in 0..<40 {
      var points = (0...200).map { Point($0, hasDistance: false, hasPosition: true) }
      for first in [random.int(1...80), random.int(100...190)] {
        let error = Double(random.int(2000...900_000))
        for index in first..<first + random.int(1...8) {
          points[index].position = north(error + 2000)
        }
      }
      let activity = try read(points)
      #expect(activity.covers(1600) && activity.warnings.count == 1)
    }
  }

  @Test func aStaleFirstFixIsLeftOut() throws {
    var points = (0...100).map { Point($0, hasDistance: false, hasPosition: true) }
    for index in 0..<5 { points[index].position = north(-30_000) }
    #expect(try read(points).covers(760))
  }

  @Test(arguments: [(40_000.0, 960.0), (3000, 3960)])
  func aTrainIsNotRiddenButAStretchWithNoFixIs(gapMetres: Double, total: Double) throws {
    var points = (0...121).map { Point($0, hasDistance: false, hasPosition: true) }
    for index in 61...121 {
      points[index].second += 1700
      points[index].position = north(Double(index - 1) * 8 + gapMetres)
    }
    #expect(try read(points).covers(total))
  }

  private func route(_ points: [(metres: Double, height: Double)]) throws -> [Track.Point] {
    let body = points.map {
      "<trkpt lat='\(north($0.metres).latitude)' lon='10'><ele>\($0.height)</ele></trkpt>"
    }
    return try Track(fileBytes: Array("<gpx>\(body.joined())</gpx>".utf8), name: "a").points
  }

  @Test func aRouteLosesALonePointFarOffItsLine() throws {
    var points = (0..<20).map { (metres: Double($0 * 20), height: 5.0) }
    points[7].metres = 90_000
    #expect(try route(points).count == 19)
    for index in 7..<20 { points[index].metres = 90_000 + Double(index * 20) }
    #expect(try route(points).count == 20)
  }

  @Test(
    arguments: [
      ([0, 0, 804, 805, 0, 807, 0], [nil, nil, 804, 805, nil, 807, nil]),
      ([2, 1, 0, 0, -1, 0, 2], [2, 1, 0, 0, -1, 0, 2]), ([0, 0], [0, 0]),
    ] as [([Double], [Double?])])
  func aHeightOfZeroBesideACliffIsUnknown(written: [Double], expected: [Double?]) throws {
    let line = try route(written.enumerated().map { (Double($0 * 20), $1) })
    var points = written.indices.map { Point($0) }
    for index in points.indices { points[index].height = written[index] }
    #expect(line.map(\.altitudeMetres) == expected)
    #expect(try read(points).samples.map(\.altitudeMetres) == expected)
  }
}

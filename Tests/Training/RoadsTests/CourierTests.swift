import Testing
import Training
import WatthouseBasics
import WatthouseRoads
import WatthouseTestSupport

@Suite struct CourierTests {
  @Test(arguments: [(1, 90.0), (2, 200), (3, 400)])
  func theSuggestedPowerIsJustEnoughForAnyone(seed: Int, ftp: Double) {
    var player = Player(town.city, seed: seed, jobs: 3, ftp: ftp)
    player.finish()
    #expect(player.course.isFinished && player.course.earnings.onTime == 3)
    #expect(player.course.json["streak"].int == 3)
    #expect(player.messages.last?.hasPrefix("Shift over") == true)
  }

  @Test(arguments: [90.0, 400])
  func anEasyRideIsLateForAnyone(ftp: Double) {
    var player = Player(town.city, seed: 4, jobs: 3, ftp: ftp)
    player.finish(effort: 0.7)
    #expect(player.course.earnings.onTime == 0)
    #expect(player.messages.count { $0.hasPrefix("Late") } == 3)
  }

  @Test func ridingHarderEarnsTips() {
    var (steady, keen) = (Player(town.city, seed: 5, jobs: 1), Player(town.city, seed: 5, jobs: 1))
    steady.finish()
    keen.finish(effort: 1.7)
    #expect(keen.course.earnings.score > steady.course.earnings.score)
  }

  @Test func aShiftEndsEvenIfNobodySteers() {
    var player = Player(town.city, seed: 6, jobs: 2)
    player.finish(steers: false)
    #expect(player.course.isFinished && player.course.earnings.score == 0)
  }

  /// Scores and ridden streets are stored, so neither the town nor a seed's jobs may change.
  @Test(arguments: [150.0, 300])
  func aSeedAlwaysGivesTheSameJobs(ftp: Double) {
    var player = Player(town.city, seed: 7, jobs: 1, ftp: ftp)
    var addresses: [String] = []
    while let address = player.course.json["leg"]["address"].string {
      if address != addresses.last { addresses.append(address) }
      player.rideASecond()
    }
    #expect(addresses == ["Bakery, 75 Chapel Road", "107 Harbour Parade", "36 Sprocket Way"])
    #expect(town.city.streetMetres.rounded() == 65_029)
  }

  @Test func resumesExactly() throws {
    var player = Player(town.city, seed: 8, jobs: 2)
    while !player.course.isFinished {
      for _ in 0..<97 { player.rideASecond() }
      let saved = try JSON.decode(
        CourseProgress.self, from: JSON.encode(player.course.progress).utf8)
      var resumed = Player(town.city, seed: 8, jobs: 2, progress: saved)
      resumed.speed = player.speed
      resumed.rideASecond()
      player.rideASecond()
      #expect(resumed.course.progress == player.course.progress)
    }
  }

  /// Progress as a journal holds it.
  private func saved(_ json: JSON) throws -> CourseProgress {
    try JSON.decode(CourseProgress.self, from: json.bytes)
  }

  @Test func nonsenseForProgressStartsAfresh() throws {
    let nonsense = try saved([
      "path": [1 << 40, -1], "offset_m": 1e300, "new_edges": "zzzzzzzzzzzz.?",
    ])
    let player = Player(town.city, seed: 1, jobs: 1, progress: nonsense)
    #expect(player.course.json == Player(town.city, seed: 1, jobs: 1).course.json)
  }

  @Test func aJunctionThatComesWithNoWarningIsPickedForTheRider() throws {
    var sketch = Sketch()
    sketch.street("South", [[0, -200], [0, 0]])
    sketch.street("Stub", [[0, 0], [-3, 0]])
    sketch.street("East", [[0, 0], [200, 0]])
    let city = try BuiltCity(sketch.map).city
    for seed in 1...4 {
      var player = Player(
        city, seed: seed, jobs: 1, progress: try saved(["path": [0], "offset_m": 150]))
      player.course.steer("left")
      player.course.ride(51)
      let turns = player.course.json["junction"]["turns"].elements
      #expect(
        player.course.street == "Stub" && turns.allSatisfy { $0["selected"] == $0["suggested"] })
    }
  }

  @Test func aLongWayIsNeverASprint() throws {
    var sketch = Sketch()
    sketch.street("South", [[0, -4000], [0, 0]])
    sketch.street("North", [[0, 0], [0, 4000]])
    let city = try BuiltCity(sketch.map).city
    let parcels = try [1, 3, 5].map {
      Player(city, seed: 1, jobs: 3, progress: try saved(["leg": $0])).course.json["leg"]["parcel"]
        .string
    }
    #expect(parcels == ["standard", "standard", "standard"])
  }

  /// Tangles of short, long, one-way and dead-end streets, which are worse than any real town.
  @Test(arguments: 1...25)
  func everyJobCanBeReachedOnAnyMap(seed: Int) throws {
    var random = SeededRandom(seed: UInt64(seed))
    var sketch = Sketch()
    let steps: [Double] = [0, 8, 30, 130, 145, 260]
    sketch.street("High Street", [[0, 0], [0, 130], [0, 260]])
    for index in 0..<40 {
      let (x, y) = (random.int(0...4), random.int(0...4))
      let ends = [
        [steps[x], steps[y]], [steps[x + random.int(0...1)], steps[y + random.int(0...1)]],
      ]
      sketch.street(
        "Street \(index)", random.int(0...1) == 0 ? ends : ends.reversed(),
        oneWay: random.int(0...2) == 0)
    }
    var player = Player(try BuiltCity(sketch.map).city, seed: seed, jobs: 2)
    player.finish()
    #expect(player.course.isFinished && player.course.earnings.onTime == 2)
  }
}

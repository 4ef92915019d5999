// Imports generated cities of up to 5 million nodes with their terrain, and plays a shift in each.
//
//     bench-streets                  the benchmark
//     bench-streets play FILE...     plays 100 shifts in the built-in town and in each extract, with
//                                    hills if an HGT file follows it
//     bench-streets write NODES FILE only writes a generated extract

import Glibc
import Training
import WatthouseMapFiles
import WatthouseRoadService
import WatthouseRoads
import WatthouseStore
import WatthouseSystemCalls

/// Rides a shift hands off at the suggested power, taking the job of this index each time. Returns
/// the seconds ridden.
func play(_ course: inout CourierCourse, taking job: Int = 1) -> Int {
  var (speed, seconds) = (Speed(metresPerSecond: 0), 0)
  while !course.isFinished {
    _ = course.json  // What a screen is sent counts towards the time.
    course.steer("job:\(job)")
    for _ in 0..<4 {
      let power = course.suggestedPower ?? Power(watts: 0)
      speed = RoadPhysics().speed(
        after: .milliseconds(250), from: speed, at: power, on: course.rollingGrade)
      course.observe(CourseInput(watts: power.watts))
      _ = course.advance(by: Distance(metres: speed.metresPerSecond / 4), over: .milliseconds(250))
    }
    seconds += 1
  }
  return seconds
}

func playShifts(in city: City) throws -> Bool {
  var (onTime, score) = (0, 0)
  var minutes: [Int] = []
  for seed in 1...100 {
    var course = try CourierCourse(
      city: city, seed: seed, jobs: 6, ftp: Power(watts: Double(100 + 3 * seed)),
      mass: Mass(kilograms: 75))
    minutes.append(play(&course, taking: seed % 3) / 60)
    onTime += course.earnings.onTime
    score += course.earnings.score
  }
  minutes.sort()
  print(
    "\(city.name), \((city.streetMetres / 1000).text(places: 1)) km: \(onTime) of 600 jobs on time, "
      + "\(score / 100) coins and \(minutes[0]) to \(minutes[99]) min a shift (median \(minutes[50]))"
  )
  return onTime == 600
}

/// The finest kind of square, with hills of 100 m that lie about 3 km apart.
func writeTerrain(to path: String) throws {
  let waves = (0...3600).map { sin(Double($0) / 16) }
  var bytes: [UInt8] = []
  for row in waves {
    for column in waves {
      let height = Int(500 + 50 * row * column)
      bytes += [UInt8(height >> 8), UInt8(height & 0xFF)]
    }
  }
  try Files.write(bytes, to: path)
}

func peakMegabytes() -> Double {
  var usage = rusage()
  getrusage(RUSAGE_SELF.rawValue, &usage)
  return Double(usage.ru_maxrss) * 1024 / 1e6
}

/// The sizes rise, so the process's peak memory is that of the latest import.
func benchmark() async throws -> Bool {
  let folder = "\(environmentVariable("TMPDIR") ?? "/tmp")/bench-streets-\(getpid())"
  defer { Files.remove(folder) }
  let library = RoadLibrary(try Store(folder: folder))
  try writeTerrain(to: "\(folder)/N48E011.hgt")
  var secondsPerNode: [Double] = []
  print("| Nodes | Import, s | Peak memory, MB | A second of a shift, µs |\n|---|---|---|---|")
  for extract in [625_000, 1_250_000, 2_500_000, 5_000_000].map(GridExtract.init) {
    try extract.write(to: "\(folder)/grid.osm.pbf")
    var start = ContinuousClock.now
    let id = try await library.addCity(path: "\(folder)/grid.osm.pbf", name: "grid").id
    try await library.addTerrain(toCity: id, files: [("\(folder)/N48E011.hgt", "N48E011.hgt")])
    let importing = start.duration(to: .now).inSeconds
    let made = try await library.makeCourse(
      choice: .city(id: id, seed: 1, jobs: 20), athleteId: 1,
      setup: RideSetup(ftp: Power(watts: 200)))
    guard var course = made as? CourierCourse else { return false }
    start = .now
    let ridden = Double(play(&course))
    let riding = start.duration(to: .now).inSeconds / ridden * 1e6
    print(
      "| \(extract.nodes) | \(importing.text(places: 2)) | \(Int(peakMegabytes())) | \(Int(riding)) |"
    )
    secondsPerNode.append(importing / Double(extract.nodes))
  }
  return peakMegabytes() <= 500 && secondsPerNode[3] <= secondsPerNode[0] * 1.5
}

let arguments = Array(CommandLine.arguments.dropFirst())
var isMet = true
switch (arguments.first, arguments.dropFirst().first.flatMap { Int($0) }) {
case ("play", _):
  var cities = [try Town.build().city]
  for path in arguments.dropFirst() {
    if path.contains(".hgt") {
      try cities[cities.count - 1].addHills(from: Terrain(path: path, name: path))
    } else {
      cities.append(try BuiltCity(StreetMap(path: path, name: path)).city)
    }
  }
  isMet = try !cities.map(playShifts).contains(false)
case ("write", let nodes?) where arguments.count == 3:
  try GridExtract(nodes: nodes).write(to: arguments[2])
default: isMet = try await benchmark()
}
if !isMet { print("The goal was missed.") }
exit(isMet ? 0 : 1)

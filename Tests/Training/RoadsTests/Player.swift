import Training
import WatthouseBasics
import WatthouseRoads

let town = try! Town.build()

/// Plays as a person would: it sees only the status, and rides at a share of its FTP.
struct Player {
  var course: CourierCourse
  let ftp: Double
  var speed = Speed(metresPerSecond: 0)
  var seconds = 0
  var messages: [String] = []

  init(_ city: City, seed: Int, jobs: Int, ftp: Double = 200, progress: CourseProgress = .init()) {
    self.ftp = ftp
    course = CourierCourse(
      city: city, shift: Shift(city: city, seed: seed, jobs: jobs), ftp: Power(watts: ftp),
      mass: Mass(kilograms: 75), progress: progress)
  }

  /// With no effort given, it rides at the suggested power.
  mutating func rideASecond(steers: Bool = true, effort: Double? = nil) {
    let status = course.json
    let turn = status["junction"]["turns"].elements.first { $0["suggested"].bool == true }
    if steers, let id = turn?["id"].string { course.steer(id) }
    let power = Power(watts: effort.map { $0 * ftp } ?? status["leg"]["suggested_w"].double ?? 0)
    for _ in 0..<4 {
      speed = RoadPhysics().speed(
        after: .milliseconds(250), from: speed, at: power, on: course.grade)
      messages += course.advance(
        by: Distance(metres: speed.metresPerSecond / 4), over: .milliseconds(250))
    }
    seconds += 1
  }

  mutating func finish(steers: Bool = true, effort: Double? = nil) {
    while !course.isFinished, seconds < 7200 { rideASecond(steers: steers, effort: effort) }
  }
}

/// Draws a map in metres east and north.
struct Sketch {
  var map = StreetMap(name: "Sketch")
  private var nodes: [[Double]: Int32] = [:]

  mutating func nodes(_ points: [[Double]]) -> [Int32] {
    points.map { point in
      if nodes[point] == nil {
        nodes[point] = Int32(map.nodes.count)
        let position = Position(
          latitude: point[1] / metresPerDegree, longitude: point[0] / metresPerDegree)
        map.nodes.append(StreetMap.Node(position))
      }
      return nodes[point]!
    }
  }

  mutating func street(
    _ name: String, _ points: [[Double]], oneWay: Bool = false, roundabout: Bool = false,
    layer: Layer = .street
  ) {
    let street = StreetMap.Street(
      name: map.texts.add(name), layer: layer, isOneWay: oneWay, isRoundabout: roundabout)
    let nodes = nodes(points)
    map.add(street, through: nodes)
  }

  mutating func shape(_ layer: Layer, _ points: [[Double]]) {
    let nodes = nodes(points)
    map.add(StreetMap.Shape(layer), through: nodes)
  }

  /// Roams from the start of the first street.
  func roam(ridden: Set<Int> = []) throws -> RoamingCourse {
    Self.roam(try BuiltCity(map).city, ridden: ridden)
  }

  static func roam(_ city: City, ridden: Set<Int> = []) -> RoamingCourse {
    var start = CourseProgress()
    (start.path, start.offsetM) = ([0], 0)
    return RoamingCourse(city: city, seed: 1, ridden: ridden, progress: start)
  }
}

extension Course {
  var street: String? { json["street"].string }
  var turns: [String] { json["junction"]["turns"].elements.compactMap { $0["street"].string } }

  mutating func ride(_ metres: Double) {
    _ = advance(by: Distance(metres: metres), over: .seconds(1))
  }
}

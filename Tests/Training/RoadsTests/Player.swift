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

  init(
    _ city: City = town.city, seed: Int, jobs: Int, ftp: Double = 200,
    options: CityOptions = .init(),
    ridden: Set<Int> = [], progress: CourseProgress = .init()
  ) throws {
    self.ftp = ftp
    course = try CourierCourse(
      city: city, seed: seed, jobs: jobs, options: options, ftp: Power(watts: ftp),
      mass: Mass(kilograms: 75), ridden: ridden, progress: progress)
  }

  /// With no effort given, it rides at the suggested power.
  mutating func rideASecond(effort: Double? = nil) {
    for _ in 0..<4 {
      let power = Power(watts: effort.map { $0 * ftp } ?? course.suggestedPower?.watts ?? 0)
      speed = RoadPhysics().speed(
        after: .milliseconds(250), from: speed, at: power, on: course.rollingGrade)
      course.observe(CourseInput(watts: power.watts))
      messages += course.advance(
        by: Distance(metres: speed.metresPerSecond / 4), over: .milliseconds(250))
    }
    seconds += 1
  }

  mutating func finish(taking job: Int = 1, effort: Double? = nil) {
    while !course.isFinished, seconds < 7200 {
      course.steer("job:\(job)")
      rideASecond(effort: effort)
    }
  }

  /// A shift of one job, with a parcel of this kind just picked up.
  static func carrying(_ kind: String, ridden: Set<Int> = []) throws -> Player {
    for seed in 1... {
      var player = try Player(seed: seed, jobs: 1, ridden: ridden)
      let offer = player.course.json["offers"].elements.first { $0["kind"].string == kind }
      guard let id = offer?["id"].string else { continue }
      player.course.steer(id)
      while player.course.suggestedPower?.watts == 110 { player.rideASecond() }
      return player
    }
    fatalError("The seeds have no end")
  }

  /// The parts of the last delivery's pay, by their labels.
  var pay: [String: Int] {
    let parts = course.json["events"].elements.flatMap { $0["parts"].elements }
    return Dictionary(parts.map { ($0["label"].string ?? "", $0["coins"].int ?? 0) }) { $1 }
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

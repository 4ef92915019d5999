import BLECore
import FitnessProfiles
import Glibc
import Training
import WatthouseBasics
import WatthouseFileReaders
import WatthouseSystemCalls
import WatthouseTrainingFiles

/// Times reading a six-hour FIT ride and decoding an FTMS packet, beside the fastest peers found.
///
/// `Benchmarks/decoding_peers.py` times the peers, with the interpreter that `PYTHON` names.
@main enum DecodingBenchmark {
  static let records = 6 * 3600
  /// Indoor bike data with speed, cadence, 200 W and heart rate.
  static let packet: [UInt8] = [0x44, 0x02, 0xB8, 0x0B, 0xB4, 0x00, 0xC8, 0x00, 0x8C]

  // On the main actor, each closure would check its executor inside the timed loops.
  static func main() throws { try compare() }

  static func compare() throws {
    let path = ".build/bench-decoding.fit"
    try Files.write(RideFormat.fit.write(longRide), to: path)
    // The packets differ, so that the compiler can't decode just one.
    let packets = (0...UInt8.max).map { Array(packet.dropLast()) + [$0] }
    let repeats = 400

    // Each round times both sides, so that a machine whose speed wanders slows them alike.
    let rounds = try (0..<21).map { _ in
      let reading = try seconds {
        let file = try TrainingFile(bytes: Files.read(path), name: path)
        guard case .activities(let rides) = file.content else { return false }
        return rides[0].samples.count == records
      }
      let peers = try peerSeconds(arguments: "\(path) \(records) \(packet.hex)")
      let decoding = try seconds {
        try (0..<repeats).allSatisfy { _ in
          try packets.allSatisfy { try decode($0).powerWatts == 200 }
        }
      }
      let own: JSON = ["reading": reading, "decoding": decoding / Double(packets.count * repeats)]
      return peers.merging(own)
    }
    func median(_ figure: (JSON) -> Double) -> Double { rounds.map(figure).sorted()[10] }

    Console.print("Work\tWatthouse, µs\tPeer\tPeer, µs\tRatio\tGoal")
    let rows: [(work: String, own: String, peer: String, goal: Double)] = [
      ("A long FIT ride, in process", "reading", "fitfast", 2),
      ("inspect on it, whole process", "inspect", "gpsbabel", 3),
      ("An FTMS packet", "decoding", "pycycling", 50),
    ]
    var isMet = true
    for (work, own, peer, goal) in rows {
      func micros(_ key: String, in round: JSON) -> Double { (round[key].double ?? .nan) * 1e6 }
      let (ours, theirs) = (median { micros(own, in: $0) }, median { micros(peer, in: $0) })
      let ratio = median { micros(peer, in: $0) / micros(own, in: $0) }
      let places = ours < 100 ? 3 : 0
      let cells = [
        ours.text(places: places), peer, theirs.text(places: places), ratio.text(places: 1),
      ]
      Console.print(([work] + cells + [goal.text(places: 0)]).joined(separator: "\t"))
      isMet = isMet && ratio >= goal
    }
    Files.remove(path)
    exit(isMet ? 0 : 1)
  }

  @inline(never) static func decode(_ bytes: [UInt8]) throws -> IndoorBikeData {
    try IndoorBikeData(bytes: bytes)
  }

  static var longRide: Activity {
    let samples = (0..<records).map { second in
      let (time, wave) = (Double(second), sin(Double(second) / 300))
      var sample = Sample(second: second)
      (sample.watts, sample.heartRateBpm, sample.cadenceRpm) = (
        200 + 80 * wave, 140 + 20 * wave, 88
      )
      (sample.metresPerSecond, sample.distanceMetres) = (8, 8 * time)
      (sample.altitudeMetres, sample.gradePercent) = (500 + 100 * wave, 4 * wave)
      sample.position = Position(latitude: 46 + time / 14_000, longitude: 10 + wave / 100)
      return sample
    }
    return Activity(start: 1_704_110_400, setting: .outdoor, samples: samples)
  }

  /// The CPU time of work that returns whether its result is right, on its second run.
  static func seconds(_ work: () throws -> Bool) rethrows -> Double {
    _ = try work()
    let start = clock()
    let isRight = try work()
    precondition(isRight, "The input was misread")
    return Double(clock() - start) / 1e6
  }

  static func peerSeconds(arguments: String) throws -> JSON {
    let command = "\"${PYTHON:-python3}\" Benchmarks/decoding_peers.py \(arguments)"
    guard let pipe = popen(command, "r") else { throw SystemError("cannot run \(command)") }
    var output = [UInt8](repeating: 0, count: 1000)
    let count = Int(fread(&output, 1, 1000, pipe))
    guard pclose(pipe) == 0 else { exit(1) }
    return try JSON(parsing: output[..<count])
  }
}

import BLECore

// The characteristics of a board that plays plans. A board of the first release lacks all four.

extension Characteristic<UInt8> {
  package static var reflexTargetCount: Self { Self("1a120005-35e0-4186-b23f-3d791b2886e0", .read) }
}

extension Characteristic<PlanCommand> {
  /// Writing it starts the drill.
  package static var reflexPlan: Self { Self("1a120006-35e0-4186-b23f-3d791b2886e0", .write) }
}

extension Characteristic<ReportPacket> {
  package static var reflexReport: Self { Self("1a120007-35e0-4186-b23f-3d791b2886e0", .notify) }
}

extension Characteristic<UInt16> {
  /// Asks for a batch of the latest drill's reports again, from this number on.
  package static var reflexRepeat: Self { Self("1a120008-35e0-4186-b23f-3d791b2886e0", .write) }
}

/// A plan that is fitted to the board and is no sequence, with the seed of this turn.
package struct PlanCommand: Hashable, Sendable {
  let plan: DrillPlan
  let seed: UInt32
}

extension PlanCommand: DataConvertible {
  package init(from reader: inout ByteReader) throws(PacketError) {
    let code = Int(try reader.read("kind") as UInt8)
    seed = try reader.read("seed")
    let mask: UInt16 = try reader.read("targets")
    var settings: [DrillPlan.Setting: Int] = [:]
    for setting in DrillPlan.Setting.allCases {
      settings[setting] = Int(try reader.read(setting.facts.key) as UInt16)
    }
    var combinations: [[Int]] = []
    while reader.remaining > 0 {
      let length = Int(try reader.read("combination's length") as UInt8)
      combinations.append(try reader.readBytes(length, "combination").map { Int($0) })
    }
    let targets = Drill.targetNumbers.filter { mask >> $0 & 1 == 1 }
    guard let kind = DrillPlan.Kind.allCases.dropFirst(code).first,
      let plan = try? DrillPlan(kind, settings, targets: targets, combinations: combinations),
      !plan.usesWholeBoard
    else { throw .invalid(field: "plan", offset: 0) }
    self.plan = plan
  }

  package func encode(to writer: inout ByteWriter) {
    writer.write(UInt8(DrillPlan.Kind.allCases.prefix { $0 != plan.kind }.count))
    writer.write(seed)
    writer.write(plan.targets.reduce(0 as UInt16) { $0 | 1 << $1 })
    for setting in DrillPlan.Setting.allCases { writer.write(UInt16(plan[setting] ?? 0)) }
    for combination in plan.combinations {
      writer.write(bytes: ([combination.count] + combination).map { UInt8($0) })
    }
  }
}

/// A report on its way to the coach.
package struct ReportPacket: Hashable, Sendable {
  /// How many reports the board sends again when it is asked.
  static let batch = 100

  /// The low half of the drill's seed, by which a coach knows its own drill. A sequence has 0.
  let tag: UInt16
  /// Counts the drill's reports, from 0.
  let number: Int
  let report: DrillReport
}

extension ReportPacket: DataConvertible {
  package init(from reader: inout ByteReader) throws(PacketError) {
    tag = try reader.read("tag")
    number = Int(try reader.read("number") as UInt16)
    let code: UInt8 = try reader.read("type")
    let detail = Int(try reader.read("round or target") as UInt8)
    switch code {
    case 0:
      var response = try StepResponse(from: &reader)
      response.round = detail
      report = .step(response)
    case 1: report = .falseStart(target: detail)
    case 2: report = .round(detail)
    case 3: report = .rest(afterRound: detail)
    case 4: report = .end
    default: throw .invalid(field: "type", offset: 4)
    }
  }

  package func encode(to writer: inout ByteWriter) {
    let (code, detail) =
      switch report {
      case .step(let response): (0, response.round)
      case .falseStart(let target): (1, target)
      case .round(let round): (2, round)
      case .rest(let round): (3, round)
      case .end: (4, 0)
      }
    writer.write(tag)
    writer.write(UInt16(clamping: number))
    writer.write(bytes: [UInt8(code), UInt8(clamping: detail)])
    if case .step(let response) = report { response.encode(to: &writer) }
  }
}

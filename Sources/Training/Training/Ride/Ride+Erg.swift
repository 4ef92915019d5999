import FitnessUnits
import WatthouseBasics

/// What a ride keeps of an erg.
struct ErgState: Hashable, Codable, Sendable {
  var log = ErgLog()
  var tracker = MonitorTracker()
  var link = MonitorLink.none
  /// The part of the tracker's distance that the ride has moved by.
  var movedMetres = 0.0
  var kilocalories = 0.0
  /// The machine's own count when it was last seen. It restarts with each interval.
  var machineKilocalories: Double?
  /// The part of the energy that the ride's steps have had.
  var spentKilocalories = 0.0
}

extension Ride {
  var keepsErgRecord: Bool { discipline.paceMetres != nil && setup.followsMonitor == true }

  /// Whether the distance is a Concept2 monitor's, through its drop-outs too.
  var hasMonitor: Bool {
    guard keepsErgRecord, erg.tracker.hasHeard else { return false }
    guard let machine = sources.source(of: .speed), machine.isMachine else { return true }
    return machine.readings.monitor != nil || machine.id == monitorId
  }

  /// Whether the splits are the monitor's. With a workout that it does not have, they are the ride's.
  var hasMonitorSplits: Bool { hasMonitor && (isInStep || progress == nil) }

  var hasIntervals: Bool {
    guard let progress, !hasMonitorSplits else { return erg.tracker.hasIntervals }
    return progress.step != nil && progress.entries.count { !$0.step.isErgRest } > 1
  }

  var isErgResting: Bool {
    hasMonitorSplits ? erg.tracker.isResting : progress?.step?.isErgRest == true
  }

  /// `nil` unless work has been done on an erg.
  package var ergRecord: ErgRecord? {
    guard keepsErgRecord else { return nil }
    var log = erg.log
    log.close(isInterval: hasIntervals)
    guard !log.splits.isEmpty else { return nil }
    var record = ErgRecord(
      discipline, source: hasMonitorSplits ? .monitor : .ride, splits: log.splits)
    let missing = (totals.metres ?? 0) - record.metres
    if missing > 20 { record.otherMetres = missing.rounded() }
    record.pausedPieces = log.pausedPieces.isEmpty ? nil : log.pausedPieces
    record.kilocalories = erg.kilocalories.rounded()
    return record
  }

  /// With a power that follows from the pace, where the machine sends none.
  func completed(_ readings: Readings, from id: String) -> Readings {
    guard setup.followsMonitor == true, let machine = sources.discipline(ofDevice: id),
      machine.paceMetres != nil,
      readings.power == nil || readings.monitor?.hasStrokePower == false
    else { return readings }
    let pace = readings.pacePer500Metres?.inSeconds
    guard let speed = readings.speed ?? pace.map({ Speed(metresPerSecond: 500 / $0) }) else {
      return readings
    }
    var readings = readings
    readings.power = machine.monitorPower(at: speed)
    return readings
  }

  mutating func takeErg(_ readings: Readings, from id: String, afterDropOut: Bool) {
    guard keepsErgRecord, sources.discipline(ofDevice: id)?.paceMetres != nil else { return }
    if readings.monitor?.isSkiErg == true, discipline != .skiErg { describe(id, as: .skiErg) }
    guard state != .waiting || totals.seconds > 0 else { return }
    let isFirst = erg.machineKilocalories == nil
    if let count = readings.energyKilocalories {
      // A count that began with the ride's first strokes is all the ride's.
      let isFresh = readings.monitor.map { $0.seconds < 5 } == true && count < 3
      let before = isFirst ? (isFresh ? 0 : count) : erg.machineKilocalories ?? 0
      if !isProgramming { erg.kilocalories += count < before ? count : count - before }
      erg.machineKilocalories = count
    }
    guard let monitor = readings.monitor else { return }
    packetsSinceDropOut = afterDropOut ? 0 : packetsSinceDropOut + 1
    monitorId = id
    var log = erg.log
    log.second = open?.second ?? nextSecond
    erg.tracker.take(monitor, afterDropOut: afterDropOut, into: &log)
    if hasMonitorSplits {
      if log.splits.count != erg.log.splits.count { totals.isLapDue = true }
      erg.log = log
    }
    follow(monitor)
  }

  /// The distance that the monitor has counted since this was last asked.
  mutating func takeMonitorMetres() -> Double {
    defer { erg.movedMetres = erg.tracker.metres }
    return erg.tracker.metres - erg.movedMetres
  }

  /// The energy spent in the step that ends now.
  mutating func takeKilocalories(_ measured: Measurements) -> Double {
    let power = Power(watts: measured.watts ?? 0)
    let estimate =
      power.watts > 0 ? discipline.kilocaloriesPerSecond(at: power) * Self.stepSeconds : 0
    guard keepsErgRecord else { return estimate }
    if erg.machineKilocalories == nil { erg.kilocalories += estimate }
    defer { erg.spentKilocalories = erg.kilocalories }
    return erg.kilocalories - erg.spentKilocalories
  }

  /// Adds the step that ends now to the splits, before the workout moves on.
  mutating func logErg(_ measured: Measurements, metres: Double, kilocalories: Double) {
    guard keepsErgRecord else { return }
    erg.log.second = open?.second ?? nextSecond
    if isErgResting {
      // The tracker keeps the distance of a monitor's rest.
      return erg.log.rest(seconds: Self.stepSeconds, metres: hasMonitorSplits ? 0 : metres)
    }
    guard !hasMonitorSplits || erg.tracker.isWorking else { return }
    erg.log.observe(
      rate: measured.rpm, bpm: measured.bpm, drag: sources.monitor?.readings.dragFactor,
      kilocalories: kilocalories, seconds: Self.stepSeconds)
    guard !hasMonitorSplits else { return }
    erg.log.work(seconds: Self.stepSeconds, metres: metres)
    guard let length = ownSplitLength,
      erg.log.open.metres >= length.metres ?? .infinity
        || erg.log.open.seconds >= (length.seconds ?? .infinity) - 0.001
    else { return }
    erg.log.cut(at: length, speed: motion.speed?.metresPerSecond ?? 0, isInterval: hasIntervals)
    totals.isLapDue = true
  }

  /// Ends the ride's own split with its step. What the step ran over by is not work of its own.
  mutating func ergStepEnded(wasInterval: Bool) {
    guard keepsErgRecord, !hasMonitorSplits else { return }
    if erg.log.open.seconds >= 2 { erg.log.close(isInterval: wasInterval) }
    erg.log.open = ErgLog.Open()
    guard let mark = progress?.mark, progress?.step != nil else { return erg.log.beginPiece() }
    let speed = max(0.5, motion.speed?.metresPerSecond ?? 0)
    if !isErgResting {
      erg.log.work(seconds: mark.seconds + mark.metres / speed, metres: mark.metres)
    }
  }

  /// Where the open split ends, when the ride works its splits out.
  private var ownSplitLength: ErgLength? {
    let usual = discipline.paceMetres.map(ErgLength.metres)
    guard let step = progress?.step else { return usual }
    guard !hasIntervals else { return ErgLength(step) }
    let done = erg.log.pieceSplits
    return switch (ErgLength(step), ErgLength(step)?.split) {
    case (.metres(let whole), .metres(let split)):
      .metres(min(split, max(1, whole - done.sum(\.metres))))
    case (.seconds(let whole), .seconds(let split)):
      .seconds(min(split, max(1, whole - done.sum(\.seconds))))
    default: usual
    }
  }
}

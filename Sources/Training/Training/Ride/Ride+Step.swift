extension Ride {
  /// Rides the quarter of a second that ends now.
  mutating func step() {
    let measured = sources.measurements
    if open == nil {
      totals.beginSecond()
      noteRoundOfLap()
      open = OpenSecond(second: (now - (origin ?? now)) / 1000, lap: totals.lap)
    }
    let target = targetWatts(after: Self.stepSeconds / 2)
    open?.add(measured, direct: sources.directValues, targetWatts: target)
    if lockedSport == nil, sources.hasMachine { lockedSport = sport }
    recentWatts = measured.watts.map { recentWatts.suffix(11) + [$0] } ?? []
    if measured.isPowerEstimated { totals.isPowerEstimated = true }

    let metres = move(measured)
    let kilocalories = takeKilocalories(measured)
    logErg(measured, metres: metres, kilocalories: kilocalories)
    if isInStep {
      finishWithMonitor()
    } else {
      changeWorkout {
        $0.advance(seconds: Self.stepSeconds, metres: metres, kilocalories: kilocalories)
      }
    }
    if open?.steps == 1000 / Self.stepMilliseconds { closeSecond() }

    if isOver { return end() }
    if state == .riding, hasStopped(measured) {
      state = .autoPaused
      if course == nil { motion.halt() }
    }
    steerTrainer(seconds: Self.stepSeconds)
  }

  /// The road that is still being ridden.
  var road: (any Course)? { course?.isFinished == false ? course : nil }

  /// Where there is both a workout and a route, the workout decides.
  var isOver: Bool {
    if let lastSecond, totals.seconds >= lastSecond { return true }
    return !options.carryOn && (progress.map { $0.step == nil } ?? course?.isFinished ?? false)
  }

  private mutating func move(_ measured: Measurements) -> Double {
    let metres: Double?
    switch discipline.distanceSource {
    case .monitor:
      let monitor = sources.source(of: .speed) ?? sources.source(of: .cadence)
      let rowed = motion.row(measured, monitor: monitor?.readings, for: Self.stepSeconds)
      metres = hasMonitor ? takeMonitorMetres() : rowed
    case .road:
      metres = motion.ride(
        measured, on: road?.rollingGrade ?? Grade(percent: 0), for: Self.stepSeconds)
    }
    if let metres { totals.metres = (totals.metres ?? 0) + metres }
    if road != nil {
      let time = Duration.milliseconds(Self.stepMilliseconds)
      let outlook = progress.map {
        WorkoutOutlook(progress: $0, ftp: setup.ftp, intensity: intensity)
      }
      course?.observe(CourseInput(watts: measured.watts, workout: outlook))
      show(course?.advance(by: Distance(metres: metres ?? 0), over: time) ?? [])
    }
    return metres ?? 0
  }

  /// Makes a change that may move the workout to another step, and shows the cues that it returns.
  mutating func changeWorkout(_ change: (inout WorkoutProgress) -> [String]) {
    guard var progress, let before = progress.step else { return }
    let wasInterval = keepsErgRecord && hasIntervals
    self.progress = nil  // Keeps the steps uniquely referenced, so that a change copies nothing.
    let index = progress.mark.index
    var cues = change(&progress)
    if progress.mark.index != index {
      totals.isLapDue = true
      if before.role == .rampTest, progress.step?.role != .rampTest {
        rampTest.result.isOver = true
        let found = estimatedFTP.map { "Your FTP is about \($0.watts.text(places: 0)) W." }
        cues.append("The test is over. " + (found ?? "It was too short to tell your FTP."))
      }
      if progress.step == nil { carryOn(after: before) }
    }
    self.progress = progress
    if progress.mark.index != index { ergStepEnded(wasInterval: wasInterval) }
    show(cues)
  }

  /// After the workout, the trainer keeps an easy last step's power, or goes back to the road.
  private mutating func carryOn(after last: Workout.Step) {
    guard settings.mode == .erg else { return }
    if course == nil, let power = last.target?.power(at: 1, ftp: setup.ftp) {
      settings.watts = min(settings.watts, (power.watts * intensity).rounded())
    } else {
      settings.mode = .slope
    }
  }

  mutating func closeSecond() {
    guard var sample = open?.finished else { return }
    open = nil
    // The bike coasts through a drop-out, but only on a road is that speed a fact.
    if sample.watts != nil || sources.measurements.speed != nil || course != nil {
      sample.metresPerSecond = motion.speed?.metresPerSecond.rounded(places: 3)
    }
    sample.distanceMetres = totals.metres?.rounded(places: 2)
    sample.position = course?.position
    sample.altitudeMetres = course?.altitudeMetres
    sample.gradePercent = road?.grade.percent.rounded(places: 2)
    swap(&sample.rrMilliseconds, &beats)
    totals.add(sample)
    countHeartRate(of: sample)
    if let watts = sample.watts {
      lastHalfMinute = lastHalfMinute.suffix(29) + [watts]
      totals.addWeighted(Series(values: lastHalfMinute).weightedMean)
    }
    nextSecond = sample.second + 1
    effects.append(.sample(sample))

    guard progress?.step?.role == .rampTest, rampTest.hasGivenUp(after: sample) else { return }
    changeWorkout { progress in
      progress.skipRampTest()
      return []
    }
  }

  /// Whether to pause of its own accord.
  private mutating func hasStopped(_ measured: Measurements) -> Bool {
    guard setup.strap == nil else { return hasLostStrap(measured) }
    let isMoving = measured.isMoving
    if isMoving == true { hasMoved = true }
    stillSeconds = isMoving == false ? stillSeconds + Self.stepSeconds : 0
    silentSeconds = isMoving == nil && hasMoved ? silentSeconds + Self.stepSeconds : 0
    guard options.autoPause, progress?.isResting != true, !isMonitorTiming else { return false }
    if silentSeconds >= SpiralRelease.longestSilenceSeconds { return true }
    let step = progress?.step
    let isCoasting = road != nil && step?.target == nil && motion.speed?.magnitude ?? 0 > 1
    return stillSeconds >= discipline.secondsToPause && !isCoasting && step?.role != .rampTest
  }
}

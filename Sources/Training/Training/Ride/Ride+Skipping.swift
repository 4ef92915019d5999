/// Where a workout stood before the rider skipped ahead.
struct SkippedPlace: Sendable {
  let mark: WorkoutProgress.Mark
  let riddenSeconds: Double
}

extension Ride {
  private static let secondsToUndoSkip = 15.0

  var canUndoSkip: Bool {
    guard let last = skippedPlaces.last, progress?.step != nil else { return false }
    return riddenSeconds - last.riddenSeconds <= Self.secondsToUndoSkip
  }

  /// Goes on to the next step or, with `endsTest`, past all that is left of a ramp test.
  mutating func skip(endsTest: Bool = false) {
    guard let before = progress, let step = before.step, !endsTest || step.role == .rampTest else {
      return
    }
    let place = SkippedPlace(mark: before.mark, riddenSeconds: riddenSeconds)
    skippedPlaces = skippedPlaces.suffix(4) + [place]
    changeWorkout { progress in
      if endsTest { progress.skipRampTest() } else { progress.skip() }
      return []
    }
  }

  /// Goes back to the step that was last skipped, with as much of it left as there was then.
  mutating func undoSkip() {
    guard canUndoSkip, let place = skippedPlaces.popLast() else { return }
    let secondsAway = riddenSeconds - place.riddenSeconds
    progress?.goBack(to: place.mark, seconds: secondsAway)
    totals.isLapDue = true
    if progress?.step?.role == .rampTest { (rampTest.result.isOver, cue) = (false, nil) }
  }

  private var riddenSeconds: Double {
    Double(totals.seconds) + Double(open?.steps ?? 0) * Self.stepSeconds
  }
}

import Training
import WatthouseBasics

/// A ride as the terminal tells it, and what its keys do.
extension RideStatus {
  var notices: [String] {
    let verb = byHeartRate?.isAlone == true ? "Put your strap on" : discipline.verb
    let waits: [RideState: String] = [
      .waiting: "\(verb) to start.", .paused: "Paused. Space resumes.",
      .autoPaused: "Paused. \(verb) to go on.",
    ]
    let notices = [
      erg?.monitor == .programming ? nil : waits[state], erg?.notice, cue,
      isLoadReleased ? "The load has let go. Spin up, and it returns." : nil,
      control.isSteeringStopped
        ? "The power does not answer the brake, so the load is light. Press m to set it by hand."
        : nil,
    ]
    return notices.compactMap { $0 }
  }

  var figureLines: [String] {
    (erg?.figures(of: self) ?? [presentFigures, totalFigures]).map {
      $0.compactMap { $0 }.joined(separator: "    ")
    }
  }

  func command(for key: String) -> RideCommand? {
    switch key {
    case " ": return state == .riding ? .pause : .resume
    case "n": return .skip
    case "l": return .lap
    case "q": return .stop
    case "m":
      let next = control.modes.drop { $0 != control.dials.mode }.dropFirst().first
      return (next ?? control.modes.first).map(RideCommand.mode)
    case "\u{1B}[A", "+": return changeEffort(by: 1)
    case "\u{1B}[B", "-": return changeEffort(by: -1)
    default: return nil
    }
  }

  private func changeEffort(by sign: Double) -> RideCommand {
    switch control.acting {
    case .slope: .change(.gear, by: sign)
    case .resistance: .change(.resistance, by: 2 * sign)
    case .heartRate: .change(.heartRate, by: sign)
    case .erg, .guided:
      workout == nil ? .change(.power, by: 5 * sign) : .change(.intensity, by: sign)
    }
  }

  private var presentFigures: [String?] {
    if let byHeartRate {
      let band = target?.bpmBand.map {
        "target \($0.lowerBound.text(places: 0))-" + figure($0.upperBound, "bpm")
      }
      return [
        figure(heartRate?.beatsPerMinute, "bpm"), byHeartRate.zone.map { "zone \($0 + 1)" }, band,
        figure(byHeartRate.kilocalories, "kcal"), "load " + byHeartRate.load.text(places: 0),
      ]
    }
    let goal = targetPower.map { " / " + figure($0.watts, "W") } ?? ""
    return [
      figure(power?.watts, "W") + goal, figure(cadence?.perMinute, discipline.rate.unit),
      figure(heartRate?.beatsPerMinute, "bpm"),
      figure(speed.map { $0.metresPerSecond * 3.6 }, "km/h", places: 1),
      grade.map { figure($0.percent, "%", places: 1) },
    ]
  }

  private var totalFigures: [String?] {
    let left =
      workout?.stepRemainingSeconds.map { shortClock($0.rounded(.up)) }
      ?? workout?.stepRemainingMetres.map { figure($0.rounded(.up), "m") }
    let place = workout.flatMap { workout in
      left.map { "step \(workout.stepIndex + 1) of \(workout.stepCount), \($0) left" }
    }
    if byHeartRate != nil { return [shortClock(elapsed.inSeconds), place] }
    let setting =
      switch control.acting {
      case .slope: "gear " + control.dials.gear.text(places: 0)
      case .resistance: "resistance " + figure(control.dials.resistancePercent, "%")
      case .heartRate: "holding " + figure(target?.bpm, "bpm")
      case .erg: "ERG " + figure(control.dials.intensityPercent, "%")
      case .guided: target?.effort.map { $0.rawValue + " target" } ?? "no trainer control"
      }
    return [
      shortClock(elapsed.inSeconds), figure(distance.map { $0.metres / 1000 }, "km", places: 2),
      place, setting,
    ]
  }
}

private func figure(_ value: Double?, _ unit: String, places: Int = 0) -> String {
  (value?.text(places: places) ?? "-") + " " + unit
}

/// Like `05:09`, with hours only where there are some.
private func shortClock(_ seconds: Double) -> String {
  let text = clockText(max(0, Int(saturating: seconds)))
  return String(text.hasPrefix("0:") ? text.dropFirst(2) : text[...])
}

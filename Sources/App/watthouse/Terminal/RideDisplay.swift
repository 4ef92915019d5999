import BLECore
import FitnessDevices
import Training
import WatthouseBasics
import WatthouseStore
import WatthouseSystemCalls

/// Shows a ride on standard error: redrawn in place on a terminal, and as a line for each change
/// in a log.
final class RideDisplay: Sendable {
  static let keyHelp = "space pause, n next step, up/down harder/easier, m mode, l lap, q end"

  private struct State {
    var height = 0
    var logged: Set<String> = []
    var isAlarmed = false
    var isClosed = false
  }

  private let state = Locked(State())

  func show(waitingFor devices: [DeviceStatus], problem: String?) {
    var lines = devices.filter { $0.state != .idle || Console.isErrorTerminal }.map {
      Self.line(name: $0.name ?? $0.id, state: $0.state.rawValue, problem: $0.problem)
    }
    if devices.isEmpty { lines = [problem ?? "Looking for devices: wake them by pedalling."] }
    draw(news: lines, extra: ["", "Space starts without waiting. Ctrl-C gives up."])
  }

  func show(_ ride: JSON) {
    let status = ride["status"]
    let devices = ride["devices"].elements.filter { $0["state"].string != "idle" }.map { device in
      Self.line(
        name: device["name"].string ?? device["id"].string ?? "",
        state: device["state"].string ?? "",
        problem: device["problem"].string ?? device["control_problem"].string)
    }
    let states = [
      "waiting": "Pedal to start.", "paused": "Paused. Space resumes.",
      "auto_paused": "Paused. Pedal to go on.",
    ]
    let notices = [
      states[status["state"].string ?? ""], status["cue"].string,
      status["control"]["released"].bool == true
        ? "The load has let go. Spin up, and it returns." : nil,
      status["control"]["steering_stopped"].bool == true
        ? "The power does not answer the brake, so the load is light. Press m to set it by hand."
        : nil,
      ride["warning"].string.map { "Warning: " + $0 },
    ]
    draw(
      alarm: ride["load_warning"].string, figures: Self.figures(status) + [""],
      news: devices + notices.compactMap { $0 },
      extra: ["", Self.keyHelp])
  }

  /// Takes the live display off the screen.
  func close() {
    draw(news: [])
    state.withLock { $0.isClosed = true }
  }

  private func draw(
    alarm: String? = nil, figures: [String] = [], news: [String], extra: [String] = []
  ) {
    state.withLock { state in
      guard !state.isClosed else { return }
      let alarms = alarm.map { [$0] } ?? []
      guard Console.isErrorTerminal else {
        let news = alarms + news
        for line in news where !state.logged.contains(line) { Console.note(Console.harmless(line)) }
        state.logged = Set(news)
        return
      }
      let width = max(20, Console.columns - 1)
      func wrapped(_ line: String) -> [String] {
        let characters = Array(Console.harmless(line))
        return stride(from: 0, to: max(1, characters.count), by: width).map {
          String(characters[$0...].prefix(width))
        }
      }
      // Bold white on red, with the bell when it first shows.
      let bell = alarm != nil && !state.isAlarmed ? "\u{7}" : ""
      state.isAlarmed = alarm != nil
      let lines =
        alarms.flatMap(wrapped).map { "\u{1B}[1;37;41m" + $0 + "\u{1B}[0m" }
        + (figures + news + extra).flatMap(wrapped)
      let up = state.height > 0 ? "\u{1B}[\(state.height)A" : ""
      Console.note(bell + up + "\r\u{1B}[J" + lines.map { $0 + "\n" }.joined(), terminator: "")
      state.height = lines.count
    }
  }

  private static func line(name: String, state: String, problem: String?) -> String {
    let words = [
      "ready": "connected", "lost": "lost, trying again",
    ]
    return "\(name): \(words[state] ?? "waiting for it")" + (problem.map { " (\($0))" } ?? "")
  }

  private static func figures(_ status: JSON) -> [String] {
    func figure(_ value: JSON, _ unit: String, per scale: Double = 1, places: Int = 0) -> String {
      (value.double.map { ($0 / scale).text(places: places) } ?? "-") + " " + unit
    }
    let (workout, control) = (status["workout"], status["control"])
    let isRowing = status["sport"].string == "rowing"
    let target = status["target"]["power_w"].double.map { " / \($0.text(places: 0)) W" } ?? ""
    let now = [
      figure(status["power_w"], "W") + target,
      isRowing ? figure(status["stroke_rate_spm"], "spm") : figure(status["cadence_rpm"], "rpm"),
      figure(status["heart_rate_bpm"], "bpm"),
      isRowing
        ? (status["pace_s_per_500m"].double.map(clock) ?? "-") + " /500 m"
        : figure(status["speed_mps"], "km/h", per: 1 / 3.6, places: 1),
      status["grade_percent"].double.map { $0.text(places: 1) + " %" },
    ]
    let left =
      workout["step_remaining_s"].double.map { clock($0.rounded(.up)) }
      ?? workout["step_remaining_m"].int.map { "\($0) m" }
    let step = workout["step_index"].int.flatMap { index in
      left.map { "step \(index + 1) of \(workout["step_count"].int ?? 0), \($0) left" }
    }
    let setting =
      switch control["acting"].string {
      case "slope": "gear " + (control["gear"].double ?? 0).text(places: 0)
      case "resistance": "resistance " + figure(control["resistance_percent"], "%")
      case "heart_rate": "holding " + figure(status["target"]["heart_rate_bpm"], "bpm")
      case "erg": "ERG " + figure(control["intensity_percent"], "%")
      default: status["target"]["effort"].string.map { $0 + " target" } ?? "no trainer control"
      }
    let totals = [
      clock(status["elapsed_s"].double ?? 0),
      figure(status["distance_m"], "km", per: 1000, places: 2), step, setting,
    ]
    return [now, totals].map { $0.compactMap { $0 }.joined(separator: "    ") }
  }

  private static func clock(_ seconds: Double) -> String {
    let text = clockText(max(0, Int(saturating: seconds)))
    return String(text.hasPrefix("0:") ? text.dropFirst(2) : text[...])
  }

  static func command(for key: String, status: JSON) -> RideCommand? {
    let control = status["control"]
    switch key {
    case " ": return status["state"].string == "riding" ? .pause : .resume
    case "n": return .skip
    case "l": return .lap
    case "q": return .stop
    case "m":
      let modes = control["modes"].elements
      let next = modes.drop { $0 != control["mode"] }.dropFirst().first ?? modes.first
      return next?.string.flatMap(ControlMode.init).map(RideCommand.mode)
    case "\u{1B}[A", "+", "\u{1B}[B", "-":
      let sign: Double = key == "\u{1B}[A" || key == "+" ? 1 : -1
      return switch control["acting"].string {
      case "slope": .change(.gear, by: sign)
      case "resistance": .change(.resistance, by: 2 * sign)
      case "heart_rate": .change(.heartRate, by: sign)
      default:
        status["workout"] == .null ? .change(.power, by: 5 * sign) : .change(.intensity, by: sign)
      }
    default: return nil
    }
  }
}

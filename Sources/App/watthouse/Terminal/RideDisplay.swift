import BLECore
import FitnessDevices
import WatthouseBasics
import WatthouseRideService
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
      Self.line(name: $0.name ?? $0.id, state: $0.state, problem: $0.problem)
    }
    if devices.isEmpty { lines = [problem ?? "Looking for devices: wake them by pedalling."] }
    draw(news: lines, extra: ["", "Space starts without waiting. Ctrl-C gives up."])
  }

  func show(_ ride: LiveRide) {
    let status = ride.status
    let devices = ride.devices.filter { $0.status.state != .idle }.map {
      Self.line(
        name: $0.status.name ?? $0.id, state: $0.status.state,
        problem: $0.status.problem ?? (status.erg == nil ? $0.status.controlProblem : nil))
    }
    draw(
      alarm: ride.loadWarning, figures: status.figureLines + [""],
      news: devices + status.notices + [ride.warning].compactMap { $0.map { "Warning: " + $0 } },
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

  private static func line(name: String, state: ConnectionState, problem: String?) -> String {
    let words: [ConnectionState: String] = [.ready: "connected", .lost: "lost, trying again"]
    return "\(name): \(words[state] ?? "waiting for it")" + (problem.map { " (\($0))" } ?? "")
  }
}

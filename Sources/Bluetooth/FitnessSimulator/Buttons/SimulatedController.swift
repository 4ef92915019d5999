import BLECore

/// A service whose buttons can be pressed.
protocol ButtonService: GATTService {
  func set(_ button: String, isDown: Bool)
}

/// A model of handlebar controller that the simulator has.
struct SimulatedController: Sendable {
  /// A scan hears only the first. The others are found by their ids.
  static let all: [Self] = [
    .openBikeControl, .zwiftClick, .lockedZwiftClick, .zwiftPlayLeft, .zwiftPlayRight, .zwiftRide,
    .di2,
  ]

  /// What follows `demo:` in its id.
  let id: String
  let name: String
  let buttons: [String]
  let service: @Sendable (any Timeline) -> any ButtonService
}

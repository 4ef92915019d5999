import BLECore
import FitnessProfiles

extension ControlLoop {
  /// Some FTMS bikes send zeros until a stop or a reset comes before the start. So while a link has
  /// brought nothing else, each is tried once, 5 s apart. Neither harms a bike that nobody pedals.
  nonisolated func restartBikeWhileOnlyZerosCome(on channel: ControlChannel) async {
    var remedies: ArraySlice<FitnessMachineCommand> = [.stop, .reset]
    var due: Duration?
    for await packet in channel.listen() {
      guard let data = packet.value(of: .indoorBikeData) else { continue }
      guard data.powerWatts ?? 0 == 0, data.cadenceHalvesPerMinute ?? 0 == 0,
        data.speedHundredthsKilometrePerHour ?? 0 == 0
      else { return }
      let now = channel.clock.now
      if due == nil { due = now + .seconds(5) }
      guard now >= due ?? now else { continue }
      guard let remedy = remedies.popFirst() else { return }
      try? await exclusively { try await ($0 as? FitnessMachineController)?.halt(with: remedy) }
      due = nil
    }
  }
}

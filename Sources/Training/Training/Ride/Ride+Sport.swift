import FitnessUnits

extension Ride {
  package var sport: Sport { discipline.sport }

  /// Whether the device's readings count.
  package func uses(device id: String) -> Bool { !ignoredDevices.contains(id) }

  /// Takes in a device that is ready. One machine decides the sport, so another sport's is left out.
  mutating func add(
    device id: String, kinds: Set<DeviceKind>, capabilities: TrainerCapabilities, name: String?
  ) {
    let (meant, earlier) = (Discipline(kinds: kinds, name: name), sources.kinds(of: id))
    if kinds.contains(where: \.isMachine), let lockedSport, meant?.sport != lockedSport {
      guard !earlier.isEmpty else { return ignore(device: id, name: name, in: lockedSport) }
      // A BikeErg with old firmware passes for a rower until its first status.
      if earlier != kinds { self.lockedSport = nil }
    }
    sources.describe(id, kinds: kinds, capabilities: capabilities, discipline: meant)
    if let found = sources.discipline(of: lockedSport) { follow(found) }
  }

  /// Takes a machine's own word on what it is, over its name's.
  mutating func describe(_ id: String, as told: Discipline) {
    sources.describe(id, as: told)
    if let found = sources.discipline(of: lockedSport) { follow(found) }
  }

  private mutating func ignore(device id: String, name: String?, in sport: Sport) {
    sources.expire(at: now, losing: id)
    guard ignoredDevices.insert(id).inserted else { return }
    show(["\(name ?? "That machine") is not for \(sport.rawValue). Finish first to use it."])
  }

  private mutating func follow(_ found: Discipline) {
    let earlier = discipline
    discipline = course != nil || setup.followsMonitor == nil ? found.onRoad : found
    guard found.usesFTP else { return }
    isSportKnown = true
    let before = setup
    setup.takeLimits(of: found.sport)
    guard setup != before || discipline.paceMetres != earlier.paceMetres else { return }

    otherPlanChanges += 1
    if let workout = setup.workout, let mark = progress?.mark {
      progress = WorkoutProgress(workout, ftp: setup.ftp, on: discipline, from: mark)
    }
    control.ftp = setup.ftp
    // The dials that still stand where the old limits put them.
    let (old, new) = (RideSettings(before), RideSettings(setup))
    for dial in [\RideSettings.watts, \.bpm, \.ceilingWatts]
    where settings[keyPath: dial] == old[keyPath: dial] {
      settings[keyPath: dial] = new[keyPath: dial]
    }
  }
}

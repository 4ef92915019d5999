import WatthouseReflexService
import WatthouseStore

/// What an export holds of the reflex trainer's gym, apart from its boxers.
struct GymExport: Codable, Sendable {
  private let drills: [ExportedDrill]
  /// Absent where the targets go by their colours.
  private let board: TargetNames?

  /// It is `nil` for an athlete who does not box, and where nothing has been entered.
  init?(for athlete: Athlete, in records: Records) throws {
    guard try athlete.trains(.boxing) || records.boxer(athleteId: athlete.id) != nil else {
      return nil
    }
    drills = try records.exportedDrills()
    board = try TargetNames.areChosen(in: records) ? TargetNames(in: records) : nil
    if drills.isEmpty, board == nil { return nil }
  }

  /// Those whom an athlete's export takes along. The first athlete is the coach, if they box.
  static func boxers(of athlete: Athlete, in records: Records) throws -> [Athlete] {
    guard athlete.trains(.boxing), try athlete.id == records.athleteId(nil) else { return [] }
    return try records.athletes().filter { other in
      guard other.id != athlete.id else { return false }
      return try records.boxer(athleteId: other.id) != nil
        || !records.drillOrigins(of: other.id).isEmpty
    }
  }

  /// Gives the gym what it lacks of this.
  func fillIn(_ records: Records) throws -> ImportedEntries {
    if try !TargetNames.areChosen(in: records) { _ = try board?.save(in: records) }
    let added = try records.add(drills)
    return ImportedEntries(drills: added, known: drills.count - added)
  }
}

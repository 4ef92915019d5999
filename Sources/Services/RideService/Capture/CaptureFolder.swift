import WatthouseStore
import WatthouseSystemCalls

/// Where each ride's capture is kept, within a budget.
package struct CaptureFolder: Sendable {
  /// About 100 hours of a trainer and a strap. The oldest captures make room.
  static let budgetBytes = 250 << 20
  static let rideBytes = 100 << 20

  let dataFolder: String
  var path: String { dataFolder + "/captures" }

  package init(dataFolder: String) { self.dataFolder = dataFolder }

  /// `nil` if the id could not be a ride's.
  func file(of rideId: String) -> String? {
    rideId.allSatisfy { $0.isLetter || $0.isNumber } ? "\(path)/\(rideId).jsonl" : nil
  }

  package func files(ofAthlete id: Int, in records: Records) throws -> [String] {
    try records.activityIds(athleteId: id).compactMap(file)
  }

  func trim(to budget: Int = budgetBytes) {
    let files = ((try? Files.list(path)) ?? []).compactMap { name in
      Files.status("\(path)/\(name)").map { (path: "\(path)/\(name)", status: $0) }
    }
    var total = 0
    for file in files.sorted(by: { $0.status.modified > $1.status.modified }) {
      total += file.status.size
      if total > budget { Files.remove(file.path) }
    }
  }
}

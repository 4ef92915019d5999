/// How many things Watthouse's own export added that have no file of their own.
package struct ImportedEntries: Equatable, Sendable {
  /// FTPs, weights and heart rates.
  package var datedValues = 0
  /// Athletes who came with their coach's export.
  package var boxers = 0
  package var drills = 0
  package var drillResults = 0
  /// The boxers, drills and results that were there already.
  var known = 0

  package var count: Int { datedValues + boxers + drills + drillResults }

  mutating func add(_ more: Self) {
    datedValues += more.datedValues
    boxers += more.boxers
    drills += more.drills
    drillResults += more.drillResults
    known += more.known
  }
}

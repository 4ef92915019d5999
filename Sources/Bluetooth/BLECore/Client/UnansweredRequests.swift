/// Tells when a device has stopped answering. A kind of request that it has never answered does not
/// count, since a new link would not help with that.
package struct UnansweredRequests<Kind: Hashable & Sendable>: Sendable {
  private var everAnswered: Set<Kind> = []
  private var missedInARow = 0

  package init() {}

  package mutating func answered(_ kind: Kind) {
    everAnswered.insert(kind)
    missedInARow = 0
  }

  /// Takes a request that timed out, and returns whether it was the second in a row.
  package mutating func missed(_ kind: Kind) -> Bool {
    if everAnswered.contains(kind) { missedInARow += 1 }
    return missedInARow >= 2
  }
}

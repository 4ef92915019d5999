/// The RMSSD of a run of beats, after missed and doubled beats are taken out.
package struct HeartRateVariability: Hashable, Sendable {
  /// The root of the mean squared difference between successive intervals.
  package let rmssdMilliseconds: Double
  /// The share of the intervals that were taken out.
  let rejectedShare: Double

  /// It fails if no two neighbouring intervals are sound.
  package init?(rrMilliseconds intervals: [UInt16]) {
    let reach = 5
    // The intervals within reach of the current one, in rising order.
    var window = intervals.prefix(reach).sorted()
    var (squares, pairs, rejected) = (0.0, 0, 0)
    var previous: Double?
    for index in intervals.indices {
      if index + reach < intervals.count {
        let entering = intervals[index + reach]
        window.insert(entering, at: window.firstIndex { $0 > entering } ?? window.count)
      }
      if index > reach, let leaving = window.firstIndex(of: intervals[index - reach - 1]) {
        window.remove(at: leaving)
      }
      let median = (Double(window[(window.count - 1) / 2]) + Double(window[window.count / 2])) / 2
      let interval = Double(intervals[index])
      guard interval >= 300, interval <= 2000, abs(interval - median) <= 0.2 * median else {
        previous = nil
        rejected += 1
        continue
      }
      if let previous {
        squares += (interval - previous) * (interval - previous)
        pairs += 1
      }
      previous = interval
    }
    guard pairs > 0 else { return nil }
    rmssdMilliseconds = (squares / Double(pairs)).squareRoot()
    rejectedShare = Double(rejected) / Double(intervals.count)
  }
}

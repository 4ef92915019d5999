import FitnessUnits
import WatthouseBasics

/// The splits of a ride so far, and the one that is being rowed.
struct ErgLog: Hashable, Codable, Sendable {
  struct Open: Hashable, Codable, Sendable {
    var seconds = 0.0
    var metres = 0.0
    fileprivate var startSecond: Int?
    fileprivate var strokes = 0.0
    fileprivate var kilocalories = 0.0
    fileprivate var rate = Mean()
    fileprivate var bpm = Mean()
    fileprivate var drag = Mean()
  }

  private(set) var splits: [ErgSplit] = []
  var open = Open()
  private(set) var piece = 0
  /// The pieces in which the clock that timed them was stopped, or that were joined under way.
  private(set) var pausedPieces: [Int] = []
  /// The sample's `second` that the ride is in.
  var second = 0

  /// The finished splits of the piece in hand.
  var pieceSplits: ArraySlice<ErgSplit> {
    splits[(splits.lastIndex { $0.piece != piece }.map { $0 + 1 } ?? 0)...]
  }

  /// Takes what was measured during some work.
  mutating func observe(
    rate: Double?, bpm: Double?, drag: Int? = nil, kilocalories: Double = 0, seconds: Double
  ) {
    open.startSecond = open.startSecond ?? second
    open.strokes += (rate ?? 0) * seconds / 60
    open.kilocalories += kilocalories
    open.rate.add(rate == 0 ? nil : rate)
    open.bpm.add(bpm)
    open.drag.add(drag.map(Double.init))
  }

  mutating func work(seconds: Double, metres: Double) {
    open.seconds += seconds
    open.metres += metres
  }

  /// Adds to the rest after the last split.
  mutating func rest(seconds: Double, metres: Double) {
    guard let last = splits.indices.last else { return }
    splits[last].restSecond = splits[last].restSecond ?? second
    splits[last].restSeconds += seconds
    splits[last].restMetres += metres
  }

  /// Ends the open split, and tells whether it was long enough to keep.
  @discardableResult
  mutating func close(isInterval: Bool) -> Bool {
    defer { open = Open() }
    guard open.seconds >= 0.5, open.metres >= 1 else { return false }
    var split = ErgSplit()
    (split.seconds, split.metres) = (open.seconds.rounded(places: 1), open.metres.rounded())
    (split.isInterval, split.piece, split.startSecond) = (
      isInterval, piece, open.startSecond ?? second
    )
    (split.rate, split.heartRateBpm) = (open.rate.value?.rounded(), open.bpm.value?.rounded())
    split.dragFactor = open.drag.value?.rounded()
    split.strokes = open.strokes >= 0.5 ? open.strokes.rounded() : nil
    split.kilocalories = open.kilocalories > 0 ? open.kilocalories.rounded() : nil
    splits.append(split)
    return true
  }

  /// Ends the open split exactly at a time or a distance that it has passed. What lies beyond that
  /// begins the next.
  mutating func cut(at length: ErgLength, speed: Double, isInterval: Bool) {
    let speed = max(speed, 0.5)
    let metres = length.metres.map { open.metres - $0 }
    let seconds =
      length.seconds.map { open.seconds - $0 } ?? min((metres ?? 0) / speed, open.seconds)
    let beyond = (seconds: seconds, metres: metres ?? min(seconds * speed, open.metres))
    work(seconds: -beyond.seconds, metres: -beyond.metres)
    // What rounding takes from one split goes to the next, so that they add up.
    let (lostSeconds, lostMetres) = (
      open.seconds - open.seconds.rounded(places: 1), open.metres - open.metres.rounded()
    )
    close(isInterval: isInterval)
    work(seconds: beyond.seconds + lostSeconds, metres: beyond.metres + lostMetres)
  }

  /// Marks the last split as one that the monitor has yet to state.
  mutating func doubtLast() {
    if let last = splits.indices.last { splits[last].isEstimated = true }
  }

  /// Takes a monitor's distance during the rest after the last split, which runs on from the work's.
  mutating func rest(at metres: Double) {
    guard let last = splits.indices.last else { return }
    splits[last].restMetres = max(0, metres - splits[last].metres)
  }

  /// Puts the monitor's own figures in the last split.
  mutating func correctLast(with stated: MonitorState.Split) {
    guard var split = splits.popLast() else { return }
    (split.seconds, split.metres) = (stated.seconds, stated.metres)
    (split.restSeconds, split.restMetres) = (stated.restSeconds, stated.restMetres)
    split.rate = stated.rate ?? split.rate
    split.strokes = stated.rate.map { ($0 * stated.seconds / 60).rounded() } ?? split.strokes
    split.kilocalories = stated.kilocalories ?? split.kilocalories
    split.dragFactor = stated.dragFactor ?? split.dragFactor
    split.isEstimated = nil
    splits.append(split)
  }

  mutating func noteStoppedClock() {
    guard open.seconds > 0 || !pieceSplits.isEmpty, pausedPieces.last != piece else { return }
    pausedPieces.append(piece)
  }

  mutating func noteFlyingStart() { pausedPieces.append(piece) }

  mutating func beginPiece() {
    open = Open()
    if !pieceSplits.isEmpty || pausedPieces.last == piece { piece += 1 }
  }
}

import Training

/// A family of workouts that differ only in the number and the length of their efforts.
struct Pattern: Sendable {
  enum Shape: Sendable {
    /// These efforts in turn, each for an equal share of the time.
    case parts([Int], Piece.Rate = .usual)
    /// These pieces, again and again.
    case cycle([Piece])
    /// One piece, and then this effort for the rest of the time.
    case opening(Piece, then: Int)
  }

  /// Part of a workout's id, so it stays.
  let key: String
  let zone: TrainingZone
  /// A ride is known for one of the coach's by its name, so it stays too.
  let name: String
  let shape: Shape
  var counts = 1...1
  /// Of one effort. For a workout with no efforts, of the whole.
  var minutes: [Double] = stride(from: 20.0, through: 300, by: 5).map { $0 }
  /// The rest between efforts, as a share of an effort.
  var rest = 0.0
  var kinds = Gauge.Kind.allCases
  let purpose: String
  let cue: String

  func pieces(seconds: Int) -> [Piece] {
    switch shape {
    case .parts(let percents, let rate):
      let each = seconds / percents.count / 30 * 30
      return percents.indices.map { index in
        let extra = index == 0 ? seconds - each * percents.count : 0
        return Piece(each + extra, percents[index], rate, cue: index == 0 ? nil : "A step up")
      }
    case .opening(let first, let percent):
      return [first, Piece(seconds - first.seconds, percent, cue: "Settle, and hold this")]
    case .cycle(let cycle):
      var (pieces, left) = ([Piece](), seconds)
      while left > 0 {
        var piece = cycle[pieces.count % cycle.count]
        piece.seconds = min(piece.seconds, left)
        left -= piece.seconds
        pieces.append(piece)
      }
      return pieces
    }
  }
}

extension Pattern {
  static let all = easy + tempo + sweetSpot + threshold + vo2 + anaerobic

  /// Heart rate follows too slowly for efforts of under two minutes.
  private static let withPower: [Gauge.Kind] = [.power, .pace]

  static let openers = Pattern(
    key: "openers", zone: .recovery, name: "Openers",
    shape: .cycle([Piece(180, 55), Piece(60, 100, .high, cue: "Quick and smooth")]),
    minutes: [20, 25, 30], kinds: withPower,
    purpose: "A few brisk minutes keep you sharp for tomorrow, and cost nothing.",
    cue: "Finish wanting more")

  private static let easy = [
    Pattern(
      key: "recovery", zone: .recovery, name: "Recovery", shape: .parts([50]),
      purpose: "Gentle movement that loosens you up and adds almost no fatigue.",
      cue: "If it feels like training, it is too hard"),
    Pattern(
      key: "loosener", zone: .recovery, name: "Loosener",
      shape: .cycle([Piece(240, 48), Piece(60, 54, .high, cue: "Quick and light")]),
      kinds: withPower, purpose: "Very easy, with a quick minute in every five to ease stiffness.",
      cue: "No pressure at all"),
    openers,
    Pattern(
      key: "endurance", zone: .endurance, name: "Steady endurance", shape: .parts([67]),
      purpose: "Time at an easy effort builds the aerobic base that all harder work draws on.",
      cue: "You should be able to talk in whole sentences"),
    Pattern(
      key: "rolling", zone: .endurance, name: "Rolling endurance",
      shape: .cycle([Piece(360, 63), Piece(240, 72, cue: "A gentle rise")]),
      purpose: "Aerobic work that rises and falls a little, so that the time passes.",
      cue: "Keep your breathing even through each rise"),
    Pattern(
      key: "progressive", zone: .endurance, name: "Progressive endurance",
      shape: .parts([62, 67, 72]),
      purpose:
        "Each third is a little firmer, which teaches you to finish stronger than you began.",
      cue: "Hold back now: the last third is the firmest"),
    Pattern(
      key: "terraces", zone: .endurance, name: "Endurance terraces",
      shape: .cycle([Piece(300, 62), Piece(300, 67), Piece(300, 73), Piece(300, 67)]),
      purpose: "Five-minute steps up and down the aerobic range.",
      cue: "Notice how little each step changes your breathing"),
    Pattern(
      key: "rhythm", zone: .endurance, name: "Endurance with quick minutes",
      shape: .cycle([Piece(360, 66), Piece(120, 70, .high, cue: "Quicker, but no harder")]),
      kinds: withPower,
      purpose: "Aerobic work, with spells at a high rate to smooth your movement.",
      cue: "Stay relaxed when the rate goes up"),
    Pattern(
      key: "hills", zone: .endurance, name: "Endurance hills",
      shape: .cycle([Piece(420, 65), Piece(120, 75, cue: "A short hill")]),
      purpose: "Easy work, with a short hill that touches the top of the aerobic range.",
      cue: "Go over each hill without losing your breath"),
    Pattern(
      key: "halves", zone: .endurance, name: "Negative-split endurance", shape: .parts([64, 71]),
      purpose: "The second half is firmer than the first, as in any well-paced long day.",
      cue: "The first half should feel too easy"),
    Pattern(
      key: "waves", zone: .endurance, name: "Endurance waves",
      shape: .cycle([Piece(180, 64), Piece(180, 71)]),
      purpose: "A small change every three minutes teaches you to feel your effort.",
      cue: "Make each change smoothly"),
  ]

  private static let tempo = [
    Pattern(
      key: "tempo", zone: .tempo, name: "Tempo", shape: .parts([80]), counts: 1...4,
      minutes: [10, 12, 15, 20, 25, 30, 40], rest: 0.2,
      purpose: "A firm, steady effort gives more aerobic work for each minute than easy work does.",
      cue: "Firm but comfortable. You can still speak in short sentences"),
    Pattern(
      key: "tempo-rising", zone: .tempo, name: "Rising tempo", shape: .parts([77, 81, 85]),
      counts: 1...4, minutes: [9, 12, 15, 18, 24, 30], rest: 0.2,
      purpose: "Each effort climbs through the tempo range, as a long hill steepens.",
      cue: "Start calmly. It rises twice"),
    Pattern(
      key: "tempo-low", zone: .tempo, name: "Strength tempo", shape: .parts([83], .low),
      counts: 2...5, minutes: [5, 6, 8, 10, 12, 15], rest: 0.3, kinds: withPower,
      purpose: "A low rate asks for more force each time. Raise it if your knees or back complain.",
      cue: "Slow and strong, with a still upper body"),
  ]

  private static let sweetSpot = [
    Pattern(
      key: "sweet-spot", zone: .sweetSpot, name: "Sweet spot", shape: .parts([90]), counts: 1...4,
      minutes: [5, 6, 8, 10, 12, 15, 20, 25, 30], rest: 0.3,
      purpose: "Just under threshold: most of its benefit, for much less fatigue.",
      cue: "Hard enough to need attention, never a struggle"),
    Pattern(
      key: "sweet-spot-rising", zone: .sweetSpot, name: "Sweet spot climbs",
      shape: .parts([89, 92, 94]), counts: 1...4, minutes: [6, 9, 12, 15, 18, 24], rest: 0.3,
      purpose: "Each effort ends close to threshold, which teaches you to pace a climb.",
      cue: "Save something for the top"),
    Pattern(
      key: "sweet-spot-surges", zone: .sweetSpot, name: "Sweet spot with surges",
      shape: .cycle([Piece(30, 110, cue: "Surge"), Piece(270, 89, cue: "Back to your rhythm")]),
      counts: 1...4, minutes: [5, 10, 15, 20, 25], rest: 0.3, kinds: withPower,
      purpose: "A surge every five minutes, and no easing after it, as in a group or a race.",
      cue: "Surge, then recover without easing off"),
  ]

  private static let threshold = [
    Pattern(
      key: "threshold", zone: .threshold, name: "Threshold", shape: .parts([97]), counts: 1...5,
      minutes: [5, 6, 8, 10, 12, 15, 20, 25], rest: 0.4,
      purpose: "Time at the highest effort that you can sustain is what raises it.",
      cue: "Deep, steady breathing. The first minutes should feel manageable"),
    Pattern(
      key: "over-unders", zone: .threshold, name: "Over-unders",
      shape: .cycle([Piece(120, 95, cue: "Under"), Piece(60, 105, cue: "Over")]), counts: 1...5,
      minutes: [6, 9, 12, 15, 18], rest: 0.45, kinds: withPower,
      purpose: "Going over threshold and barely under it teaches you to recover while working.",
      cue: "Two minutes under, one over. Use the unders to calm your breathing"),
    Pattern(
      key: "threshold-rising", zone: .threshold, name: "Threshold with a strong finish",
      shape: .parts([95, 101]), counts: 1...4, minutes: [5, 6, 8, 10, 12, 16, 20], rest: 0.4,
      purpose: "The second half of each effort is the harder, as in a well-paced time trial.",
      cue: "Patience in the first half"),
    Pattern(
      key: "threshold-over", zone: .threshold, name: "Above threshold", shape: .parts([103]),
      counts: 3...6, minutes: [4, 5, 6, 7, 8], rest: 0.6,
      purpose: "Short efforts a little over threshold make threshold itself feel easier.",
      cue: "Controlled discomfort. Do not start too fast"),
  ]

  private static let vo2 = [
    Pattern(
      key: "vo2", zone: .vo2, name: "VO2 max", shape: .parts([114]), counts: 3...8,
      minutes: [1.5, 2, 2.5, 3], rest: 1, kinds: withPower,
      purpose: "Efforts that take your breathing to its limit raise your aerobic ceiling.",
      cue: "Breathing should be the limit, and not your muscles"),
    Pattern(
      key: "vo2-long", zone: .vo2, name: "Long VO2 max", shape: .parts([109]), counts: 2...6,
      minutes: [3, 4, 5, 6], rest: 0.85,
      purpose: "Longer efforts keep you near your highest oxygen uptake for more of the time.",
      cue: "The first minute feels easy. Do not be tempted"),
    Pattern(
      key: "thirty-thirties", zone: .vo2, name: "Thirty-thirties",
      shape: .cycle([Piece(30, 120), Piece(30, 50)]), counts: 1...4, minutes: [6, 8, 10, 12],
      rest: 0.4, kinds: withPower,
      purpose: "The rests spare your muscles, but are too short for your breathing to settle.",
      cue: "Thirty seconds on, thirty off. Be quick into each one"),
    Pattern(
      key: "vo2-fast-start", zone: .vo2, name: "Fast-start VO2 max",
      shape: .opening(Piece(30, 128), then: 108), counts: 3...6, minutes: [2, 3, 4, 5], rest: 1,
      kinds: withPower,
      purpose: "A fast start brings your breathing up early, so that more of each effort counts.",
      cue: "Go hard for thirty seconds, then hang on"),
  ]

  private static let anaerobic = [
    Pattern(
      key: "attacks", zone: .anaerobic, name: "Attacks", shape: .parts([130]), counts: 6...16,
      minutes: [0.75, 1], rest: 2.5, kinds: withPower,
      purpose: "Efforts far over threshold enlarge the reserve that attacks and finishes draw on.",
      cue: "Commit from the first second"),
    Pattern(
      key: "anaerobic-long", zone: .anaerobic, name: "Long attacks", shape: .parts([123]),
      counts: 3...8, minutes: [1.5, 2], rest: 2, kinds: withPower,
      purpose: "Long enough to drain your reserve, with time to refill it before the next.",
      cue: "The last thirty seconds are the ones that count"),
    Pattern(
      key: "bursts", zone: .anaerobic, name: "Bursts", shape: .parts([145], .high), counts: 12...20,
      minutes: [0.5], rest: 3, kinds: withPower,
      purpose: "Many short, sharp efforts, for the speed to answer one move after another.",
      cue: "Wind it up just before each one begins"),
  ]
}

import Training
import WatthouseBasics

/// The courier game: an interval workout in which the hard parts are deliveries against the clock,
/// and the recoveries are easy rides to the next parcel.
package struct CourierCourse: StreetCourse {
  /// Shares of FTP: what is suggested between deliveries, and what is just enough there.
  private static let recoveryEffort = 0.55
  private static let dawdlingEffort = 0.35
  private static let choosingSeconds = 20.0
  private static let longestCoolDownSeconds = 120.0

  package let seed: Int
  let difficulty: Difficulty
  let entrant: Entrant
  let ghost: ShiftGhost?
  let physics: RoadPhysics
  let ftp: Power
  /// Set when a workout's efforts are the jobs.
  var efforts: WorkoutEfforts?
  var navigator: Navigator
  var shift: Shift
  private let plannedJobs: Int
  private(set) var plan: DeliveryPlan?
  private(set) var events: [ShiftEvent] = []
  private var messages: [String] = []

  /// `ridden` holds the edges of earlier rides. A workout with no efforts is refused.
  package init(
    city: City, seed: Int, jobs: Int, options: CityOptions = .init(), workout: Workout? = nil,
    ftp: Power, mass: Mass, ridden: Set<Int> = [], entrant: Entrant = .init(),
    ghost: ShiftGhost? = nil, progress: CourseProgress = .init()
  ) throws(Refusal) {
    self.seed = seed
    self.entrant = entrant
    self.ghost = ghost
    self.ftp = Power(watts: max(20, ftp.watts))
    difficulty = options.difficulty
    physics = RoadPhysics(rider: mass)
    if let workout { efforts = try WorkoutEfforts(workout, ftp: ftp) }
    plannedJobs = efforts?.count ?? jobs.clamped(to: CourseChoice.jobCounts)
    let start = city.startingStop(seed: seed, near: options.startM)
    navigator = Navigator(
      StreetRider(city: city, at: start, known: ridden, progress: progress),
      follows: options.autoFollow ?? true, guides: options.guide, progress: progress)
    shift = Shift.saved(in: progress, city: city)
    if let leg = shift.leg {
      navigator.head(for: leg.stop, isHandsOff: shift.isChoosing, keepsChoice: true)
      plan = makePlan(for: leg)
    } else if efforts == nil, !shift.isOver {
      beginNextJob()
    }
  }

  package var name: String {
    efforts == nil ? "Courier shift \(seed) in \(city.name)" : "a courier shift in \(city.name)"
  }

  package var rider: StreetRider { navigator.rider }
  var city: City { rider.city }
  /// A workout's intervals can be repeated.
  var jobs: Int { max(plannedJobs, shift.jobsDone + (shift.parcel == nil ? 0 : 1)) }
  package var earnings: Earnings { shift.earnings }
  package var isFinished: Bool { shift.isOver }
  var isComplete: Bool { shift.jobsDone >= plannedJobs }
  package var loadPercent: Double { shift.parcel?.offer.kind.loadPercent ?? 0 }
  package var suggestedPower: Power? {
    efforts == nil ? shift.leg.map { Power(watts: $0.watts) } : nil
  }

  package var record: ShiftRecord {
    ShiftRecord(jobs: jobs, earnings: earnings, isComplete: isComplete, isWorkout: efforts != nil)
  }

  package var progress: CourseProgress {
    var saved = navigator.progress
    saved.shift = try? JSON.encode(shift)
    return saved
  }

  package mutating func observe(_ input: CourseInput) {
    // A quarter of a second at a time, this follows the last three seconds or so.
    shift.watts = input.watts.map { ($0 + 11 * (shift.watts ?? $0)) / 12 }
    if let workout = input.workout { efforts?.follow(workout) }
  }

  package mutating func advance(by distance: Distance, over time: Duration) -> [String] {
    let seconds = time.inSeconds
    guard seconds > 0, distance.metres.isFinite else { return [] }
    let hasArrived = navigator.advance(metres: distance.metres)
    shift.speed = distance.metres / seconds
    shift.seconds += seconds
    shift.leg?.seconds += seconds
    if let leg = shift.leg {
      switch leg.purpose {
      case .pickUp: approach(leg, hasArrived: hasArrived)
      case .deliver: carry(leg, for: seconds, hasArrived: hasArrived)
      case .clockOff where hasArrived || leg.secondsLeft < 0:
        shift.isOver = true
        endLeg()
        messages.append(
          "Shift over: \(earnings.score) coins, \(earnings.onTime) of \(jobs) on time")
      case .clockOff: break
      }
    }
    followWorkout()
    defer { messages = [] }
    return messages.isEmpty ? [] : [messages.joined(separator: ". ")]
  }

  /// While jobs are being chosen, left and right move between them, and straight takes one.
  package mutating func steer(_ choice: String) {
    switch choice {
    case "left" where shift.isChoosing: shift.selected = max(0, shift.selected - 1)
    case "right" where shift.isChoosing:
      shift.selected = min(shift.offers.count - 1, shift.selected + 1)
    case "straight" where shift.isChoosing: stopChoosing()
    default:
      guard let index = shift.offers.indices.first(where: { choice == "job:\($0)" }) else {
        return navigator.steer(choice)
      }
      shift.selected = index
      stopChoosing()
    }
  }

  private mutating func stopChoosing() {
    shift.isChoosing = false
    navigator.endHandsOff()
  }

  private mutating func approach(_ leg: Shift.Leg, hasArrived: Bool) {
    if leg.seconds > Self.choosingSeconds { stopChoosing() }
    guard hasArrived || leg.secondsLeft < 0 else { return }
    let offer = shift.offers[shift.selected]
    shift.offers = []
    stopChoosing()
    guard hasArrived else {
      return endJob(
        offer, .lost, at: leg, pay: [], saying: "Too slow: another courier took the job")
    }
    shift.parcel = Parcel(offer, on: rider)
    begin(.deliver, to: offer.stops[0], watts: offer.watts)
    let place = city.label(offer.stops[0])
    note(.pickUp, "Go! Deliver to \(place), at about \(Int(saturating: offer.watts)) watts")
  }

  private mutating func carry(_ leg: Shift.Leg, for seconds: Double, hasArrived: Bool) {
    guard var parcel = shift.parcel else { return endLeg() }
    let before = parcel.condition
    if navigator.guides { parcel.wasGuided = true }
    if let watts = shift.watts {
      parcel.shake(watts: watts, gradePercent: rider.gradePercent, for: seconds, after: leg.seconds)
    }
    if hasArrived { parcel.drop(used: leg.usedShare) }
    shift.parcel = parcel
    // A late parcel is still worth something, for a while.
    let grace = efforts == nil ? max(60, leg.allowedSeconds / 2) : 15
    if parcel.dropped == parcel.offer.drops {
      deliver(parcel, at: leg)
    } else if hasArrived {
      note(
        .drop,
        "Drop \(parcel.dropped) of \(parcel.offer.drops)" + (leg.secondsLeft < 0 ? ", late" : ""))
      guard efforts == nil else { return beginWorkoutDrop() }
      begin(.deliver, to: parcel.offer.stops[parcel.dropped], watts: parcel.offer.watts)
    } else if parcel.condition == 0 || leg.secondsLeft < -grace {
      let fine = min(earnings.score, parcel.offer.fare / 2)
      let text = parcel.condition == 0 ? "The parcel broke" : "Too late: that job is gone"
      endJob(
        parcel.offer, .lost, at: leg, pay: fine > 0 ? [Payment("Fine", -fine)] : [],
        saying: text + (fine > 0 ? ", and costs \(fine) coins" : ""))
    } else if (parcel.condition * 4).rounded(.up) < (before * 4).rounded(.up)
      || before == 1 && parcel.condition < 1
    {
      note(.damage, "Steady! Hold about \(Int(saturating: parcel.offer.watts)) watts")
    }
  }

  private mutating func deliver(_ parcel: Parcel, at leg: Shift.Leg) {
    let pay = parcel.pay(streak: earnings.streak, rider: rider)
    let streak = earnings.streak > 0 ? ", \(earnings.streak + 1) in a row" : ""
    endJob(
      parcel.offer, parcel.isLate ? .late : .onTime, at: leg, pay: pay,
      saying: parcel.isLate
        ? "Late: only \(pay.coins) coins" : "Delivered! \(pay.coins) coins\(streak)")
  }

  private mutating func endJob(
    _ offer: Offer, _ outcome: Delivery.Outcome, at leg: Shift.Leg, pay: [Payment],
    saying text: String
  ) {
    let delivery = Delivery(
      kind: offer.kind, address: city.label(leg.stop), point: city.point(leg.stop),
      outcome: outcome,
      stars: outcome == .onTime ? offer.stars : 0, coins: pay.coins, spareSeconds: leg.secondsLeft,
      atSeconds: shift.seconds)
    let medal = earnings.medal(jobs: jobs)
    shift.earnings.add(delivery, tip: pay.first { $0.label == Parcel.tipLabel }?.coins ?? 0)
    shift.jobsDone += 1
    shift.parcel = nil
    let kind: ShiftEvent.Kind = outcome == .onTime ? .delivered : outcome == .late ? .late : .lost
    note(kind, text, stars: delivery.stars, parts: pay)
    if let won = earnings.medal(jobs: jobs), won != medal { note(.medal, "That is \(won)") }
    if shift.jobsDone == plannedJobs { note(.complete, "All jobs are done: cool down") }
    if efforts == nil { beginNextJob() } else { endLeg() }
  }

  /// Each job has dice of its own, so it does not depend on how many an earlier one rolled.
  func dice(forDrop drop: Int = 0) -> Dice {
    Dice(seed: (seed * 1000 + shift.jobsDone) * 1000 + drop)
  }

  private mutating func beginNextJob() {
    var dice = dice()
    // From the stop itself if the rider is there, so that everyone gets the same jobs.
    let arc = rider.path[0]
    let offset = shift.leg.flatMap {
      $0.stop.edge == arc.edge ? city.offset(of: $0.stop, on: arc) : nil
    }
    let trip = city.trip(
      from: Place(arc: arc, offset: offset ?? rider.offset),
      about: isComplete ? 500 : shift.jobsDone == 0 ? 900 : 750, dice: &dice)
    let watts = (ftp.watts * Self.recoveryEffort).rounded()
    guard !isComplete else { return begin(.clockOff, to: trip.stop, watts: watts) }
    let maker = OfferMaker(rider: rider, physics: physics, ftp: ftp, difficulty: difficulty)
    (shift.offers, shift.selected, shift.isChoosing) = (
      maker.offers(at: trip.end, dice: &dice), 1, true
    )
    begin(.pickUp, to: trip.stop, watts: watts)
    note(.offers, "Ride easy to \(city.label(trip.stop)), and choose a job")
  }

  /// The time allowed counts from where the rider really is, so that a leg can always be made.
  mutating func begin(
    _ purpose: Shift.Leg.Purpose, to stop: Stop, watts: Double, allowing seconds: Double? = nil
  ) {
    navigator.head(for: stop, isHandsOff: shift.isChoosing)
    let road = navigator.road
    let steady = physics.steadySpeed(at: Power(watts: watts), on: rollingGrade).metresPerSecond
    var leg = Shift.Leg(
      purpose: purpose, stop: stop, watts: watts, arcs: road.arcs, offset: rider.offset,
      metres: road.metres, speed: min(shift.speed, steady))
    plan = makePlan(for: leg)
    switch purpose {
    case .deliver: leg.allowedSeconds = seconds ?? plan?.allowedSeconds ?? 0
    case .clockOff: leg.allowedSeconds = Self.longestCoolDownSeconds
    case .pickUp:
      let slowest = Pace(
        on: road, physics: physics, watts: ftp.watts * Self.dawdlingEffort, from: 0)
      leg.allowedSeconds = (slowest.seconds + 60).rounded(.up)
    }
    shift.leg = leg
  }

  private mutating func endLeg() {
    (shift.leg, plan) = (nil, nil)
    navigator.head(for: nil)
  }

  private func makePlan(for leg: Shift.Leg) -> DeliveryPlan? {
    guard leg.purpose == .deliver else { return nil }
    return DeliveryPlan(
      on: Road(city, arcs: leg.arcs, from: leg.offset, metres: leg.metres), physics: physics,
      watts: leg.watts, from: leg.speed, loadPercent: loadPercent)
  }

  mutating func note(
    _ kind: ShiftEvent.Kind, _ text: String, stars: Int? = nil, parts: [Payment]? = nil
  ) {
    shift.eventCount += 1
    events =
      events.suffix(5) + [
        ShiftEvent(id: shift.eventCount, kind: kind, text: text, stars: stars, parts: parts)
      ]
    messages.append(text)
  }
}

/// How Concept2's rowing and skiing machines relate power to speed.
public enum Ergometer {
  /// The power of a boat's speed: 2:00 for 500 m is 202.5 W.
  public static func power(at speed: Speed) -> Power {
    let speed = speed.metresPerSecond
    return Power(watts: 2.8 * speed * speed * speed)
  }

  /// The boat's speed at a power.
  public static func speed(at power: Power) -> Speed {
    Speed(metresPerSecond: bisect(0...20) { self.power(at: Speed(metresPerSecond: $0)) > power })
  }
}

extension Ergometer {
  /// The power of the pace that a monitor shows: for 500 m, or for 1,000 m on a BikeErg.
  package static func power(atPace seconds: Double) -> Power {
    power(at: Speed(metresPerSecond: 500 / seconds))
  }

  /// An hour's power is about 76% of that over 2,000 m (Kurt Jensen's profile of rowers).
  package static func twoKPace(ftp: Power) -> Double {
    500 / speed(at: Power(watts: max(30, ftp.watts) / 0.76)).metresPerSecond
  }
}

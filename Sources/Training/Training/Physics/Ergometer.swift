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

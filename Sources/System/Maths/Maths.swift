#if canImport(Glibc)
  import Glibc
#else
  import Darwin
#endif

/// The C library's functions of real numbers, on every platform. Angles are in radians.
package enum Maths {
  @inlinable package static func sine(_ angle: Double) -> Double { sin(angle) }
  @inlinable package static func cosine(_ angle: Double) -> Double { cos(angle) }
  @inlinable package static func arcsine(_ value: Double) -> Double { asin(value) }
  @inlinable package static func arctangent(_ y: Double, _ x: Double) -> Double { atan2(y, x) }
  @inlinable package static func exponential(_ value: Double) -> Double { exp(value) }
}

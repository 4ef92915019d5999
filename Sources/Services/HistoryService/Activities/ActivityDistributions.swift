import Training
import WatthouseBasics

/// How an activity's time was spread over the values of each quantity.
struct ActivityDistributions: JSONObject {
  struct Quantity: JSONObject {
    let bandWidth: Double
    let bands: [Int]
    let zones: [Zone]?

    init?(_ series: Series, bandWidth: Double, zones: Zones?) {
      guard !series.values.isEmpty else { return nil }
      self.bandWidth = bandWidth
      bands = series.histogram(width: bandWidth)
      self.zones = zones.map { zones in
        zones.seconds(in: series).enumerated().map { index, seconds in
          Zone(name: zones.names[index], top: zones.tops.dropFirst(index).first, seconds: seconds)
        }
      }
    }

    static func list(_ fields: inout JSONFields<Self>) {
      fields.add("band_width", "In the quantity's unit", \.bandWidth)
      fields.add("bands_s", "The time in each band, from 0 up", \.bands)
      fields.add("zones", "Absent where the athlete's limit is unknown", \.zones)
    }
  }

  struct Zone: JSONObject {
    let name: String
    let top: Double?
    let seconds: Int

    static func list(_ fields: inout JSONFields<Self>) {
      fields.add("name", "What it is called", \.name)
      fields.add("up_to", "Its highest value. The last has none") { $0.top?.rounded(.down) }
      fields.add("duration_s", "The time in it", \.seconds)
    }
  }

  private let power: Quantity?
  private let heartRate: Quantity?
  private let cadence: Quantity?

  init(of analysis: Analysis, power: Series) {
    let (samples, sport) = (analysis.activity.samples, analysis.activity.sport)
    self.power = Quantity(power, bandWidth: 20, zones: analysis.powerZones)
    heartRate = Quantity(
      Series(.heartRate, of: samples), bandWidth: 5, zones: analysis.heartRateZones)
    cadence = Quantity(
      Series(.cadence, of: samples), bandWidth: Discipline(sport: sport).rate.histogramWidth,
      zones: .cadence(for: sport))
  }

  static func list(_ fields: inout JSONFields<Self>) {
    fields.add("power", "In watts", \.power)
    fields.add("heart_rate", "In beats a minute", \.heartRate)
    fields.add("cadence", "In turns or strokes a minute", \.cadence)
  }
}

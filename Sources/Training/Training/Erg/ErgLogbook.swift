import FitnessUnits
import WatthouseBasics

/// An athlete's metres and bests on one machine.
package struct ErgLogbook: JSONObject {
  package struct Season: JSONObject {
    package let year: Int
    package let metres: Double
    package let bests: [ErgResult]

    package static func list(_ fields: inout JSONFields<Self>) {
      fields.add("season", "The year of its 1 May", \.year)
      fields.add("name", "Like `2024/25`") {
        "\($0.year)/" + String($0.year + 1).suffix(2) as String
      }
      fields.add("distance_m", "With rests") { $0.metres.rounded() }
      fields.add("bests", "By distance, and then by time", \.bests)
    }
  }

  package struct Classic: JSONObject {
    let piece: Piece
    let best: ErgResult?

    package static func list(_ fields: inout JSONFields<Self>) {
      fields.add("name", "Like `2,000 m`", \.piece.name)
      fields.add("piece", "As `POST /api/rides` takes it", \.piece)
      fields.add("best", "The athlete's, of all time", \.best)
    }
  }

  private let discipline: Discipline
  private let results: [ErgResult]
  private let today: CalendarDay
  private let ftp: Power
  /// Newest first.
  package let seasons: [Season]

  /// - Parameter results: Oldest first.
  package init(
    _ discipline: Discipline, results: [ErgResult], distances: [(day: CalendarDay, metres: Double)],
    ftp: Power, today: CalendarDay
  ) {
    (self.discipline, self.results, self.ftp, self.today) = (discipline, results, ftp, today)
    let metres = Dictionary(distances.map { ($0.day.ergSeason, $0.metres) }, uniquingKeysWith: +)
    let bySeason = Dictionary(grouping: results, by: \.day.ergSeason)
    seasons = metres.sorted { $0.key > $1.key }.map {
      Season(year: $0, metres: $1, bests: bySeason[$0]?.bests(on: discipline) ?? [])
    }
  }

  private var twoKPace: Double? { results.twoKPace(on: discipline, today: today) }

  private var classics: [Classic] {
    discipline.classics.map { piece in
      var piece = piece
      piece.disciplineId = discipline.id
      return Classic(piece: piece, best: piece.count == 1 ? results.best(of: piece.length) : nil)
    }
  }

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("discipline", "The machine", \.discipline)
    fields.add("lifetime_m", "With rests") { $0.seasons.map(\.metres).reduce(0, +).rounded() }
    fields.add("season_m", "Since 1 May") { book -> Double in
      book.seasons.first { $0.year == book.today.ergSeason }?.metres.rounded() ?? 0
    }
    fields.add("two_k_pace_s", "What targets are relative to. On a BikeErg, a 4k's") {
      ($0.twoKPace ?? Ergometer.twoKPace(ftp: $0.ftp)).rounded(places: 1)
    }
    fields.add("is_two_k_estimated", "Whether that is from the FTP, for want of a result") {
      $0.twoKPace == nil
    }
    fields.add("classics", "The pieces to offer", \.classics)
    fields.add("bests", "Of all time") { $0.results.bests(on: $0.discipline) }
    fields.add("seasons", "Those that have metres, newest first", \.seasons)
  }
}

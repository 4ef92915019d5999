import Training
import WatthouseBasics
import WatthouseHTTPClient
import WatthouseMapFiles
import WatthouseRoads
import WatthouseStore
import WatthouseSystemCalls

/// How the fetching of a town stands.
package struct TownDownload: JSONObject {
  enum Stage: String, JSONChoice { case streets, terrain, building, done, failed }

  let town: ListedTown
  var stage = Stage.streets
  var bytes = 0
  var totalBytes: Int?
  var cityId: Int?
  var problem: String?

  var isRunning: Bool { stage != .done && stage != .failed }

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("town", "What is fetched", \.town)
    fields.add("stage", "What is being done, or how it ended", \.stage)
    fields.add("received_bytes", "Of the file that is being fetched", \.bytes)
    fields.add("total_bytes", "Its size, if the server tells", \.totalBytes)
    fields.add("city_id", "The city, once it is done", \.cityId)
    fields.add("problem", "Why it failed or, if it is done, why the city is flat", \.problem)
  }
}

/// The towns that can be fetched, and from whom.
package struct TownCatalogue: JSONObject {
  let streetsHost: String
  let terrainHost: String

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("streets_host", "The server that is asked for the streets", \.streetsHost)
    fields.add("terrain_host", "The server that is asked for the terrain", \.terrainHost)
    fields.add("side_m", "The side of the square that is kept") { _ in TownFetcher.sideMetres }
    fields.add("towns", "All that can be fetched") { _ in ListedTown.all }
  }
}

/// Fetches a listed town's streets and terrain, one town at a time, and adds it as a city. It calls
/// out only when it is asked to.
package final class TownFetcher: Sendable {
  /// A shift of twenty jobs seldom strays farther.
  static let sideMetres = 8000.0

  private struct State {
    /// Counts the downloads, so that one that was cancelled cannot report over the next.
    var number = 0
    var download: TownDownload?
    var task: Task<Void, Never>?
  }

  private let library: RoadLibrary
  private let streetsURL: String
  private let terrainURL: String
  private let userAgent: String
  private let state = Locked(State())

  /// The addresses replace those of BBBike's extracts and of the terrain's bucket.
  package init(store: Store, streetsURL: String?, terrainURL: String?, version: String) {
    library = RoadLibrary(store)
    self.streetsURL = streetsURL ?? "https://download.bbbike.org/osm/bbbike"
    self.terrainURL = terrainURL ?? "https://s3.amazonaws.com/elevation-tiles-prod/skadi"
    userAgent = "Watthouse/\(version)"
  }

  package var catalogue: TownCatalogue {
    TownCatalogue(streetsHost: Self.host(of: streetsURL), terrainHost: Self.host(of: terrainURL))
  }

  /// The download that is running or, until it is cleared, the last one.
  package var download: TownDownload? { state.withLock { $0.download } }

  package func start(townId: String) throws {
    guard let town = ListedTown.all.first(where: { $0.id == townId }) else {
      throw Refusal.notFound("that town is not in the list: import a map of it instead")
    }
    let running = state.withLock { state -> String? in
      if let download = state.download, download.isRunning { return download.town.name }
      let number = state.number + 1
      let task = Task {
        await run(town) { [self] change in
          self.state.withLock { state in
            if state.number == number, var download = state.download {
              change(&download)
              state.download = download
            }
          }
        }
      }
      state = State(number: number, download: TownDownload(town: town), task: task)
      return nil
    }
    if let running {
      throw Refusal.conflict("\(running) is being fetched: wait for it, or cancel it")
    }
  }

  /// Cancels a running download, or forgets one that has ended.
  package func clear() {
    state.withLock { state in
      defer { state = State(number: state.number + 1) }
      return state.task
    }?.cancel()
  }

  private typealias Report = @Sendable ((inout TownDownload) -> Void) -> Void

  private func run(_ town: ListedTown, report: @escaping Report) async {
    do {
      let crop = Crop(around: town.centre, sideMetres: Self.sideMetres)
      let streets = try await fetch(
        "\(streetsURL)/\(town.id)/\(town.id).osm.pbf", limit: StreetMap.mostCroppedBytes,
        as: .streets, report)
      // Streets without hills are worth having.
      var problem: String?
      var terrain: [(file: ScratchFile, name: String)] = []
      do {
        for name in crop.terrainCorners.map(Terrain.name) {
          let url = "\(terrainURL)/\(name.prefix(3))/\(name).hgt.gz"
          terrain.append(
            (try await fetch(url, limit: 32 << 20, as: .terrain, report), name + ".hgt.gz"))
        }
      } catch { problem = "\(error)" }
      try Task.checkCancellation()
      report { ($0.stage, $0.bytes, $0.totalBytes) = (.building, 0, nil) }
      let id = try await library.addCity(
        path: streets.path, name: town.id + ".osm.pbf", title: town.name, crop: crop
      ).id
      withExtendedLifetime(streets) {}
      if problem == nil {
        do {
          try await library.addTerrain(toCity: id, files: terrain.map { ($0.file.path, $0.name) })
        } catch { problem = "\(error)" }
        withExtendedLifetime(terrain) {}
      }
      report { ($0.stage, $0.cityId, $0.problem) = (.done, id, problem) }
    } catch {
      report { ($0.stage, $0.problem) = (.failed, "\(error)") }
    }
  }

  private func fetch(
    _ url: String, limit: Int, as stage: TownDownload.Stage, _ report: @escaping Report
  )
    async throws -> ScratchFile
  {
    report { ($0.stage, $0.bytes, $0.totalBytes) = (stage, 0, nil) }
    let (file, host) = (ScratchFile(in: library.store.path), Self.host(of: url))
    var call = HTTPCall(url: url)
    call.headers["User-Agent"] = userAgent
    call.largestReply = limit
    let status: Int
    do {
      status = try await call.download(to: file.path) { bytes, total in
        report { ($0.bytes, $0.totalBytes) = (bytes, total) }
      }
    } catch let failure as HTTPCall.Failure {
      throw Refusal(
        .remote, "the download from \(host) failed (\(failure)): check the network, and try again")
    }
    guard status == 200 else {
      let fault = status == 404 ? "has no \(Files.name(of: url))" : "answered with status \(status)"
      throw Refusal(.remote, "\(host) \(fault): try again later, or import a file")
    }
    return file
  }

  private static func host(of url: String) -> String {
    String(url.split(separator: "/").dropFirst().first ?? "")
  }
}

import WatthouseBasics
import WatthouseHTTPServer
import WatthouseRoadService
import WatthouseRouting

/// The HTTP API that fetches a town from the internet.
package struct TownEndpoints: Sendable {
  private let fetcher: TownFetcher

  package init(_ fetcher: TownFetcher) { self.fetcher = fetcher }

  package var routes: [Route] {
    let path = "/api/towns/download"
    return [
      Route(.get, "/api/towns", "List the towns that can be fetched", answer: "The list") { _ in
        fetcher.catalogue
      },
      Route(.get, path, "Read how a town's download stands", answer: "Its state") { _ in
        DownloadState(download: fetcher.download)
      },
      Route(
        .post, path, "Start to fetch a town's streets and terrain", body: .json(TownChoice.self),
        answer: "The download's state"
      ) { request -> DownloadState in
        try fetcher.start(townId: request.decode(TownChoice.self).townId)
        return DownloadState(download: fetcher.download)
      },
      Route(.delete, path, "Cancel the download, or forget one that has ended") { _ in
        fetcher.clear()
        return .noContent
      },
    ]
  }
}

private struct TownChoice: JSONObject, Decodable {
  let townId: String
  static func list(_ fields: inout JSONFields<Self>) {
    fields.add("town_id", "From the list", \.townId)
  }
}

private struct DownloadState: JSONObject {
  let download: TownDownload?
  static func list(_ fields: inout JSONFields<Self>) {
    fields.add(
      "download", "The one that is running or, until it is forgotten, the last", \.download)
  }
}

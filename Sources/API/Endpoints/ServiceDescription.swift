import WatthouseBasics
import WatthouseQRCode
import WatthouseRouting
import WatthouseStore

/// What the running service says of itself.
package struct ServiceDescription: JSONObject {
  let version: String
  let warning: String?
  let link: String?

  /// The link is worked out for each request, since the machine's address can change.
  package static func route(version: String, store: Store, link: @escaping @Sendable () -> String?)
    -> Route
  {
    Route(.get, "/api/service", "Describe the running service", answer: "The service") { _ in
      ServiceDescription(version: version, warning: store.warning, link: link())
    }
  }

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("version", "The program's version", \.version)
    fields.add("warning", "What is wrong with the disk or the database", \.warning)
    fields.add("link", "Opens the app on another device. Absent on loopback", \.link)
    fields.add("qr_code", "The link's QR code: a string for each row, with 1 for dark") {
      $0.link.flatMap(QRCode.init)?.rows.map { String($0.map { $0 ? "1" : "0" }) }
    }
  }
}

import Training
import WatthouseBasics
import WatthouseStore
import WatthouseSystemCalls

/// The state of the data folder, and how its days are counted.
package struct StorageState: JSONObject {
  let warning: String?
  let rereading: Int

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("warning", "What is wrong with the disk or the database", \.warning)
    fields.add("today", "The service's date") { _ in CalendarDay.today }
    fields.add("utc_offset_s", "How far the time zone of the days is ahead of UTC") { _ in
      LocalTime.offset(at: Int(LocalTime.unixNow))
    }
    fields.add("rereading", "How many activities are still to be brought up to date") {
      $0.rereading > 0 ? $0.rereading : nil
    }
  }
}

extension HistoryService {
  package func storageState() async -> StorageState {
    // A fault shows as the warning.
    let rereading = (try? await read { try $0.countToReread() }) ?? 0
    return StorageState(warning: store.warning, rereading: rereading)
  }
}

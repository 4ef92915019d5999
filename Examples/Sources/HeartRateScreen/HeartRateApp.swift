// A SwiftUI app that shows the nearest strap's heart rate. It has not been built on an Apple system.
// Its Info.plist needs NSBluetoothAlwaysUsageDescription.
#if canImport(SwiftUI)
  import BLECore
  import CoreBluetoothTransport
  import SwiftUI

  @main
  struct HeartRateApp: App {
    @State private var model = HeartRateModel(radio: Radio(CoreBluetoothCentral()))

    var body: some Scene { WindowGroup { HeartRateScreen(model: model) } }
  }

  struct HeartRateScreen: View {
    let model: HeartRateModel
    @Environment(\.scenePhase) private var phase

    var body: some View {
      VStack(spacing: 12) {
        Label(model.beatsPerMinute.map { "\($0)" } ?? "–", systemImage: "heart.fill")
          .font(.system(size: 96, weight: .bold).monospacedDigit())
          .accessibilityLabel(
            model.beatsPerMinute.map { "\($0) beats a minute" } ?? "No heart rate")
        Text(model.caption).foregroundStyle(.secondary)
        #if os(iOS)
          if model.needsPermission, let settings = URL(string: UIApplication.openSettingsURLString)
          {
            SwiftUI.Link("Open Settings", destination: settings)
          }
        #endif
      }
      .padding()
      .task { await model.follow() }
      .task(id: phase) { await model.setInBackground(phase == .background) }
    }
  }
#endif

import RideStore

struct BridgeSwitch {
  let athleteId: Int
  var problem: String?
}
extension DevicePool { func stopBridge() async {} }
extension RideHost {
  package func setBridge(_ isOn: Bool, athleteId: Int) async throws {
    throw StoreError.conflict("this build has no bridge")
  }
}

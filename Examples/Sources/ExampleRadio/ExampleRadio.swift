import BLECore
import FitnessSimulator

#if os(Linux)
  import BlueZTransport
#else
  import CoreBluetoothTransport
#endif

/// This computer's Bluetooth. With --demo, it is `demo`, which needs no radio.
public func exampleRadio(demo: any Central = Simulator().central) -> Radio {
  if CommandLine.arguments.contains("--demo") { return Radio(demo) }
  #if os(Linux)
    return Radio(BlueZCentral())
  #else
    return Radio(CoreBluetoothCentral())
  #endif
}

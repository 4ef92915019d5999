// Changes gear with a shifter that has a driver of this app's own. With --demo, it plays a capture.
import ExampleRadio
import FitnessDevices

let (service, buttons) = (OpenBikeControl.services[0], OpenBikeControl.characteristics[0])
let capture = try Capture(
  text: """
    {"t_s":0,"device":"shifter","direction":"connect","services":["\(service)"]}
    {"t_s":0.1,"device":"shifter","characteristic":"\(buttons)","hex":"0101013001"}
    {"t_s":0.2,"device":"shifter","characteristic":"\(buttons)","hex":"0101003000"}
    {"t_s":0.3,"device":"shifter","characteristic":"\(buttons)","hex":"010101"}
    """)

let radio = exampleRadio(demo: ReplayCentral(capture))
switch await radio.state() {
case .off: print("Switch Bluetooth on")
case .notAuthorised: print("Allow this program to use Bluetooth")
default: break
}

let shifter = FitnessDevice(driver: OpenBikeControl.self, radio: radio)
let events = shifter.athleteEvents()
await shifter.start()
var gear = 12
for await case .pressed(let button) in events {
  gear += button == "shift_up" ? 1 : -1
  print("Gear", gear)
}

import WatthouseCSystemd

/// sd-bus's functions, loaded on first use. If the library is missing, they are all `nil`.
@BusActor let sdBus: sd_bus_library = {
  var functions = sd_bus_library()
  return sd_bus_load(&functions) ? functions : sd_bus_library()
}()

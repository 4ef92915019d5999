import WatthouseCMicroHTTPD

/// libmicrohttpd's functions, loaded on first use. If it is missing, they are all `nil`.
/// It holds only addresses of code, so any thread may read it.
nonisolated(unsafe) let library: mhd_library = {
  var functions = mhd_library()
  return mhd_load(&functions) ? functions : mhd_library()
}()

import Glibc
import WatthouseCCurl

/// libcurl's functions. Loading it and its TLS libraries takes longer than most commands run, so that
/// waits for the first call out.
///
/// The addresses never change, which is why it can be `Sendable`.
struct Curl: @unchecked Sendable {
  typealias Handle = UnsafeMutableRawPointer
  typealias List = UnsafeMutablePointer<curl_slist>

  static let shared = Curl()

  let open: @convention(c) () -> Handle?
  let perform: @convention(c) (Handle) -> CURLcode
  let close: @convention(c) (Handle) -> Void
  let describe: @convention(c) (CURLcode) -> UnsafePointer<CChar>
  let append: @convention(c) (List?, UnsafePointer<CChar>) -> List?
  let free: @convention(c) (List?) -> Void
  let setOption: UnsafeMutableRawPointer
  let getInfo: UnsafeMutableRawPointer

  private init?() {
    guard let library = dlopen("libcurl.so.4", RTLD_NOW) ?? dlopen("libcurl-gnutls.so.4", RTLD_NOW)
    else { return nil }
    // Every version of this library has all of these.
    func function<Function>(_ name: String) -> Function {
      unsafeBitCast(dlsym(library, "curl_" + name), to: Function.self)
    }
    let initialise: @convention(c) (Int) -> CURLcode = function("global_init")
    guard initialise(Int(CURL_GLOBAL_SSL)) == CURLE_OK else { return nil }
    open = function("easy_init")
    perform = function("easy_perform")
    close = function("easy_cleanup")
    describe = function("easy_strerror")
    append = function("slist_append")
    free = function("slist_free_all")
    setOption = function("easy_setopt")
    getInfo = function("easy_getinfo")
  }
}

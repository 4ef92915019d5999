import Glibc
import WatthouseSystemCalls

package enum ServerError: Error, CustomStringConvertible {
  case libraryMissing
  case unknownHost(String)
  case cannotListen(SocketAddress, code: Int32)

  package var description: String {
    switch self {
    case .libraryMissing: "libmicrohttpd is missing: run \"sudo apt install libmicrohttpd12\""
    case .unknownHost(let host): "cannot listen on \(host): give an address, such as 0.0.0.0"
    case .cannotListen(let address, EADDRINUSE):
      "\(address) is in use: stop the program that has it, or pick another port with --listen"
    case .cannotListen(let address, EADDRNOTAVAIL):
      "\(address.host) is not an address of this machine: use 0.0.0.0 for all of them"
    case .cannotListen(let address, EACCES):
      "port \(address.port) is for root only: pick one above 1023"
    case .cannotListen(let address, let code):
      SystemError("cannot listen on \(address)", code: code).description
    }
  }
}

/// Why a request's body was not taken in.
package enum BodyError: Error, CustomStringConvertible {
  case tooLarge(limit: Int)
  case cannotSpool(folder: String, code: Int32)

  package var status: Int { if case .tooLarge = self { 413 } else { 507 } }

  package var description: String {
    switch self {
    case .tooLarge(let limit):
      "this is over the limit of " + (limit >= 1 << 20 ? "\(limit >> 20) MB" : "\(limit) bytes")
    case .cannotSpool(let folder, let code):
      SystemError("cannot keep the upload in \(folder)", code: code).description
    }
  }
}

// Exits in the middle of a stream, with a listener at work and the surface open.

import CodexSurfaceKit
import Foundation

let surface = try CodexSurface()
surface.onEvent { event in _ = try JSONEncoder().encode(event) }
for try await event in try await surface.startConversation().stream("scenario:stream:100000") {
    if case .messageDelta = event.payload { exit(7) }
}

// One case of `cargo xtask bench`, against the kit's fake server. It prints one line of JSON.

import CodexSurfaceKit
import Foundation

let usage = """
    Set CODEX_SURFACE_KIT, and give one of:
        burst DELTAS new|history-TURNS CONVERSATIONS
        grow BYTES DELTAS listener|replica|view
        shape long|screenshots|plan|runs|prompt|queue|history SIZE run|listener|replica|view
    """

let words = Array(CommandLine.arguments.dropFirst())
let numbers = words.compactMap { Int($0) }
guard words.count == 4, let kit = ProcessInfo.processInfo.environment["CODEX_SURFACE_KIT"] else { fail(usage) }
let surface = try CodexSurface(
    options: SurfaceOptions(transport: .stdio(StdioTransport(command: kit))), onListenerError: { fail("\($0)") })
let figures: [String: Int] =
    switch (words[0], numbers.count) {
    case ("burst", 2): ["cpuUs": try await burst(on: surface, deltas: numbers[0], thread: words[2], count: numbers[1])]
    case ("grow", 2): ["cpuUs": try await grow(on: surface, bytes: numbers[0], deltas: numbers[1], consumer: words[3])]
    case ("shape", 1): try await shape(on: surface, name: words[1], size: numbers[0], mode: words[3])
    default: fail(usage)
    }
print(String(decoding: try JSONEncoder().encode(figures), as: UTF8.self))
try await surface.close()

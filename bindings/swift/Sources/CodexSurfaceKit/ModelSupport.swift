// What the two observable models share.

extension Duration {
    /// The wait between two redraws, if they are limited.
    static func frame(at rate: Int?) throws -> Duration? {
        guard let rate else { return nil }
        guard rate > 0 else { throw CodexError(.invalidArgument, "maxFrameRate: expected at least 1, not \(rate)") }
        return .seconds(1) / rate
    }
}

extension CodexSurface {
    /// A surface that was closed before it started anything, for a model that has no server.
    static func closed() throws -> CodexSurface {
        // It never connects. This is the one kind of transport that iOS accepts too.
        let transport = WebSocketTransport(url: "ws://localhost")
        let surface = try CodexSurface(options: SurfaceOptions(transport: .webSocket(transport)))
        surface.port.beginClosing()
        return surface
    }
}

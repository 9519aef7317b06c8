/// Events in order, until the surface closes or the task is cancelled. It can be iterated once.
public struct EventSequence: AsyncSequence, Sendable {
    public typealias Element = CodexSurfaceEvent

    private let stream: TurnStream

    init(reading cursor: Cursor, _ lease: Lease) {
        stream = TurnStream(reading: cursor, lease)
    }

    public func makeAsyncIterator() -> AsyncIterator {
        AsyncIterator(base: stream.makeAsyncIterator())
    }

    /// Releasing it ends the subscription.
    public struct AsyncIterator: AsyncIteratorProtocol {
        fileprivate var base: TurnStream.AsyncIterator

        public mutating func next() async -> CodexSurfaceEvent? {
            await next(isolation: nil)
        }

        public mutating func next(isolation actor: isolated (any Actor)?) async -> CodexSurfaceEvent? {
            do {
                return try await base.next(isolation: actor)
            } catch {
                base.report(error)
                return nil
            }
        }
    }
}

/// One turn's events, through `turn.completed`. It can be iterated once.
public struct TurnStream: AsyncSequence, Sendable {
    public typealias Element = CodexSurfaceEvent

    /// Cancels its cursor when released. The first iterator takes it, so `break` releases it at once.
    fileprivate final class Reading: Sendable {
        let cursor: Cursor
        let lease: Lease
        /// What is left of the last batch. Copies of the iterator share it, as an event can be built only once.
        nonisolated(unsafe) var events: BatchEvents?

        init(_ cursor: Cursor, _ lease: Lease) {
            self.cursor = cursor
            self.lease = lease
        }

        deinit {
            cursor.cancel()
        }
    }

    private let reading: Locked<Reading?>
    /// Nil for the events of an ``EventSequence``.
    let outcome: TurnOutcome?

    init(reading cursor: Cursor, _ lease: Lease, outcome: TurnOutcome? = nil) {
        reading = Locked(Reading(cursor, lease))
        self.outcome = outcome
    }

    public func makeAsyncIterator() -> AsyncIterator {
        AsyncIterator(reading.replace(with: nil), outcome)
    }

    /// Releasing it before the end interrupts the turn.
    public struct AsyncIterator: AsyncIteratorProtocol {
        private let reading: Reading?
        private let outcome: TurnOutcome?
        private var isOver = false

        fileprivate init(_ reading: Reading?, _ outcome: TurnOutcome?) {
            self.reading = reading
            self.outcome = outcome
        }

        public mutating func next() async throws -> CodexSurfaceEvent? {
            try await next(isolation: nil)
        }

        /// Stays on the caller's actor while events are waiting, so a burst costs one hop and not one each.
        public mutating func next(isolation actor: isolated (any Actor)?) async throws -> CodexSurfaceEvent? {
            while !isOver {
                if !Task.isCancelled, let event = reading?.events?.next() { return event }
                isOver = true
                guard let reading else { throw CodexError(.invalidState, "A stream can be iterated only once") }
                do {
                    if let batch = try await reading.cursor.next() {
                        reading.events = batch.events
                        isOver = false
                    }
                } catch let error as CodexError where error.code == .cancelled {
                    throw await outcome?.reported(error) ?? error
                }
            }
            return nil
        }

        fileprivate func report(_ error: any Error) {
            if let reading, !Listener.isOrdinaryEnd(error) { reading.lease.port.host.reporter(error) }
        }
    }
}

import CodexSurfaceKit
import Testing

struct EventBusTests {
    private let bus = TypedEventBus()
    private let heard = Log<String>()

    @Test func listenersGetTheirOwnTypeInOrder() throws {
        let first = bus.on(Int.self) { heard.add("first \($0)") }
        bus.on(Int.self) { heard.add("second \($0)") }
        bus.on(String.self) { heard.add($0) }
        try bus.emit(1)
        first.unsubscribe()
        try bus.emit(2)
        #expect(heard.all == ["first 1", "second 1", "second 2"])
        bus.clear(Int.self)
        #expect([bus.listenerCount(Int.self), bus.listenerCount(String.self)] == [0, 1])
        bus.clear()
        #expect(bus.listenerCount(String.self) == 0)
    }

    @Test func aOnceListenerIsRemovedBeforeItRuns() throws {
        bus.once(Int.self) { number in
            heard.add("\(number) with \(bus.listenerCount(Int.self)) left")
            try bus.emit(number + 1)
        }
        try bus.emit(1)
        #expect(heard.all == ["1 with 0 left"])
    }

    @Test func changesCountFromTheNextEmitAndTheFirstErrorComesLast() {
        bus.on(Int.self) { _ in
            bus.clear()
            bus.on(Int.self) { _ in heard.add("added") }
            throw Mishap()
        }
        bus.on(Int.self) { _ in
            heard.add("removed")
            throw CancellationError()
        }
        #expect(throws: Mishap.self) { try bus.emit(1) }
        #expect(heard.all == ["removed"])
    }
}

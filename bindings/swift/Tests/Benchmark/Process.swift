// What the cases need of their own process.

import Foundation

func fail(_ message: String) -> Never {
    FileHandle.standardError.write(Data("\(message)\n".utf8))
    exit(1)
}

func cpuMicroseconds() -> Int {
    var time = timespec()
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time)
    return time.tv_sec * 1_000_000 + time.tv_nsec / 1000
}

/// A line of `/proc/self/status`, such as `VmRSS`.
func memoryKib(_ name: String) throws -> Int {
    let status = String(
        decoding: try FileHandle(forReadingAtPath: "/proc/self/status")?.readToEnd() ?? Data(), as: UTF8.self)
    let line = status.split(separator: "\n").first { $0.hasPrefix("\(name):") }
    guard let kib = line.flatMap({ Int($0.filter(\.isNumber)) }) else { fail("the process has no \(name)") }
    return kib
}

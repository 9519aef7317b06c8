import Testing

@MainActor struct ExampleTests {
    @Test func theChatStreamsApprovesAndAnswers() async throws {
        try await withLab { lab in
            let input = "scenario:text\r\n\nscenario:approval\ny\nscenario:question\nVermilion\nscenario:failed\n"
            let (status, text) = try lab.play("CHAT", input: input)
            #expect(status == 0)
            for piece in ["Hello, wörld 🌍\n", "touch approved.txt", "Which colour? (Red, Blue)", "\nerror: "] {
                #expect(text.contains(piece))
            }
            #expect(lab.has("approved.txt"))
            #expect("\(try await lab.send("GET", "requests"))".contains("Vermilion"))

            let missing = try lab.play("CHAT", codex: "/nowhere/codex")
            #expect(missing.status == 1 && missing.text.contains("codex_not_found"))
        }
    }

    #if !canImport(os)
        @Test func theCoresLogGoesToStderrOnlyWhenAskedFor() async throws {
            try await withLab { lab in
                let (asked, unasked) = (
                    try lab.play("CHAT", input: "hi\n", log: "debug"), try lab.play("CHAT", input: "hi\n")
                )
                #expect(asked.text.contains("turn started"))
                #expect(unasked.text == "> OK.\n> ")
            }
        }
    #endif

    @Test func exitingDuringAStreamIsQuietAndLeavesNoServer() async throws {
        try await withLab { lab in
            let (status, text) = try lab.play("LEAVER")
            #expect(status == 7 && text.isEmpty)
        }
    }

    @Test func aProjectThatDependsOnAGitTagTakesTheTour() async throws {
        try await withLab { lab in
            let (status, text) = try lab.play("TOUR")
            let expected = """
                streamed: Hello, wörld 🌍
                approving a command
                loaded 5 turns
                paged to 7 turns
                the replica has 14 messages

                """
            #expect(status == 0)
            #expect(text == expected)
            #expect(lab.has("approved.txt"))
        }
    }
}

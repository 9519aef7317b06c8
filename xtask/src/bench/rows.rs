//! What is measured, beside what, and against which target.

const BURSTS: [usize; 2] = [20_000, 200_000];
const DELTAS: usize = BURSTS[1];
const GROW_DELTAS: usize = 100_000;
const STEPS: [usize; 2] = [200, 2000];
pub const PACED: &str = "paced 200 100";
const BARE: &str = "bare Node loop";

/// The shapes other than the long turn: the programs' name for each, its heading, and its larger size.
const SHAPES: [(&str, &str, usize); 6] = [
    ("runs", "2,000 short runs", 2000),
    ("plan", "300 KB plan", 300_000),
    ("queue", "100 queued prompts", 100),
    ("screenshots", "200 screenshots", 200),
    ("prompt", "1 MB prompt", 1_000_000),
    ("history", "400-turn history", 400),
];
/// The most that ten times the size may cost.
const TEN_TIMES: f64 = 15.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Table {
    LongTurnBesidePeers,
    LongTurn,
    Shapes,
    Bytes,
    Opening,
    BesidePeers,
    Scaling,
    Checkpoints,
}

/// A number that a program prints.
#[derive(Clone)]
pub struct Figure {
    /// The program's name and its arguments.
    pub case: String,
    pub key: &'static str,
    /// What gives the unit of the row.
    pub divisor: usize,
}

#[derive(Clone)]
pub struct Row {
    pub table: Table,
    pub path: String,
    /// In a table with several ratios on a line, the heading of this one.
    pub column: Option<&'static str>,
    pub beside: &'static str,
    pub unit: &'static str,
    /// Ours, and the one beside it.
    pub figures: [Figure; 2],
    /// The target for the ratio of the two or, in the table of opening, for their difference.
    pub at_most: f64,
    pub is_charted: bool,
}

/// A key of the programs' output, what to divide it by, and the unit that gives.
type Reading = (&'static str, usize, &'static str);

const CPU_MS: Reading = ("cpuUs", 1000, "ms");

fn per_delta(deltas: usize) -> Reading {
    ("cpuUs", deltas, "µs")
}

impl Row {
    pub fn name(&self) -> String {
        self.column.map_or(self.path.clone(), |column| format!("{}, {column}", self.path))
    }

    /// Compares the same reading of two cases.
    fn new(
        table: Table,
        (path, ours): (String, String),
        (beside, theirs): (&'static str, String),
        (key, divisor, unit): Reading,
        at_most: f64,
    ) -> Self {
        let figures = [ours, theirs].map(|case| Figure { case, key, divisor });
        Self { table, path, column: None, beside, unit, figures, at_most, is_charted: false }
    }

    /// Compares an amount of memory or traffic with the bytes that the server wrote in the same case.
    fn against_server(
        table: Table,
        path: String,
        case: &str,
        (key, divisor): (&'static str, usize),
        at_most: f64,
    ) -> Self {
        let mut row =
            Self::new(table, (path, case.into()), ("the server's bytes", case.into()), (key, divisor, "MiB"), at_most);
        (row.figures[1].key, row.figures[1].divisor) = ("serverBytes", 1 << 20);
        row
    }
}

pub fn title(language: &str) -> String {
    language[..1].to_uppercase() + &language[1..]
}

/// 2000 as `2,000`.
fn thousands(number: usize) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", number / 1000, number % 1000) }
}

/// The rows of a language, in the order in which they are measured.
pub fn of(language: &str) -> Vec<Row> {
    [long_turn_beside_peers, shapes, bytes, opening, beside_peers, scaling]
        .iter()
        .flat_map(|rows| rows(language))
        .collect()
}

fn long_turn_beside_peers(language: &str) -> Vec<Row> {
    let pairs: &[(&str, &str, &str, f64)] = match language {
        "python" => &[
            ("run", "openai-codex, run", "official", 0.5),
            ("listener", "openai-codex, stream", "official", 0.5),
            ("stream", "openai-codex, stream", "official", 0.5),
        ],
        "node" => &[("listener", BARE, "bare", 2.0), ("stream", BARE, "bare", 2.0)],
        _ => &[],
    };
    let mut rows = Vec::new();
    for (mode, beside, peer, at_most) in pairs {
        // A peer has one way to read events.
        let peers_mode = if *mode == "stream" { "listener" } else { mode };
        let cases = |shape: &str, steps: usize| {
            [(language, *mode), (peer, peers_mode)]
                .map(|(program, mode)| format!("{program} shape {shape} {steps} {mode}"))
        };
        for steps in STEPS {
            let [ours, theirs] = cases("long", steps);
            let path = format!("{} {mode}, long turn of {} steps", title(language), thousands(steps));
            let row = Row::new(Table::LongTurnBesidePeers, (path, ours), (beside, theirs), CPU_MS, *at_most);
            rows.push(Row { is_charted: steps == STEPS[1] && *mode != "stream", ..row });
        }
        let [ours, theirs] = cases("slow", STEPS[0]);
        let path = format!("{} {mode}, long turn of {} steps 20 ms apart", title(language), STEPS[0]);
        rows.push(Row::new(Table::LongTurnBesidePeers, (path, ours), (beside, theirs), CPU_MS, *at_most));
    }
    rows
}

fn shapes(language: &str) -> Vec<Row> {
    let mut rows = Vec::new();
    for consumer in ["run", "listener", "replica", "view"] {
        let (path, mode) = match (language, consumer) {
            // Rust's public types own their text, so a replica must read all of each whole value that it is given.
            ("rust", "replica") => ("Rust replica, compact".into(), "compact"),
            _ => (format!("{} {consumer}", title(language)), consumer),
        };
        let ten_times = |table, (shape, column, size): (&str, &'static str, usize)| {
            let [large, small] = [size, size / 10].map(|size| format!("{language} shape {shape} {size} {mode}"));
            let row = Row::new(table, (path.clone(), large), ("a tenth of the size", small), CPU_MS, TEN_TIMES);
            Row { column: Some(column), ..row }
        };
        let cpu = ten_times(Table::LongTurn, ("long", "CPU of the long turn, against 200 steps", STEPS[1]));
        let memory = |table, path, case: &str| Row::against_server(table, path, case, ("grownKib", 1024), 3.0);
        let mut case = cpu.figures[0].case.clone();
        if language == "kotlin" {
            rows.push(memory(Table::Bytes, format!("{path}, memory of the long turn with default JVM flags"), &case));
            case = case.replacen(language, "kotlin-small-young", 1);
        }
        let memory = memory(Table::LongTurn, path.clone(), &case);
        rows.extend([cpu, Row { column: Some("Memory of the long turn, against the server's bytes"), ..memory }]);
        rows.extend(SHAPES.map(|shape| ten_times(Table::Shapes, shape)));
    }
    rows
}

fn bytes(language: &str) -> Vec<Row> {
    let (name, history) = (title(language), format!("{language} shape history 400 run"));
    let path = format!("{name} memory, reading a 400-turn history");
    let mut rows = vec![Row::against_server(Table::Bytes, path, &history, ("grownKib", 1024), 5.0)];
    if matches!(language, "node" | "rust") {
        let path = format!("{name} compact bridge, long turn of 2,000 steps");
        let case = format!("{language} shape long {} bridge", STEPS[1]);
        rows.push(Row::against_server(Table::Bytes, path, &case, ("bridgeBytes", 1 << 20), 1.5));
    }
    rows
}

/// Each case has `contentByReference`, and pages back to its first turn.
fn opening(language: &str) -> Vec<Row> {
    let cases = [
        ("summaries, images in prompts", "pictured", "summary"),
        ("summaries, command output", "printed", "summary"),
        ("full turns, command output", "printed", "full"),
    ];
    let row = |(what, thread, view)| {
        let path = format!("{}, opening 500 turns of 1 MB: {what}", title(language));
        let empty = ("an empty conversation", format!("{language} open history 0 {view}"));
        let ours = (path, format!("{language} open {thread} 500 {view}"));
        Row::new(Table::Opening, ours, empty, ("peakRssKib", 1024, "MiB"), 50.0)
    };
    if matches!(language, "rust" | "node" | "python") { cases.map(row).into() } else { Vec::new() }
}

fn beside_peers(language: &str) -> Vec<Row> {
    let bursts: &[(&str, &str, &str, &str, f64)] = match language {
        "rust" => &[("Rust", "burst", "codex-codes", "codes", 1.0)],
        "node" => &[("Node", "burst", BARE, "bare", 1.5)],
        "swift" => &[("Swift", "burst", BARE, "bare", 1.5)],
        "kotlin" => &[("Kotlin, warm", "burst", BARE, "bare", 2.0)],
        _ => &[
            ("Python blocking", "burst", "openai-codex, sync", "official", 0.1),
            ("Python asyncio", "burst-async", "openai-codex, async", "official", 0.05),
        ],
    };
    let row = |ours, theirs, reading, at_most| Row::new(Table::BesidePeers, ours, theirs, reading, at_most);
    let mut rows = Vec::new();
    for (path, case, beside, peer, at_most) in bursts {
        for deltas in BURSTS {
            let [ours, theirs] = [language, peer].map(|program| format!("{program} {case} {deltas} new 1"));
            let path = format!("{path}, {} deltas", thousands(deltas));
            rows.push(Row {
                is_charted: deltas == DELTAS,
                ..row((path, ours), (*beside, theirs), per_delta(deltas), *at_most)
            });
        }
    }
    if language == "rust" {
        let case = "rust checkpoint 10000";
        let ours = ("Rust checkpoint, 10,000 files with 5 changed".into(), case.into());
        let mut pair = row(ours, ("`git status`", case.into()), ("checkpointUs", 1000, "ms"), 3.0);
        pair.figures[1].key = "statusUs";
        rows.push(Row { table: Table::Checkpoints, ..pair });
    }
    if language == "python" {
        let ours = ("Python import, with a surface".into(), "python import".into());
        rows.push(row(ours, ("openai-codex", "official import".into()), ("wallUs", 1000, "ms"), 1.0 / 6.0));
        let [ours, theirs] = ["python", "official"].map(|program| format!("{program} burst {DELTAS} new 1"));
        let ours = ("Python peak memory, 200,000 deltas".into(), ours);
        rows.push(row(ours, ("openai-codex, sync", theirs), ("peakRssKib", 1024, "MiB"), 1.0));
    }
    if matches!(language, "python" | "node") {
        let ours = (format!("{}, median delay", title(language)), format!("{language} {PACED}"));
        rows.push(row(ours, (BARE, format!("bare {PACED}")), ("p50Us", 1, "µs"), 2.0));
    }
    rows
}

fn scaling(language: &str) -> Vec<Row> {
    let row = |ours, theirs, reading, at_most| Row::new(Table::Scaling, ours, theirs, reading, at_most);
    let (name, mut rows) = (title(language), Vec::new());
    for (case, consumer) in [("burst", "listener"), ("burst-replica", "replica")] {
        if case == "burst" || language == "rust" {
            let [long, short] = [5000, 50].map(|turns| format!("{language} {case} {DELTAS} history-{turns} 1"));
            let path = format!("{name} {consumer}, at 10,000 messages");
            rows.push(row((path, long), ("at 100", short), per_delta(DELTAS), 1.25));
        }
    }
    let grow = |bytes: usize, consumer: &str| format!("{language} grow {bytes} {GROW_DELTAS} {consumer}");
    for consumer in ["listener", "replica", "view"] {
        if consumer != "view" || matches!(language, "swift" | "kotlin") {
            let ours = (format!("{name} {consumer}, into 1 MB"), grow(1_000_000, consumer));
            rows.push(row(ours, ("into 1 KB", grow(1000, consumer)), per_delta(GROW_DELTAS), 1.25));
        }
    }
    if language != "rust" {
        let ours = (format!("{name} replica, applying one delta"), grow(1000, "replica"));
        rows.push(row(ours, ("the listener alone", grow(1000, "listener")), per_delta(GROW_DELTAS), 4.0));
    }
    let [many, one] = [100, 1].map(|count| format!("{language} burst {DELTAS} new {count}"));
    rows.push(row((format!("{name}, 100 conversations"), many), ("one", one), per_delta(DELTAS), 1.5));

    if language == "rust" {
        for (what, reading) in [("time", ("wallUs", 1000, "ms")), ("memory", ("grownKib", 1024, "MiB"))] {
            let ours = (format!("Rust, {what} to load 5,000 turns"), "rust load 5000".into());
            rows.push(row(ours, ("500 turns", "rust load 500".into()), reading, 12.0));
        }
    }
    if language == "node" {
        let pairs = [
            ("`replica.apply`", "node replica-apply", ["oursUs", "baselineUs"], "find and copy the list", 0.2),
            (
                "`getSnapshot` after one change",
                "node snapshot",
                ["afterChangeUs", "firstUs"],
                "the first snapshot",
                0.02,
            ),
        ];
        for (what, case, [ours, theirs], beside, at_most) in pairs {
            let path = format!("Node {what}, at 10,000 messages");
            let mut pair = row((path, case.into()), (beside, case.into()), (ours, 1, "µs"), at_most);
            pair.figures[1].key = theirs;
            rows.push(pair);
        }
    }
    rows
}

//! The results as Markdown tables and a chart.

use anyhow::{Context as _, Result};

use super::measure::{Comparison, Results};
use super::rows::Table;
use crate::context::Context;

const PAGE: &str = "docs/performance.md";
const CHART: &str = "docs/performance.svg";
const BEGIN: &str = "<!-- `cargo xtask bench --write` writes from here. -->\n";
const END: &str = "<!-- `cargo xtask bench --write` writes to here. -->\n";

/// The cells of a table's header, and then those of each line.
type Cells = Vec<Vec<String>>;

pub fn tables(results: &Results) -> String {
    let of = |table| results.comparisons.iter().filter(|it| it.row.table == table).collect::<Vec<_>>();
    let delays = headed(&["Client", "Median", "99th percentile", "CPU when idle"], results.delays.clone());
    let soaks =
        headed(&["Language", "Memory (MiB)", "Threads", "Open files", "Loaded in the server"], results.soaks.clone());
    let sections = [
        ("A long turn, beside other clients", list(&of(Table::LongTurnBesidePeers))),
        ("A long turn of 2,000 steps", grid(&of(Table::LongTurn))),
        ("CPU of other shapes, against a tenth of their size", grid(&of(Table::Shapes))),
        ("Against the bytes that the server wrote", list(&of(Table::Bytes))),
        ("Peak memory, with content by reference", differences(&of(Table::Opening))),
        ("Text deltas, beside other clients", list(&of(Table::BesidePeers))),
        ("Text deltas, as conversations grow", list(&of(Table::Scaling))),
        ("Checkpoints", list(&of(Table::Checkpoints))),
        ("Delay and idle CPU", delays),
        ("After 2,000, 4,000, 6,000, 8,000 and 10,000 turns", soaks),
    ];
    let sections = sections.into_iter().filter(|(_, cells)| cells.len() > 1).map(|(title, cells)| {
        let mut lines: Vec<String> = cells.iter().map(|line| format!("| {} |\n", line.join(" | "))).collect();
        lines.insert(1, format!("|{}\n", "---|".repeat(cells[0].len())));
        format!("## {title}\n\n{}", lines.concat())
    });
    sections.collect::<Vec<_>>().join("\n")
}

fn headed(header: &[&str], lines: Cells) -> Cells {
    [header.iter().map(|cell| (*cell).to_owned()).collect()].into_iter().chain(lines).collect()
}

/// Three significant digits, or the whole number.
fn short(value: f64) -> String {
    let decimals = (2.0 - value.log10().floor()).clamp(0.0, 4.0) as usize;
    format!("{value:.decimals$}")
}

fn holds(it: &Comparison) -> bool {
    it.ratio() <= it.row.at_most
}

/// One line for each comparison.
fn list(comparisons: &[&Comparison]) -> Cells {
    let line = |it: &&Comparison| {
        let [measured, that] = [it.ours, it.theirs].map(|value| format!("{} {}", short(value), it.row.unit));
        let (target, holds) = (format!("≤ {}", short(it.row.at_most)), if holds(it) { "yes" } else { "**no**" });
        vec![it.row.path.clone(), measured, it.row.beside.into(), that, short(it.ratio()), target, holds.into()]
    };
    headed(&["Path", "Measured", "Beside", "That", "Ratio", "Target", "Holds"], comparisons.iter().map(line).collect())
}

/// As `list`, for targets that are about the difference of the two figures.
fn differences(comparisons: &[&Comparison]) -> Cells {
    let line = |it: &&Comparison| {
        let more = it.ours - it.theirs;
        let [measured, that, shown] = [it.ours, it.theirs, more].map(|value| format!("{value:.1} {}", it.row.unit));
        let (target, holds) = (format!("< {}", it.row.at_most), if more < it.row.at_most { "yes" } else { "**no**" });
        vec![it.row.path.clone(), measured, it.row.beside.into(), that, shown, target, holds.into()]
    };
    headed(&["Path", "Measured", "Beside", "That", "More", "Target", "Holds"], comparisons.iter().map(line).collect())
}

/// One line for each path, with a ratio in each column and what was measured after it. A miss is bold.
fn grid(comparisons: &[&Comparison]) -> Cells {
    let mut cells = vec![vec!["Path".to_owned()]];
    for it in comparisons {
        let heading = format!("{} (≤ {})", it.row.column.unwrap_or_default(), it.row.at_most);
        let column = cells[0].iter().position(|other| *other == heading).unwrap_or(cells[0].len());
        if cells.last().is_some_and(|line| line[0] != it.row.path) {
            cells.push(vec![it.row.path.clone()]);
        }
        let width = cells[0].len().max(column + 1);
        cells.iter_mut().for_each(|line| line.resize(width, String::new()));
        let (last, bold) = (cells.len() - 1, if holds(it) { "" } else { "**" });
        cells[last][column] = format!("{bold}{}{bold} ({} {})", short(it.ratio()), short(it.ours), it.row.unit);
        cells[0][column] = heading;
    }
    cells
}

pub fn write_page(cx: &Context, tables: &str, results: &Results) -> Result<()> {
    let page = cx.sh.read_file(PAGE)?;
    let parts = page.split_once(BEGIN).zip(page.split_once(END));
    let ((before, _), (_, after)) = parts.with_context(|| format!("{PAGE} has lost its markers"))?;
    cx.sh.write_file(PAGE, format!("{before}{BEGIN}\n{tables}\n{END}{after}"))?;
    Ok(cx.sh.write_file(CHART, chart(results))?)
}

/// A pair of bars for each row. Each pair has its own scale, since the peers differ by a factor of fifty.
fn chart(results: &Results) -> String {
    const LEFT: f64 = 150.0;
    const LONGEST: f64 = 380.0;
    let groups = [
        (
            Table::LongTurnBesidePeers,
            "CPU of a turn of 2,000 steps; shorter is better, and each pair has its own scale",
        ),
        (Table::BesidePeers, "CPU a delta in a burst of 200,000"),
    ];
    let (mut shapes, mut top) = (String::new(), 0);
    for (table, title) in groups {
        shapes += &format!("<text x=\"16\" y=\"{}\" font-size=\"15\" font-weight=\"bold\">{title}</text>\n", top + 26);
        top += 48;
        for Comparison { row, ours, theirs } in &results.comparisons {
            if row.table != table || !row.is_charted {
                continue;
            }
            let name = row.path.split(',').next().unwrap_or_default();
            shapes += &format!("<text x=\"16\" y=\"{}\">{name}</text>\n", top + 24);
            for (y, value, label, colour) in
                [(top, ours, "codex-surface", "#2563eb"), (top + 20, theirs, row.beside, "#9ca3af")]
            {
                let width = value / ours.max(*theirs) * LONGEST;
                let (x, caption) = (LEFT + width + 8.0, format!("{} {}, {label}", short(*value), row.unit));
                shapes +=
                    &format!("<rect x=\"{LEFT}\" y=\"{y}\" width=\"{width:.1}\" height=\"17\" fill=\"{colour}\"/>\n");
                shapes += &format!("<text x=\"{x:.1}\" y=\"{}\">{caption}</text>\n", y + 13);
            }
            top += 52;
        }
    }
    format!(
        "<!-- Generated by `cargo xtask bench`. Do not edit. -->\n\
         <svg xmlns=\"http://www.w3.org/2000/svg\" width=\"760\" height=\"{top}\" font-family=\"sans-serif\" \
         font-size=\"13\" fill=\"#1f2937\">\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{shapes}</svg>\n"
    )
}

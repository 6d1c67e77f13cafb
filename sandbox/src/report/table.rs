//! Text in aligned columns.

use std::fmt;
use unicode_width::UnicodeWidthStr;

/// Rows of cells under a row of headings.
pub(crate) struct Table {
    rows: Vec<Vec<String>>,
}

impl Table {
    pub fn new(headings: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let mut table = Self { rows: Vec::new() };
        table.add(headings);
        table
    }

    /// The same with every mark that Markdown would act on made plain text, for cells that users wrote.
    #[cfg(feature = "gui")]
    pub fn escaped(mut self) -> Self {
        for cell in self.rows.iter_mut().flatten() {
            let plain =
                |letter| r"\`*[]<>|&~$!_".contains(letter).then_some('\\').into_iter().chain([letter]);
            *cell = cell.chars().flat_map(plain).collect();
        }
        self
    }

    pub fn markdown(&self) -> String {
        let mut lines: Vec<_> = self.rows.iter().map(|row| format!("| {} |", row.join(" | "))).collect();
        lines.insert(1, format!("|{}", " --- |".repeat(self.rows[0].len())));
        lines.join("\n")
    }

    pub fn add(&mut self, cells: impl IntoIterator<Item = impl Into<String>>) {
        self.rows.push(cells.into_iter().map(|cell| cell.into().replace('\n', " ")).collect());
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const GAP: usize = 2;
        let widest = |column| {
            self.rows.iter().filter_map(|row| row.get(column)).map(|cell: &String| cell.width()).max()
        };
        let widths: Vec<_> = (0..).map_while(widest).collect();
        let padded =
            |(cell, width): (&String, &usize)| cell.clone() + &" ".repeat(width + GAP - cell.width());
        let line =
            |row: &Vec<String>| row.iter().zip(&widths).map(padded).collect::<String>().trim_end().to_owned();
        f.write_str(&self.rows.iter().map(line).collect::<Vec<_>>().join("\n"))
    }
}

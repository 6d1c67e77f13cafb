//! A small text file that one window holds at a time.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::Path;

/// It is locked until it is dropped, or its window dies.
pub(crate) struct Note(File);

impl Note {
    /// Makes the file if need be. It fails while another window has it.
    pub fn claim(path: &Path) -> io::Result<Self> {
        let file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        file.try_lock()?;
        Ok(Self(file))
    }

    pub fn read(&self) -> io::Result<String> {
        let (mut file, mut text) = (&self.0, String::new());
        file.rewind().and_then(|()| file.read_to_string(&mut text)).map(|_| text)
    }

    pub fn write(&mut self, text: &str) -> io::Result<()> {
        self.0.set_len(0)?;
        self.0.rewind()?;
        self.0.write_all(text.as_bytes())
    }
}

//! The opening book that the options name.

use std::io;
use std::path::{Path, PathBuf};

use super::options::BookOptions;
use super::output::note;
use super::resources::locate;
use crate::record::Book;

/// The `BookFile` that means none.
pub(super) const NO_BOOK: &str = "no_book";

/// The book last asked for, so that a search need not read it again.
#[derive(Default)]
pub(super) struct Shelf {
    path: Option<PathBuf>,
    book: Option<Book>,
}

impl Shelf {
    /// Has a book that failed to load tried again.
    pub(super) fn forget_failure(&mut self) {
        self.path.take_if(|_| self.book.is_none());
    }

    /// The book that `options` name. Without one the engine can still play, so it only complains.
    pub(super) fn open(&mut self, options: &BookOptions) -> io::Result<Option<&Book>> {
        let path = options.path();
        if path != self.path {
            (self.path, self.book) = (path, None);
            let name = &options.file.0;
            match self.path.as_deref().map(Book::load).transpose() {
                Ok(book) => self.book = book,
                Err(error) => {
                    note(format_args!("playing without the book '{name:.200}': {error}"))?
                }
            }
            if let Some((count, first)) = self.book.as_ref().and_then(|book| book.skipped.as_ref())
            {
                note(format_args!("book: skipped {count} bad line(s), the first at {first}"))?;
            }
        }
        Ok(self.book.as_ref())
    }
}

impl BookOptions {
    fn path(&self) -> Option<PathBuf> {
        let file = &self.file.0;
        (self.is_used.is_on() && !file.is_empty() && file != NO_BOOK).then(|| {
            let in_folder = locate(&Path::new(&self.folder).join(file));
            if in_folder.exists() { in_folder } else { locate(Path::new(file)) }
        })
    }
}

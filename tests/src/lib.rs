//! The tests live in `tests/`: one for each scene file.

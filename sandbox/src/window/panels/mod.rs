//! The parts of the window, one to a file. Each draws what it is shown and adds what the user
//! asked for to a list of requests; none changes the session.

mod canvas;
mod gallery;
mod guide;
mod panes;
mod readout;
mod toolbar;
mod transport;
mod widgets;

pub(super) use canvas::zoom_asked;
pub(super) use gallery::Gallery;
pub(super) use guide::guide;
pub(super) use panes::panes;
pub(super) use toolbar::toolbar;
pub(super) use transport::transport;

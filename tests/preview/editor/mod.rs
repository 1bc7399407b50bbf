//! The editor. Each test starts its own server, on a folder of its own.

mod controls;
mod placing;
mod served;
mod server;
mod users_file;
mod walkthrough;

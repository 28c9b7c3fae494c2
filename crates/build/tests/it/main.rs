//! Finding, decoding and writing, on real files in a temporary folder.

mod files;
mod frozen;
mod live;
mod memory;
mod reef;
mod volumes;

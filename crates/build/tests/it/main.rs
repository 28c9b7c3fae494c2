//! Finding, decoding and writing, on real files in a temporary folder.

mod files;
mod frozen;
mod live;
mod reef;
mod text;
mod volumes;
